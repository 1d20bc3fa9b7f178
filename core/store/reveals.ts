import type { Store } from './store.js';

/** A step that a student has seen as code. */
export interface Reveal {
  stepHash: string;
  tokens: number;
}

export function selectReveals({ db }: Store, studentId: number, problemId: number): Reveal[] {
  return db
    .prepare<[number, number], Reveal>(
      'SELECT step_hash AS stepHash, tokens FROM reveals WHERE student_id = ? AND problem_id = ?',
    )
    .all(studentId, problemId);
}

export function insertReveal({ db }: Store, studentId: number, problemId: number, reveal: Reveal): void {
  db.prepare('INSERT OR IGNORE INTO reveals (student_id, problem_id, step_hash, tokens) VALUES (?, ?, ?, ?)').run(
    studentId,
    problemId,
    reveal.stepHash,
    reveal.tokens,
  );
}
