import type { Store } from './store.js';

/** What a student has sent that is not answered yet. */
export interface Draft {
  problemId: number | null;
  code: string | null;
}

export function selectOptionalDraft({ db }: Store, studentId: number, savedSince: number): Draft | undefined {
  return db
    .prepare<[number, number], Draft>(
      'SELECT problem_id AS problemId, code FROM drafts WHERE student_id = ? AND saved_at >= ?',
    )
    .get(studentId, savedSince);
}

export function upsertDraft({ db }: Store, studentId: number, { problemId, code }: Draft, now: number): void {
  db.prepare('INSERT OR REPLACE INTO drafts (student_id, problem_id, code, saved_at) VALUES (?, ?, ?, ?)').run(
    studentId,
    problemId,
    code,
    now,
  );
}

export function deleteDraft({ db }: Store, studentId: number): void {
  db.prepare('DELETE FROM drafts WHERE student_id = ?').run(studentId);
}
