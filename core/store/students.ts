import type { Store } from './store.js';

/** The student's row, made if this is the first that Rung hears of them. */
export function enrolStudent({ db, courseId }: Store, name: string): number {
  const select = db.prepare<[number, string], number>('SELECT id FROM students WHERE course_id = ? AND name = ?');
  const known = select.pluck().get(courseId, name);
  if (known !== undefined) return known;
  db.prepare('INSERT OR IGNORE INTO students (course_id, name) VALUES (?, ?)').run(courseId, name);
  return select.get(courseId, name) as number;
}
