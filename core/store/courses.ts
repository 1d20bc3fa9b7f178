import type { Installation, Store } from './store.js';

/** That of the course of an installation that never names one. Every database has it. */
export const DEFAULT_COURSE_ID = 1;

function select({ db, folder }: Installation, condition: string, ...values: unknown[]): Store[] {
  const sql = `SELECT id AS courseId, name AS course FROM courses WHERE ${condition} ORDER BY name`;
  const rows = db.prepare<unknown[], Pick<Store, 'courseId' | 'course'>>(sql).all(...values);
  return rows.map((row) => ({ db, folder, ...row }));
}

export const selectCourses = (installation: Installation): Store[] => select(installation, 'true');

/** Those that have something to ask about. */
export function selectCoursesWithProblems(installation: Installation): Store[] {
  return select(installation, 'id IN (SELECT course_id FROM problems)');
}

export function selectOptionalCourse(installation: Installation, name: string): Store | undefined {
  return select(installation, 'name = ? COLLATE NOCASE', name)[0];
}

export function selectCourse(installation: Installation, id: number): Store {
  return select(installation, 'id = ?', id)[0] as Store;
}

export function insertCourse(installation: Installation, name: string): Store {
  installation.db.prepare('INSERT OR IGNORE INTO courses (name) VALUES (?)').run(name);
  return selectOptionalCourse(installation, name) as Store;
}

export function deleteCourseIfEmpty({ db, courseId }: Store): void {
  db.prepare('DELETE FROM courses WHERE id = ? AND id NOT IN (SELECT course_id FROM problems)').run(courseId);
}
