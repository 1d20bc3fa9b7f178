import type { Level } from '../common/index.js';
import type { Mask } from '../problem/index.js';
import type { Store } from './store.js';

export interface DeliveredHint {
  requestId: number | null;
  studentId: number;
  problemId: number;
  submissionId: number;
  channel: string;
  level: Level;
  /** Test results sent ahead of the search, a rung first seen, or one seen before. */
  kind: 'mask' | 'new' | 'again';
  text: string;
  deliveredAt: number;
}

/** A reply that showed no rung, to a program, a question or a request for more. */
export interface Refusal extends Pick<DeliveredHint, 'studentId' | 'channel' | 'text' | 'deliveredAt'> {
  requestId: number;
  problemId: number | null;
  /** Set if the program had been taken in. If not, `code` holds it where it could be read. */
  submissionId: number | null;
  code: string | null;
}

/** What a row of the log is. */
export type LogKind = DeliveredHint['kind'] | 'refusal';

export interface StoredHint extends DeliveredHint {
  id: number;
  mask: Mask | null;
}

const SELECT = `SELECT id, request_id AS requestId, student_id AS studentId, problem_id AS problemId,
    submission_id AS submissionId, channel, level, kind, text, delivered_at AS deliveredAt, mask
  FROM hints LEFT JOIN masks USING (submission_id) WHERE kind IN ('new', 'again')`;

export function insertHint({ db, courseId }: Store, shown: DeliveredHint | Refusal): void {
  db.prepare(
    `INSERT INTO hints
       (course_id, request_id, student_id, problem_id, submission_id, channel, level, kind, delivered_at, text, code)
     VALUES (@courseId, @requestId, @studentId, @problemId, @submissionId, @channel, @level, @kind, @deliveredAt,
       @text, @code)`,
  ).run({ courseId, ...('kind' in shown ? { ...shown, code: null } : { ...shown, level: null, kind: 'refusal' }) });
}

/** The hint that answered a request. */
export function selectOptionalAnswer({ db }: Store, requestId: number): StoredHint | undefined {
  return db.prepare<[number], StoredHint>(`${SELECT} AND request_id = ?`).get(requestId);
}

/** A student's hints, the latest first: on one problem, or on all with null. */
export function selectOwnHints(
  { db }: Store,
  studentId: number,
  problemId: number | null,
  limit: number,
): StoredHint[] {
  return db
    .prepare<object, StoredHint>(
      `${SELECT} AND student_id = @studentId AND (@problemId IS NULL OR problem_id = @problemId)
       ORDER BY delivered_at DESC, id DESC LIMIT @limit`,
    )
    .all({ studentId, problemId, limit });
}

export function updateHelpful({ db }: Store, hintId: number, helpful: boolean): void {
  db.prepare('UPDATE hints SET helpful = ? WHERE id = ?').run(Number(helpful), hintId);
}

/** False if no reply to the request is in the log. */
export function updateQuestion({ db }: Store, requestId: number, question: string): boolean {
  const sql = "UPDATE hints SET question = ? WHERE request_id = ? AND kind != 'mask'";
  return db.prepare(sql).run(question, requestId).changes > 0;
}

export function countQuestions({ db }: Store, studentId: number, since: number): number {
  return db
    .prepare('SELECT count(*) FROM hints WHERE student_id = ? AND delivered_at > ? AND question IS NOT NULL')
    .pluck()
    .get(studentId, since) as number;
}

/** Whether the student has reached a new rung of the same submission since this hint. */
export function hasClimbedSince({ db }: Store, { id, submissionId }: StoredHint): boolean {
  const sql = "SELECT 1 FROM hints WHERE submission_id = ? AND id > ? AND kind = 'new'";
  return db.prepare(sql).get(submissionId, id) !== undefined;
}

/** Whether test results have been shown ahead of this request's answer. */
export function hasShownResults({ db }: Store, requestId: number): boolean {
  return db.prepare("SELECT 1 FROM hints WHERE request_id = ? AND kind = 'mask'").get(requestId) !== undefined;
}
