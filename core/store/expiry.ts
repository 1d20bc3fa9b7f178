/** Deletes what has outlived its time. Each function takes at most `limit` rows, and returns how many it took. */
import type { Store } from './store.js';

const ENROLLED = 'SELECT id FROM students WHERE course_id = @courseId';
const OLD_SUBMISSION = 'submitted_at < @before AND problem_id IN (SELECT id FROM problems WHERE course_id = @courseId)';
const OLD_REQUEST = 'accepted_at < @before AND course_id = @courseId';

function run({ db, courseId }: Store, sql: string, before: number, limit: number): number {
  return db.prepare(sql).run({ courseId, before, limit }).changes;
}

export function countSubmissionsBefore({ db, courseId }: Store, before: number): number {
  return db
    .prepare(`SELECT count(*) FROM submissions WHERE ${OLD_SUBMISSION}`)
    .pluck()
    .get({ courseId, before }) as number;
}

/** Their masks, analyses, hints, tickets, staff's messages and places on the ladder follow by cascade. */
export function expireSubmissions(store: Store, before: number, limit: number): number {
  const old = `SELECT id FROM submissions WHERE ${OLD_SUBMISSION} LIMIT @limit`;
  return run(store, `DELETE FROM submissions WHERE id IN (${old})`, before, limit);
}

export function expireRequests(store: Store, before: number, limit: number): number {
  const old = `SELECT id FROM requests WHERE ${OLD_REQUEST} LIMIT @limit`;
  return run(store, `DELETE FROM requests WHERE id IN (${old})`, before, limit);
}

export function expireDrafts(store: Store, before: number, limit: number): number {
  const old = `SELECT student_id FROM drafts WHERE saved_at < @before AND student_id IN (${ENROLLED}) LIMIT @limit`;
  return run(store, `DELETE FROM drafts WHERE student_id IN (${old})`, before, limit);
}

/** The rows with no content that a student's own erasure leaves. */
export function expireBlanks(store: Store, before: number, limit: number): number {
  const submissions = `SELECT id FROM submissions INDEXED BY submissions_blank
    WHERE code = '' AND ${OLD_SUBMISSION} LIMIT @limit`;
  const requests = `SELECT id FROM requests INDEXED BY requests_blank
    WHERE digest = '' AND state != 'waiting' AND ${OLD_REQUEST} LIMIT @limit`;
  return (
    run(store, `DELETE FROM submissions WHERE id IN (${submissions})`, before, limit) +
    run(store, `DELETE FROM requests WHERE id IN (${requests})`, before, limit)
  );
}

const lacking = (table: string) => `NOT EXISTS (SELECT 1 FROM ${table} WHERE student_id = students.id)`;
const IDLE = `${ENROLLED} AND seen_at < @before AND ${['submissions', 'requests', 'drafts'].map(lacking).join(' AND ')}`;

export function expireNames(store: Store, before: number, limit: number): number {
  const named = `${IDLE} AND display_name IS NOT NULL LIMIT @limit`;
  return run(store, `UPDATE students SET display_name = NULL WHERE id IN (${named})`, before, limit);
}

/** With their budgets. One about whom staff have made a setting stays, since deleting them would undo it. */
export function expireStudents(store: Store, before: number, limit: number): number {
  const gone = `${IDLE} AND ${lacking('settings')} LIMIT @limit`;
  return run(store, `DELETE FROM students WHERE id IN (${gone})`, before, limit);
}
