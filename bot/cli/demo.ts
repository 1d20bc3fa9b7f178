import { selectCoursesWithProblems } from '../../core/store/courses.js';
import { hasDatabase } from '../../core/store/database.js';
import { openInstallation } from '../../core/store/store.js';
import { demoFolder, storeExamples } from '../examples.js';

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

export function prepareDemo(data: string): string {
  storeExamples(demoFolder(data));
  return demoFolder(data);
}
