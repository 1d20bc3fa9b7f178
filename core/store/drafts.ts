import type { Reply } from '../common/index.js';
import type { Store } from './store.js';

/** What a student has sent that is not answered yet. */
export interface Draft {
  problemId: number | null;
  code: string | null;
  /** Whether the code is run as it stands, as a file is. A paste is tidied first. */
  verbatim?: boolean;
  /** How the code was picked from the message, which the answer has yet to say. */
  notes?: Reply;
  /** Whether it was a whole submission, whose answer never arrived. */
  retry: boolean;
}

type Row = Pick<Draft, 'problemId' | 'code'> & { verbatim: number; notes: string; retry: number };

export function selectOptionalDraft({ db }: Store, studentId: number, savedSince: number): Draft | undefined {
  const row = db
    .prepare<[number, number], Row>(
      'SELECT problem_id AS problemId, code, verbatim, notes, retry FROM drafts WHERE student_id = ? AND saved_at >= ?',
    )
    .get(studentId, savedSince);
  return row && { ...row, verbatim: row.verbatim === 1, notes: JSON.parse(row.notes), retry: row.retry === 1 };
}

export function upsertDraft({ db }: Store, studentId: number, draft: Draft, savedAt: number): void {
  const { problemId, code, verbatim = false, notes = [], retry } = draft;
  db.prepare(
    `INSERT OR REPLACE INTO drafts (student_id, problem_id, code, verbatim, notes, retry, saved_at)
     VALUES (?, ?, ?, ?, ?, ?, ?)`,
  ).run(studentId, problemId, code, Number(verbatim), JSON.stringify(notes), Number(retry), savedAt);
}

export function deleteDraft({ db }: Store, studentId: number): void {
  db.prepare('DELETE FROM drafts WHERE student_id = ?').run(studentId);
}
