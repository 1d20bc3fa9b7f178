/** What was sent and shown in chat, read for those who take a copy of it. Analyses are never read here. */

import type { Mask, SubmittedFiles } from '../problem/index.js';
import type { DeliveredHint } from './hints.js';
import type { Store } from './store.js';
import { type FileColumns, withFiles } from './submissions.js';

export interface SubmissionRecord {
  id: number;
  student: string;
  problemId: number;
  problem: string;
  channel: string;
  submittedAt: number;
  files: SubmittedFiles;
  /** 0 if it was never graded. */
  graded: number;
  /** Null if it does not compile, or was never graded. */
  mask: Mask | null;
  askedStaffAt: number | null;
}

const SUBMISSIONS = `SELECT submissions.id, students.name AS student, problem_id AS problemId, listing ->> 'id' AS problem,
    channel, submitted_at AS submittedAt, code, file_name AS fileName, other_files AS otherFiles,
    masks.submission_id IS NOT NULL AS graded, mask, opened_at AS askedStaffAt
  FROM submissions CROSS JOIN students ON students.id = student_id CROSS JOIN problems ON problems.id = problem_id
    LEFT JOIN masks ON masks.submission_id = submissions.id LEFT JOIN tickets ON tickets.submission_id = submissions.id
  WHERE students.course_id = @courseId AND code != ''`;

/** Oldest first. */
export function selectSubmissionsOf({ db, courseId }: Store, studentId: number): SubmissionRecord[] {
  return db
    .prepare<object, Omit<SubmissionRecord, 'files'> & FileColumns>(
      `${SUBMISSIONS} AND student_id = @studentId ORDER BY submissions.id`,
    )
    .all({ courseId, studentId })
    .map(withFiles);
}

export interface RefusalRecord extends Pick<DeliveredHint, 'channel' | 'text' | 'deliveredAt'> {
  problem: string | null;
  code: string | null;
  question: string | null;
}

/** Those with no submission, oldest first. */
export function selectRefusalsOf({ db }: Store, studentId: number): RefusalRecord[] {
  return db
    .prepare<[number], RefusalRecord>(
      `SELECT listing ->> 'id' AS problem, channel, code, question, text, delivered_at AS deliveredAt
       FROM hints INDEXED BY hints_by_student LEFT JOIN problems ON problems.id = problem_id
       WHERE student_id = ? AND submission_id IS NULL ORDER BY hints.id`,
    )
    .all(studentId);
}

export interface Account {
  studentId: number;
  name: string;
  /** Null on a further account. */
  displayName: string | null;
}

/** Every account of the course. */
export function selectAccounts({ db, courseId }: Store): Account[] {
  return db
    .prepare<{ courseId: number }, Account>(
      `SELECT id AS studentId, name, display_name AS displayName FROM students WHERE course_id = @courseId
       UNION ALL SELECT student_id, name, NULL FROM aliases WHERE course_id = @courseId`,
    )
    .all({ courseId });
}

export function selectAliases({ db }: Store, studentId: number): string[] {
  return db
    .prepare<[number], string>('SELECT name FROM aliases WHERE student_id = ? ORDER BY name')
    .pluck()
    .all(studentId);
}

export interface RequestRecord {
  acceptedAt: number;
  channel: string;
  state: string;
  /** JSON. Null once it has been answered. */
  content: string | null;
}

export function selectRequestsOf({ db }: Store, studentId: number): RequestRecord[] {
  return db
    .prepare<[number], RequestRecord>(
      'SELECT accepted_at AS acceptedAt, channel, state, content FROM requests WHERE student_id = ? ORDER BY id',
    )
    .all(studentId);
}

export function selectSpending({ db }: Store, studentId: number) {
  return db
    .prepare<[number], { problem: string; tokens: number }>(
      `SELECT listing ->> 'id' AS problem, sum(tokens) AS tokens FROM reveals JOIN problems ON problems.id = problem_id
       WHERE student_id = ? GROUP BY problem_id ORDER BY key`,
    )
    .all(studentId);
}
