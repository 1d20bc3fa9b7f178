import type { Store } from './store.js';

/** A student's call for a TA. */
export interface Ticket {
  id: number;
  submissionId: number;
  postedAt: number | null;
  claimedBy: string | null;
}

const SELECT = `SELECT tickets.id, submission_id AS submissionId, posted_at AS postedAt, claimed_by AS claimedBy
  FROM tickets JOIN submissions ON submissions.id = submission_id JOIN problems ON problems.id = problem_id
  WHERE course_id = ?`;

export function openTicket({ db, courseId }: Store, submissionId: number, now: number): Ticket {
  const select = db.prepare<[number, number], Ticket>(`${SELECT} AND submission_id = ?`);
  db.prepare('INSERT OR IGNORE INTO tickets (submission_id, opened_at) VALUES (?, ?)').run(submissionId, now);
  return select.get(courseId, submissionId) as Ticket;
}

export function selectOptionalTicket({ db, courseId }: Store, id: number): Ticket | undefined {
  return db.prepare<[number, number], Ticket>(`${SELECT} AND tickets.id = ?`).get(courseId, id);
}

/** Whether a call that a student made after a time still waits for a TA. */
export function hasUnclaimed({ db, courseId }: Store, studentId: number, problemId: number, since: number): boolean {
  const unclaimed = `${SELECT} AND student_id = ? AND problem_id = ? AND posted_at > ? AND claimed_by IS NULL`;
  return db.prepare(unclaimed).get(courseId, studentId, problemId, since) !== undefined;
}

export function updatePosted({ db }: Store, id: number, now: number): void {
  db.prepare('UPDATE tickets SET posted_at = ? WHERE id = ?').run(now, id);
}

/** The first claim stands. */
export function updateClaim({ db }: Store, id: number, by: string, now: number): void {
  db.prepare('UPDATE tickets SET claimed_by = ?, claimed_at = ? WHERE id = ? AND claimed_by IS NULL').run(by, now, id);
}
