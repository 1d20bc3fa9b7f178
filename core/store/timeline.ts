/** One student's submissions to one problem, with what they were shown for each. */
import type { SubmittedFiles } from '../problem/index.js';
import type { LogEntry } from './log.js';
import type { Marked } from './masks.js';
import type { Store } from './store.js';
import { type FileColumns, withFiles } from './submissions.js';

export interface Thread extends Pick<LogEntry, 'studentId' | 'student' | 'displayName'> {
  problemId: number;
  problem: string;
}

/** A student's own erasure leaves their latest submissions for a while, with no code, for the rate limit to count. */
const KEPT = "code != ''";

/** That of a submission. Nothing if it is another course's. */
export function selectOptionalThread({ db, courseId }: Store, submissionId: number): Thread | undefined {
  return db
    .prepare<[number, number], Thread>(
      `SELECT student_id AS studentId, name AS student, display_name AS displayName, problem_id AS problemId,
         listing ->> 'id' AS problem
       FROM submissions JOIN students ON students.id = student_id JOIN problems ON problems.id = problem_id
       WHERE submissions.id = ? AND students.course_id = ? AND ${KEPT}`,
    )
    .get(submissionId, courseId);
}

/** Oldest first. */
export function selectSubmissionIds({ db }: Store, { studentId, problemId }: Thread): number[] {
  return db
    .prepare<[number, number], number>(
      `SELECT id FROM submissions WHERE student_id = ? AND problem_id = ? AND ${KEPT} ORDER BY id`,
    )
    .pluck()
    .all(studentId, problemId);
}

export interface Turn extends Marked {
  id: number;
  submittedAt: number;
  channel: string;
  files: SubmittedFiles;
  /** 0 if it was never run, and then it has no mask. */
  graded: number;
  /** The student's call for a TA about it, when it was made, and who took it. */
  ticketId: number | null;
  calledAt: number | null;
  claimedBy: string | null;
}

export function selectTurn({ db }: Store, submissionId: number): Turn {
  const row = db
    .prepare(
      `SELECT submissions.id, submitted_at AS submittedAt, channel, code, file_name AS fileName,
         other_files AS otherFiles, masks.submission_id IS NOT NULL AS graded,
         mask, suite_id AS suiteId, outcome, mistake, tickets.id AS ticketId, opened_at AS calledAt, claimed_by AS claimedBy
       FROM submissions LEFT JOIN masks ON masks.submission_id = submissions.id
         LEFT JOIN tickets ON tickets.submission_id = submissions.id
       WHERE submissions.id = ?`,
    )
    .get(submissionId) as Omit<Turn, 'files'> & FileColumns;
  return withFiles(row);
}

export type Told = Pick<
  LogEntry,
  'id' | 'deliveredAt' | 'channel' | 'level' | 'kind' | 'text' | 'question' | 'helpful'
>;

/** Oldest first. A negative limit is none. */
export function selectTold({ db }: Store, submissionId: number, limit = -1): Told[] {
  return db
    .prepare<[number, number], Omit<Told, 'helpful'> & { helpful: number | null }>(
      `SELECT id, delivered_at AS deliveredAt, channel, level, kind, text, question, helpful FROM hints
       WHERE submission_id = ? ORDER BY id LIMIT ?`,
    )
    .all(submissionId, limit)
    .map((row) => ({ ...row, helpful: row.helpful === null ? null : !!row.helpful }));
}

/** With its hints and its place on the ladder. */
export function deleteThread({ db }: Store, { studentId, problemId }: Pick<Thread, 'studentId' | 'problemId'>): void {
  db.prepare('DELETE FROM submissions WHERE student_id = ? AND problem_id = ?').run(studentId, problemId);
}
