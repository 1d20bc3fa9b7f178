import type { Attempt } from '../problem/index.js';
import type { Store } from './store.js';

export interface SourcedAttempt extends Attempt {
  /** A format, or `added`. Null for the example course's synthetic class. */
  source: string | null;
}

/** The attempts that are in use. All have been graded. */
export function selectHistory({ db }: Store, problemId: number): Attempt[] {
  return db
    .prepare<[number], Attempt>(
      'SELECT code, mask, student, attempt_order AS "order" FROM history WHERE problem_id = ? ORDER BY position',
    )
    .all(problemId);
}

/** Pending attempts too. */
export function selectSourcedHistory({ db }: Store, problemId: number): Omit<SourcedAttempt, 'mask'>[] {
  return db
    .prepare<[number], Omit<SourcedAttempt, 'mask'>>(
      `SELECT code, student, attempt_order AS "order", source FROM imported_history
       WHERE problem_id = ? ORDER BY position`,
    )
    .all(problemId);
}

/** The ids of the problems that any of these students attempted. */
export function selectProblemsAttemptedBy({ db, courseId }: Store, students: readonly string[]): number[] {
  return db
    .prepare<[number, string], number>(
      `SELECT DISTINCT problem_id FROM imported_history JOIN problems ON problems.id = problem_id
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
