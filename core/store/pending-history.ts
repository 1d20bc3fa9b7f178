/** History that has been imported, and is not in use until all of its problem's is graded. */
import type { Mask } from '../problem/index.js';
import type { SourcedAttempt } from './history.js';
import type { Store } from './store.js';

/** `mask` is undefined until it has been graded. */
export type PendingAttempt = Omit<SourcedAttempt, 'mask'> & { mask: Mask | null | undefined };

export function selectPendingIds({ db, courseId }: Store): number[] {
  return db
    .prepare<[number], number>(
      `SELECT id FROM problems
       WHERE course_id = ? AND EXISTS (SELECT 1 FROM pending_history WHERE problem_id = id) ORDER BY key`,
    )
    .pluck()
    .all(courseId);
}

export function selectPending({ db }: Store, problemId: number): PendingAttempt[] {
  return db
    .prepare<[number], SourcedAttempt & { graded: number }>(
      `SELECT code, mask, student, attempt_order AS "order", source, graded FROM pending_history
       WHERE problem_id = ? ORDER BY position`,
    )
    .all(problemId)
    .map(({ graded, ...attempt }) => (graded ? attempt : { ...attempt, mask: undefined }));
}

/** In attempts. */
export function countPending({ db }: Store, problemId: number): { done: number; total: number } {
  return db
    .prepare('SELECT coalesce(sum(graded), 0) AS done, count(*) AS total FROM pending_history WHERE problem_id = ?')
    .get(problemId) as { done: number; total: number };
}

/** Each program once. */
export function selectUngraded({ db }: Store, problemId: number): string[] {
  return db
    .prepare<[number], string>(
      'SELECT code FROM pending_history WHERE problem_id = ? AND NOT graded GROUP BY code ORDER BY min(position)',
    )
    .pluck()
    .all(problemId);
}

export function replacePending({ db }: Store, problemId: number, attempts: readonly PendingAttempt[]): void {
  db.prepare('DELETE FROM pending_history WHERE problem_id = ?').run(problemId);
  const insert = db.prepare(
    `INSERT INTO pending_history (problem_id, position, student, attempt_order, source, graded, mask, code)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
  );
  for (const [position, { student, order, source, mask, code }] of attempts.entries()) {
    insert.run(problemId, position, student, order, source, Number(mask !== undefined), mask ?? null, code);
  }
}

/** Gives its mask to every ungraded attempt that is one of these programs. */
export function updatePendingMasks({ db }: Store, problemId: number, masks: ReadonlyMap<string, Mask | null>): void {
  const ungraded = db
    .prepare<[number], { position: number; code: string }>(
      'SELECT position, code FROM pending_history WHERE problem_id = ? AND NOT graded',
    )
    .all(problemId);
  const update = db.prepare('UPDATE pending_history SET graded = 1, mask = ? WHERE problem_id = ? AND position = ?');
  for (const { position, code } of ungraded) if (masks.has(code)) update.run(masks.get(code), problemId, position);
}
