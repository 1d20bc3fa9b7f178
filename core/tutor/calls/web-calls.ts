/** Calls with no staff channel. Nothing alerts staff to these, so they are taken only for a time that staff choose. */
import type { Reply } from '../../common/index.js';
import { named } from '../../hints/index.js';
import { type Store, selectSettings } from '../../store/index.js';
import { type Desk, record } from '../staff/desk.js';
import { confirm } from '../staff/rules.js';

/** Null if the web pages take no calls now. */
export function webCallsUntil(store: Store, now: number): number | null {
  return named(selectSettings(store), 'web-calls').find(({ value }) => now < value)?.value ?? null;
}

export const hasStaffChannel = (store: Store): boolean => named(selectSettings(store), 'staff-channel').length > 0;

/** Null stops them. */
export function setWebCalls(desk: Desk, until: number | null): Reply {
  return confirm(desk, () => record(desk, 'web-calls', until));
}
