import type { Store } from './store.js';

/** What a student has sent that is not answered yet. */
export interface Draft {
  problemId: number | null;
  code: string | null;
  /** Whether it was a whole submission, whose answer never arrived. */
  retry: boolean;
}

export function selectOptionalDraft({ db }: Store, studentId: number, savedSince: number): Draft | undefined {
  const row = db
    .prepare<[number, number], Omit<Draft, 'retry'> & { retry: number }>(
      'SELECT problem_id AS problemId, code, retry FROM drafts WHERE student_id = ? AND saved_at >= ?',
    )
    .get(studentId, savedSince);
  return row && { ...row, retry: row.retry === 1 };
}

export function upsertDraft({ db }: Store, studentId: number, draft: Draft, savedAt: number): void {
  db.prepare(
    `INSERT OR REPLACE INTO drafts (student_id, problem_id, code, retry, saved_at)
     VALUES (@studentId, @problemId, @code, @retry, @savedAt)`,
  ).run({ ...draft, retry: Number(draft.retry), studentId, savedAt });
}

export function deleteDraft({ db }: Store, studentId: number): void {
  db.prepare('DELETE FROM drafts WHERE student_id = ?').run(studentId);
}
