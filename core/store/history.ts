import type { Attempt } from '../course/problem.js';
import type { Store } from './store.js';

export function selectHistory({ db }: Store, problemId: number): Attempt[] {
  return db
    .prepare<[number], Attempt>(
      'SELECT code, mask, student, attempt_order AS "order" FROM history WHERE problem_id = ? ORDER BY position',
    )
    .all(problemId);
}

export function replaceHistory({ db }: Store, problemId: number, attempts: readonly Attempt[]): void {
  db.prepare('DELETE FROM history WHERE problem_id = ?').run(problemId);
  const insert = db.prepare(
    'INSERT INTO history (problem_id, position, student, attempt_order, mask, code) VALUES (?, ?, ?, ?, ?, ?)',
  );
  for (const [position, { student, order, mask, code }] of attempts.entries()) {
    insert.run(problemId, position, student, order, mask, code);
  }
}
