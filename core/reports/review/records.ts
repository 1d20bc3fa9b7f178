/** What was said and what was set, a page at a time. */
import type { Change, Setting } from '../../hints/index.js';
import {
  journalled,
  type LogCursor,
  type LogFilter,
  type LogPage,
  type Store,
  selectChanges,
  selectLog,
  selectSettings,
} from '../../store/index.js';

/** Newest first. */
export function logPage(store: Store, filter: LogFilter, size: number, after?: LogCursor | null): LogPage {
  return selectLog(store, filter, size, after);
}

/** Newest first, from below the change `before`. */
export function changesPage(store: Store, size: number, before?: number): { changes: Change[]; hasOlder: boolean } {
  const found = selectChanges(store, size + 1, before);
  return { changes: found.slice(0, size), hasOlder: found.length > size };
}

export const rulesInForce = (store: Store): Setting[] => selectSettings(store);

/** A copy to `out` is noted first, so that it can be found if the command is killed. */
export function exporting(
  store: Store,
  out: string | undefined,
  say: (message: string) => void,
  write: () => Promise<void>,
): Promise<void> {
  return out === undefined ? write() : journalled(store.folder, out, say, write);
}
