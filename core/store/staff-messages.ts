/** What staff write to one student, and how far it has got. */
import type { Installation, Store } from './store.js';

export interface NewStaffMessage {
  submissionId: number;
  kind: 'answer' | 'correction';
  text: string;
  sentBy: string;
  sentAt: number;
}

export interface StaffMessage extends NewStaffMessage {
  id: number;
  courseId: number;
  studentId: number;
  problemId: number;
  /** The problem's id, as students type it. */
  problem: string;
  /** `waiting` for a direct message, or `deferred` to the student's next reply. */
  state: 'waiting' | 'deferred' | 'delivered';
  tries: number;
  triedAt: number | null;
  deliveredAt: number | null;
}

const SELECT = `SELECT staff_messages.id, course_id AS courseId, student_id AS studentId,
    problem_id AS problemId, listing ->> 'id' AS problem, submission_id AS submissionId, kind, text, sent_by AS sentBy,
    sent_at AS sentAt, state, tries, tried_at AS triedAt, delivered_at AS deliveredAt
  FROM staff_messages JOIN submissions ON submissions.id = submission_id
    JOIN problems ON problems.id = problem_id`;

export function insertStaffMessage({ db }: Store, message: NewStaffMessage): number {
  const { lastInsertRowid } = db
    .prepare(
      `INSERT INTO staff_messages (submission_id, kind, text, sent_by, sent_at)
       VALUES (@submissionId, @kind, @text, @sentBy, @sentAt)`,
    )
    .run(message);
  return Number(lastInsertRowid);
}

export function selectOptionalStaffMessage({ db }: Installation, id: number): StaffMessage | undefined {
  return db.prepare<[number], StaffMessage>(`${SELECT} WHERE staff_messages.id = ?`).get(id);
}

/** Oldest first: on one problem, or on all with null. */
export function selectStaffMessages({ db, courseId }: Store, studentId: number, problemId: number | null) {
  return db
    .prepare<object, StaffMessage>(
      `${SELECT} WHERE course_id = @courseId AND student_id = @studentId
       AND (@problemId IS NULL OR problem_id = @problemId) ORDER BY staff_messages.id`,
    )
    .all({ courseId, studentId, problemId });
}

/** Nothing for a submission of another course, or one whose student has erased it. */
export function selectOptionalAuthor({ db, courseId }: Store, submissionId: number) {
  return db
    .prepare<[number, number], { studentId: number; problemId: number }>(
      `SELECT student_id AS studentId, problem_id AS problemId FROM submissions JOIN problems ON problems.id = problem_id
       WHERE submissions.id = ? AND course_id = ? AND code != ''`,
    )
    .get(submissionId, courseId);
}

/** Of every course, oldest first. */
export function selectWaitingMessages({ db }: Installation): StaffMessage[] {
  return db.prepare<[], StaffMessage>(`${SELECT} WHERE state = 'waiting' ORDER BY staff_messages.id`).all();
}

/** The one that was delivered as this direct message. */
export function selectOptionalSentAs({ db }: Installation, source: string, key: string): StaffMessage | undefined {
  return db
    .prepare<[string, string], StaffMessage>(`${SELECT} WHERE source = ? AND staff_messages.key = ?`)
    .get(source, key);
}

/** The bots that a student has written to, the latest first. */
export function selectChatSources({ db }: Store, studentId: number): string[] {
  return db
    .prepare<[number], string>(
      "SELECT source FROM requests WHERE student_id = ? AND source != 'terminal' GROUP BY source ORDER BY max(id) DESC",
    )
    .pluck()
    .all(studentId);
}

export function updateTried({ db }: Store, id: number, now: number): void {
  db.prepare('UPDATE staff_messages SET tries = tries + 1, tried_at = ? WHERE id = ?').run(now, id);
}

export function updateDeferred({ db }: Store, id: number): void {
  db.prepare("UPDATE staff_messages SET state = 'deferred' WHERE id = ?").run(id);
}

/** `direct` is null for one that came with a reply. */
export function updateDelivered(
  { db }: Store,
  id: number,
  direct: { source: string; key: string } | null,
  now: number,
) {
  db.prepare(
    "UPDATE staff_messages SET state = 'delivered', delivered_at = @now, source = @source, key = @key WHERE id = @id",
  ).run({ source: null, key: null, ...direct, id, now });
}
