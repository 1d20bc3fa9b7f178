import type { Reply } from '../common/index.js';
import type { SubmittedFiles } from '../problem/index.js';
import { parseBlocks, parseNotes } from './shapes.js';
import type { Store } from './store.js';
import { columnsOf, type FileColumns, filesIn } from './submissions.js';

/** What a student has sent that is not answered yet. */
export interface Draft {
  problemId: number | null;
  files: SubmittedFiles | null;
  /** Whether the code is run as it stands, as a file is. A paste is tidied first. */
  verbatim?: boolean;
  /** How the code was picked from the message, which the answer has yet to say. */
  notes?: Reply;
  /** A paste block by block, for a problem that takes it as several files, and the notes that then hold. */
  blocks?: { files: SubmittedFiles; notes: Reply } | undefined;
  /** Whether it was a whole submission, whose answer never arrived. */
  retry: boolean;
}

const NO_FILES = { code: null, fileName: '', otherFiles: '[]' };

type Row = (FileColumns | typeof NO_FILES) & {
  problemId: number | null;
  verbatim: number;
  notes: string;
  blocks: string | null;
  retry: number;
};

export function selectOptionalDraft({ db }: Store, studentId: number, savedSince: number): Draft | undefined {
  const row = db
    .prepare<[number, number], Row>(
      `SELECT problem_id AS problemId, code, file_name AS fileName, other_files AS otherFiles, verbatim, notes, retry,
         blocks FROM drafts WHERE student_id = ? AND saved_at >= ?`,
    )
    .get(studentId, savedSince);
  if (!row) return undefined;
  const { problemId } = row;
  const files = row.code === null ? null : filesIn(row);
  const [notes, blocks] = [parseNotes(row.notes), parseBlocks(row.blocks) ?? undefined];
  return { problemId, files, verbatim: row.verbatim === 1, notes, blocks, retry: row.retry === 1 };
}

export function upsertDraft({ db }: Store, studentId: number, draft: Draft, savedAt: number): void {
  const { problemId, files, verbatim = false, notes = [], blocks, retry } = draft;
  const { code, fileName, otherFiles } = files ? columnsOf(files) : NO_FILES;
  db.prepare(
    `INSERT OR REPLACE INTO drafts
       (student_id, problem_id, code, file_name, other_files, verbatim, notes, blocks, retry, saved_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
  ).run(
    studentId,
    problemId,
    code,
    fileName,
    otherFiles,
    Number(verbatim),
    JSON.stringify(notes),
    blocks ? JSON.stringify(blocks) : null,
    Number(retry),
    savedAt,
  );
}

export function deleteDraft({ db }: Store, studentId: number): void {
  db.prepare('DELETE FROM drafts WHERE student_id = ?').run(studentId);
}
