import type { Store } from '../../core/store/store.js';
import { type CommonFlags, storeFrom } from './settings.js';

export async function withRecords(
  flags: CommonFlags & { dryRun?: boolean },
  work: (store: Store) => Promise<void> | void,
): Promise<void> {
  const store = storeFrom(flags);
  try {
    await work(store);
  } finally {
    store.db.close();
  }
}
