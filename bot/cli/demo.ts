import { join } from 'node:path';
import { importCourse } from '../../core/course/import.js';
import { readCourse } from '../../core/course/read-course.js';
import { selectListings } from '../../core/store/problems.js';
import { openStore } from '../../core/store/store.js';
import { EXAMPLE_COURSE } from '../examples.js';
import { createProgress } from './progress.js';

/** Opening the database also migrates it. */
export function hasCourse(data: string): boolean {
  const store = openStore(data);
  try {
    return selectListings(store).length > 0;
  } finally {
    store.db.close();
  }
}

/**
 * Imports these example problems, or all of them, into a folder of their own under `data`, so that they never mix with a
 * real course. Only the first time takes long.
 */
export async function prepareDemo(data: string, problems: string[] = []): Promise<string> {
  const folder = join(data, 'demo');
  const course = readCourse(EXAMPLE_COURSE, { problems, history: true });
  const store = openStore(folder);
  const progress = createProgress();
  try {
    await importCourse(store, course, progress.update);
    return folder;
  } finally {
    progress.stop();
    store.db.close();
  }
}
