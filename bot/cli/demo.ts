import { join } from 'node:path';
import { selectListings } from '../../core/store/problems.js';
import { openStore } from '../../core/store/store.js';
import { storeExamples } from '../examples.js';

/** Opening the database also migrates it. */
export function hasCourse(data: string): boolean {
  const store = openStore(data);
  try {
    return selectListings(store).length > 0;
  } finally {
    store.db.close();
  }
}

/** A data folder for the example course under `data`, so that it never mixes with a real one. */
export function prepareDemo(data: string): string {
  const folder = join(data, 'demo');
  storeExamples(folder);
  return folder;
}
