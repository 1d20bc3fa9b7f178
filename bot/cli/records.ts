import type { Store } from '../../core/store/store.js';
import { journalled } from '../../core/store/unfinished-copies.js';
import { printError } from './output.js';
import { type CommonFlags, storeFrom } from './settings.js';

/** A dry run cannot write. A copy to `--out` is noted first, so that it can be found if the command is killed. */
export async function withRecords(
  flags: CommonFlags & { dryRun?: boolean; out?: string },
  work: (store: Store) => Promise<void> | void,
): Promise<void> {
  const store = storeFrom(flags, { readOnly: flags.dryRun });
  try {
    if (flags.out === undefined) await work(store);
    else await journalled(store.folder, flags.out, printError, async () => work(store));
  } finally {
    store.db.close();
  }
}
