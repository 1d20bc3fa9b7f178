import type { Store } from './store.js';

export interface Submission {
  studentId: number;
  problemId: number;
  channel: string;
  code: string;
  submittedAt: number;
}

export function insertSubmission({ db }: Store, submission: Submission): number {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO submissions (student_id, problem_id, channel, submitted_at, code)
       VALUES (@studentId, @problemId, @channel, @submittedAt, @code)`,
    )
    .run(submission);
  return Number(lastInsertRowid);
}

export function selectCode({ db }: Store, submissionId: number): string {
  return db.prepare('SELECT code FROM submissions WHERE id = ?').pluck().get(submissionId) as string;
}
