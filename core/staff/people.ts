/** Who is staff, where they are called, and which accounts are one student. */
import type { Reply } from '../hints/reply.js';
import { InputError } from '../input-error.js';
import { named, ROLES, type Role } from '../rules/setting.js';
import { selectSettings } from '../store/settings.js';
import type { Store } from '../store/store.js';
import { mergeStudents } from '../store/students.js';
import { type Desk, record, requireInstructor, studentIdOf } from './desk.js';
import { confirm } from './rules.js';
import { readChoice } from './values.js';

export const ROLE_SETTINGS = [...ROLES, 'none'] as const;

/** The higher of what the platform says of an account and what the course's own list does. */
export function roleOf(store: Store, account: string, onPlatform: Role | null): Role | null {
  const listed = named(selectSettings(store), 'staff').find(({ entry }) => entry === account)?.value;
  return ROLES.findLast((role) => role === listed || role === onPlatform) ?? null;
}

export function setRole(desk: Desk, account: string, typed: string): Reply {
  requireInstructor(desk);
  const role = readChoice(ROLE_SETTINGS, typed);
  const effect = role === 'none' ? 'A role or permission on Discord or Slack may still make them staff.' : '';
  return confirm(desk, () => record(desk, 'staff', role === 'none' ? null : role, { entry: account }), effect);
}

export function setStaffChannel(desk: Desk, platform: string, channel: string | null): Reply {
  const effect =
    channel === null
      ? 'Students there cannot ask a TA through Rung.'
      : "Students' code is posted there: keep it private.";
  return confirm(desk, () => record(desk, 'staff-channel', channel, { entry: platform }), effect);
}

export function joinAccounts(desk: Desk, student: string, account: string): Reply {
  requireInstructor(desk);
  function join(): void {
    const [studentId, joinedId] = [studentIdOf(desk, student), studentIdOf(desk, account)];
    if (studentId === joinedId) throw new InputError('Those are already one student.');
    mergeStudents(desk.store, studentId, joinedId);
    record(desk, 'account', account, { studentId, entry: null });
  }
  return confirm(desk, join, 'They now share one ladder and one budget.');
}
