/** Students' calls for a TA. A submission has one ticket, which is reopened if its student calls again. */
import type { Installation, Store } from './store.js';

export type TicketState = 'waiting' | 'claimed' | 'done';

export interface Ticket {
  id: number;
  courseId: number;
  submissionId: number;
  studentId: number;
  student: string;
  displayName: string | null;
  problemId: number;
  problem: string;
  state: TicketState;
  /** When it was last opened. */
  openedAt: number;
  /** Null until the staff have it, and the student has been told so. */
  postedAt: number | null;
  claimedBy: string | null;
  claimedAt: number | null;
  doneBy: string | null;
  doneAt: number | null;
  /** Raised by each change that its post should show. */
  revision: number;
}

/** A message in a staff channel: the bot that posted it, as in `requests`, and the platform's ids. */
export interface Post {
  source: string;
  channel: string;
  message: string;
}

const STATE = "CASE WHEN done_at IS NOT NULL THEN 'done' WHEN claimed_by IS NOT NULL THEN 'claimed' ELSE 'waiting' END";
const FROM = `tickets JOIN submissions ON submissions.id = submission_id
  CROSS JOIN students ON students.id = student_id CROSS JOIN problems ON problems.id = problem_id
  WHERE students.course_id = ?`;
const SELECT = `SELECT tickets.id, students.course_id AS courseId, submission_id AS submissionId,
    student_id AS studentId, name AS student, display_name AS displayName, problem_id AS problemId,
    listing ->> 'id' AS problem, ${STATE} AS state, opened_at AS openedAt, posted_at AS postedAt,
    claimed_by AS claimedBy, claimed_at AS claimedAt, done_by AS doneBy, done_at AS doneAt, revision
  FROM ${FROM}`;

export function openTicket({ db, courseId }: Store, submissionId: number, now: number): Ticket {
  const select = db.prepare<[number, number], Ticket>(`${SELECT} AND submission_id = ?`);
  const known = select.get(courseId, submissionId);
  // An insert that is ignored would still use up a number, and staff go by these.
  if (known) return known;
  db.prepare('INSERT OR IGNORE INTO tickets (submission_id, opened_at) VALUES (?, ?)').run(submissionId, now);
  return select.get(courseId, submissionId) as Ticket;
}

export function selectOptionalTicket({ db, courseId }: Store, id: number): Ticket | undefined {
  return db.prepare<[number, number], Ticket>(`${SELECT} AND tickets.id = ?`).get(courseId, id);
}

/** A student's calls on a problem that the staff have and have not finished, the latest first. */
export function selectOpenTickets({ db, courseId }: Store, studentId: number, problemId: number): Ticket[] {
  return db
    .prepare<[number, number, number], Ticket>(
      `${SELECT} AND student_id = ? AND problem_id = ?
       AND posted_at IS NOT NULL AND done_at IS NULL ORDER BY opened_at DESC`,
    )
    .all(courseId, studentId, problemId);
}

/** Those that are done come latest first, and the others oldest first. */
export function selectTickets({ db, courseId }: Store, state: TicketState, limit: number, offset: number): Ticket[] {
  const order = state === 'done' ? 'done_at DESC' : 'opened_at';
  return db
    .prepare<unknown[], Ticket>(`${SELECT} AND ${STATE} = ? ORDER BY ${order}, tickets.id LIMIT ? OFFSET ?`)
    .all(courseId, state, limit, offset);
}

export function countTickets({ db, courseId }: Store, state: TicketState): number {
  return db.prepare(`SELECT count(*) FROM ${FROM} AND ${STATE} = ?`).pluck().get(courseId, state) as number;
}

function change({ db }: Store, id: number, columns: string, ...values: unknown[]): void {
  db.prepare(`UPDATE tickets SET ${columns}, revision = revision + 1 WHERE id = ?`).run(...values, id);
}

/** It waits again from now, and needs a new post. */
export function reopenTicket(store: Store, id: number, now: number): void {
  store.db
    .prepare(
      `INSERT INTO replaced_posts (ticket_id, source, channel, message)
     SELECT id, post_source, post_channel, post_message FROM tickets WHERE id = ? AND post_source IS NOT NULL`,
    )
    .run(id);
  const emptied = ['posted_at', 'claimed_by', 'claimed_at', 'done_by', 'done_at', 'post_source'];
  change(store, id, `opened_at = ?, ${emptied.map((column) => `${column} = NULL`).join(', ')}`, now);
}

/** Null gives the call back. */
export function updateClaim(store: Store, id: number, by: string | null, now: number): void {
  change(store, id, 'claimed_by = ?, claimed_at = ?, done_by = NULL, done_at = NULL', by, by === null ? null : now);
}

export function updateDone(store: Store, id: number, by: string, now: number): void {
  change(store, id, 'done_by = ?, done_at = ?', by, now);
}

/** `post` shows the ticket as it is given. It is null for a call that is only listed on the web pages. */
export function updatePosted({ db }: Store, { id, revision }: Ticket, post: Post | null, now: number): void {
  db.prepare(
    `UPDATE tickets SET posted_at = @now, post_source = @source, post_channel = @channel, post_message = @message,
       post_revision = @revision WHERE id = @id`,
  ).run({ source: null, channel: null, message: null, ...post, id, revision, now });
}

/** The posts that do not show their call as it now is. */
export function selectStalePosts({ db }: Installation) {
  return db
    .prepare<[], Post & { id: number; courseId: number }>(
      `SELECT tickets.id, course_id AS courseId, post_source AS source, post_channel AS channel, post_message AS message
       FROM tickets CROSS JOIN submissions ON submissions.id = submission_id CROSS JOIN problems ON problems.id = problem_id
       WHERE post_source IS NOT NULL AND post_revision != revision`,
    )
    .all();
}

export function updatePostRevision({ db }: Store, { id, revision }: Ticket): void {
  db.prepare('UPDATE tickets SET post_revision = max(post_revision, ?) WHERE id = ?').run(revision, id);
}

export function selectReplacedPosts({ db }: Installation, source: string) {
  return db
    .prepare<[string], Post & { id: number; ticketId: number }>(
      'SELECT id, ticket_id AS ticketId, source, channel, message FROM replaced_posts WHERE source = ?',
    )
    .all(source);
}

export function deleteReplacedPost({ db }: Installation, id: number): void {
  db.prepare('DELETE FROM replaced_posts WHERE id = ?').run(id);
}

/** What a student wrote with a call. */
export interface Words {
  text: string;
  writtenAt: number;
}

export function insertWords({ db }: Store, id: number, { text, writtenAt }: Words): void {
  db.prepare('INSERT INTO ticket_words (ticket_id, text, written_at) VALUES (?, ?, ?)').run(id, text, writtenAt);
  db.prepare('UPDATE tickets SET revision = revision + 1 WHERE id = ?').run(id);
}

/** Oldest first. */
export function selectWords({ db }: Store, submissionId: number): Words[] {
  return db
    .prepare<[number], Words>(
      `SELECT text, written_at AS writtenAt FROM ticket_words JOIN tickets ON tickets.id = ticket_id
       WHERE submission_id = ? ORDER BY ticket_words.id`,
    )
    .all(submissionId);
}
