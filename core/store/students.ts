import type { Store } from './store.js';

export interface Student {
  id: number;
  /** The platform's id for the account, or what `rung ask --as` was given. */
  name: string;
  displayName: string | null;
  seenAt: number;
  notifiedAt: number | null;
}

const SELECT = `SELECT id, name, display_name AS displayName, seen_at AS seenAt, notified_at AS notifiedAt
  FROM students`;

export function selectStudent({ db }: Store, id: number): Student {
  return db.prepare<[number], Student>(`${SELECT} WHERE id = ?`).get(id) as Student;
}

/** By any of their accounts. */
export function selectOptionalStudent({ db, courseId }: Store, name: string): Student | undefined {
  return db
    .prepare<{ courseId: number; name: string }, Student>(
      `${SELECT} WHERE (course_id = @courseId AND name = @name)
         OR id = (SELECT student_id FROM aliases WHERE course_id = @courseId AND name = @name)`,
    )
    .get({ courseId, name });
}

/** By their display name or their account, in any letter case. */
export function selectStudentsCalled({ db, courseId }: Store, called: string): Student[] {
  const key = (name: string | null) => name?.normalize('NFKC').toLowerCase();
  return db
    .prepare<[number], Student>(`${SELECT} WHERE course_id = ?`)
    .all(courseId)
    .filter(({ name, displayName }) => [key(name), key(displayName)].includes(key(called)));
}

/** The student's row, made if this is the first that Rung hears of them. */
export function enrolStudent(store: Store, name: string): number {
  const known = selectOptionalStudent(store, name);
  if (known) return known.id;
  store.db.prepare('INSERT OR IGNORE INTO students (course_id, name) VALUES (?, ?)').run(store.courseId, name);
  return (selectOptionalStudent(store, name) as Student).id;
}

export function updateSeen({ db }: Store, id: number, displayName: string | undefined, now: number): void {
  db.prepare('UPDATE students SET seen_at = ?, display_name = coalesce(?, display_name) WHERE id = ?').run(
    now,
    displayName ?? null,
    id,
  );
}

export function updateNotified({ db }: Store, id: number, now: number | null): void {
  db.prepare('UPDATE students SET notified_at = ? WHERE id = ?').run(now, id);
}

/** Makes two students one. Where both have a place on a ladder, `keptId`'s stands. What each has seen counts. */
export function mergeStudents({ db }: Store, keptId: number, joinedId: number): void {
  const ids = { keptId, joinedId };
  db.prepare('INSERT INTO aliases SELECT course_id, name, @keptId FROM students WHERE id = @joinedId').run(ids);
  for (const table of ['aliases', 'submissions', 'conversations', 'reveals', 'hints', 'requests', 'settings']) {
    db.prepare(`UPDATE OR IGNORE ${table} SET student_id = @keptId WHERE student_id = @joinedId`).run(ids);
  }
  db.prepare(
    `UPDATE students SET display_name = (SELECT display_name FROM students WHERE id = @joinedId)
     WHERE id = @keptId AND display_name IS NULL`,
  ).run(ids);
  db.prepare('DELETE FROM students WHERE id = ?').run(joinedId);
}
