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

export function selectSubmission({ db }: Store, submissionId: number): Submission {
  return db
    .prepare<[number], Submission>(
      `SELECT student_id AS studentId, problem_id AS problemId, channel, code, submitted_at AS submittedAt
       FROM submissions WHERE id = ?`,
    )
    .get(submissionId) as Submission;
}

/** Tells whether two submissions hold the same text. */
export function prepareSameCode({ db }: Store): (oneId: number, otherId: number) => boolean {
  const query = db.prepare(
    'SELECT 1 FROM submissions a, submissions b WHERE a.id = ? AND b.id = ? AND a.code = b.code',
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
