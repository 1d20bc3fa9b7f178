import type { Attempt } from '../problem/index.js';
import type { Store } from './store.js';

export interface SourcedAttempt extends Attempt {
  /** A format, or `added`. Null for the example course's synthetic class. */
  source: string | null;
}

export function selectHistory({ db }: Store, problemId: number): Attempt[] {
  return db
    .prepare<[number], Attempt>(
      'SELECT code, mask, student, attempt_order AS "order" FROM history WHERE problem_id = ? ORDER BY position',
    )
    .all(problemId);
}

export function selectSourcedHistory({ db }: Store, problemId: number): SourcedAttempt[] {
  return db
    .prepare<[number], SourcedAttempt>(
      'SELECT code, mask, student, attempt_order AS "order", source FROM history WHERE problem_id = ? ORDER BY position',
    )
    .all(problemId);
}

/** The ids of the problems that any of these students attempted. */
export function selectProblemsAttemptedBy({ db, courseId }: Store, students: readonly string[]): number[] {
  return db
    .prepare<[number, string], number>(
      `SELECT DISTINCT problem_id FROM history JOIN problems ON problems.id = problem_id
       WHERE course_id = ? AND student IN (SELECT value FROM json_each(?))`,
    )
    .pluck()
    .all(courseId, JSON.stringify(students));
}

export function replaceHistory(
  { db }: Store,
  problemId: number,
  attempts: readonly (Attempt & Partial<SourcedAttempt>)[],
): void {
  db.prepare('DELETE FROM history WHERE problem_id = ?').run(problemId);
  const insert = db.prepare(
    'INSERT INTO history (problem_id, position, student, attempt_order, mask, code, source) VALUES (?, ?, ?, ?, ?, ?, ?)',
  );
  for (const [position, { student, order, mask, code, source = null }] of attempts.entries()) {
    insert.run(problemId, position, student, order, mask, code, source);
  }
}
