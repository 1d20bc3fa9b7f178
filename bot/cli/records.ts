import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { openStore, type Store } from '../../core/store/store.js';
import { type CommonFlags, settingsFrom } from './settings.js';

/** Opening a mistyped data folder would make it, and then back it up or find nobody in it. */
export function existingData(flags: CommonFlags): string {
  const { data } = settingsFrom(flags);
  if (existsSync(join(data, 'rung.db'))) return data;
  throw new InputError(`${data} holds no database. Point --data at the folder that Rung uses.`);
}

export async function withRecords(flags: CommonFlags, work: (store: Store) => Promise<void> | void): Promise<void> {
  const store = openStore(existingData(flags), settingsFrom(flags).course);
  try {
    await work(store);
  } finally {
    store.db.close();
  }
}
