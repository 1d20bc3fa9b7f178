import type { SubmittedFiles } from '../problem/index.js';
import type { Store } from './store.js';

export interface Submission {
  studentId: number;
  problemId: number;
  channel: string;
  files: SubmittedFiles;
  submittedAt: number;
}

/** How a row of `submissions` or `drafts` holds its files. */
export type FileColumns = Record<'code' | 'fileName' | 'otherFiles', string>;

export function columnsOf([first, ...others]: SubmittedFiles): FileColumns {
  return { code: first.text, fileName: first.name, otherFiles: JSON.stringify(others) };
}

export function filesIn({ code, fileName, otherFiles }: FileColumns): SubmittedFiles {
  return [{ name: fileName, text: code }, ...JSON.parse(otherFiles)];
}

/** A row, with its files in place of their columns. */
export function withFiles<Row extends FileColumns>({ code, fileName, otherFiles, ...rest }: Row) {
  return { ...rest, files: filesIn({ code, fileName, otherFiles }) };
}

export function insertSubmission({ db }: Store, submission: Submission): number {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO submissions (student_id, problem_id, channel, submitted_at, code, file_name, other_files)
       VALUES (@studentId, @problemId, @channel, @submittedAt, @code, @fileName, @otherFiles)`,
    )
    .run({ ...submission, ...columnsOf(submission.files) });
  return Number(lastInsertRowid);
}

export function selectSubmission({ db }: Store, submissionId: number): Submission {
  const row = db
    .prepare(
      `SELECT student_id AS studentId, problem_id AS problemId, channel, submitted_at AS submittedAt,
         code, file_name AS fileName, other_files AS otherFiles FROM submissions WHERE id = ?`,
    )
    .get(submissionId) as Omit<Submission, 'files'> & FileColumns;
  return withFiles(row);
}

/** Tells whether two submissions hold the same text. */
export function prepareSameCode({ db }: Store): (oneId: number, otherId: number) => boolean {
  const query = db.prepare(
    `SELECT 1 FROM submissions a, submissions b
     WHERE a.id = ? AND b.id = ? AND a.code = b.code AND a.other_files = b.other_files`,
  );
  return (oneId, otherId) => query.get(oneId, otherId) !== undefined;
}

/** When a student handed in each program after a time, the latest first. One refused for its language is left out. */
export function selectSubmissionTimes({ db }: Store, studentId: number, since: number): number[] {
  return db
    .prepare<[number, number], number>(
      `SELECT submitted_at FROM submissions LEFT JOIN masks ON submission_id = id
       WHERE student_id = ? AND submitted_at > ? AND outcome IS NOT 'language' ORDER BY submitted_at DESC`,
    )
    .pluck()
    .all(studentId, since);
}

/** Whether its student has since handed in another program for the same problem. */
export function isSuperseded({ db }: Store, submissionId: number): boolean {
  const sql = `SELECT 1 FROM submissions own JOIN submissions later USING (student_id, problem_id)
     WHERE own.id = ? AND later.id > own.id`;
  return db.prepare(sql).get(submissionId) !== undefined;
}
