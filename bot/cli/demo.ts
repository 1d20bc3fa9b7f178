import { join } from 'node:path';
import { selectCoursesWithProblems } from '../../core/store/courses.js';
import { hasDatabase } from '../../core/store/database.js';
import { openInstallation } from '../../core/store/store.js';
import { storeExamples } from '../examples.js';

/** Opening the database also migrates it. */
export function hasCourse(data: string): boolean {
  if (!hasDatabase(data)) return false;
  const { db } = openInstallation(data);
  try {
    return selectCoursesWithProblems(db).length > 0;
  } finally {
    db.close();
  }
}

/** A data folder for the example course under `data`, so that it never mixes with a real one. */
export function prepareDemo(data: string): string {
  const folder = join(data, 'demo');
  storeExamples(folder);
  return folder;
}
