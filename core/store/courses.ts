import type { Database } from 'better-sqlite3';

export interface Course {
  id: number;
  name: string;
}

/** The course of an installation that never names one. Every database has it. */
export const DEFAULT_COURSE: Course = { id: 1, name: 'default' };

export function selectCourses(db: Database): Course[] {
  return db.prepare<[], Course>('SELECT id, name FROM courses ORDER BY name').all();
}

/** Those that have something to ask about. */
export function selectCoursesWithProblems(db: Database): Course[] {
  return db
    .prepare<[], Course>('SELECT id, name FROM courses WHERE id IN (SELECT course_id FROM problems) ORDER BY name')
    .all();
}

export function selectOptionalCourse(db: Database, name: string): Course | undefined {
  return db.prepare<[string], Course>('SELECT id, name FROM courses WHERE name = ? COLLATE NOCASE').get(name);
}

export function insertCourse(db: Database, name: string): Course {
  db.prepare('INSERT OR IGNORE INTO courses (name) VALUES (?)').run(name);
  return selectOptionalCourse(db, name) as Course;
}

export function deleteCourseIfEmpty(db: Database, id: number): void {
  db.prepare('DELETE FROM courses WHERE id = ? AND id NOT IN (SELECT course_id FROM problems)').run(id);
}

export function selectCourse(db: Database, id: number): Course {
  return db.prepare<[number], Course>('SELECT id, name FROM courses WHERE id = ?').get(id) as Course;
}
