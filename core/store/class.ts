/** What the class view is counted from, a problem at a time. These read a whole period, so they run in a worker thread. */
import { NOT_UNDERSTOOD } from '../hints/index.js';
import type { Marked } from './masks.js';
import type { Store } from './store.js';

/** From `from` up to, and not including, `until`. */
export interface Stretch {
  problemId: number;
  from: number;
  until: number;
}

export interface Attempt extends Marked {
  id: number;
  studentId: number;
  at: number;
}

const ATTEMPT = 'submissions.id, submissions.student_id, mask, suite_id, outcome, mistake';
type Row = [number, number, Marked['mask'], Marked['suiteId'], Marked['outcome'], Marked['mistake'], number];

/** Twice as quick as having the driver name the columns. */
function attempts({ db }: Store, sql: string, values: object): Attempt[] {
  const rows = db.prepare<object, Row>(sql).raw().all(values);
  return rows.map(([id, studentId, mask, suiteId, outcome, mistake, at]) => {
    return { id, studentId, mask, suiteId, outcome, mistake, at };
  });
}

/** The graded submissions from a time on, oldest first. Those in another language are left out. */
export function selectAttemptsSince(store: Store, problemId: number, from: number): Attempt[] {
  const sql = `SELECT ${ATTEMPT}, submitted_at
    FROM submissions INDEXED BY submissions_of_class CROSS JOIN masks ON submission_id = id
    WHERE problem_id = @problemId AND submitted_at >= @from AND outcome IS NOT 'language' ORDER BY submitted_at`;
  return attempts(store, sql, { problemId, from }).sort((a, b) => a.at - b.at || a.id - b.id);
}

/** The submission behind each hint that was rated unhelpful, with the time of the hint. Oldest first. */
export function selectUnhelpful(store: Store, stretch: Stretch): Attempt[] {
  const sql = `SELECT ${ATTEMPT}, delivered_at FROM hints INDEXED BY hints_unhelpful
    CROSS JOIN submissions ON submissions.id = hints.submission_id CROSS JOIN masks USING (submission_id)
    WHERE helpful = 0 AND hints.problem_id = @problemId AND delivered_at >= @from AND delivered_at < @until
    ORDER BY delivered_at`;
  return attempts(store, sql, stretch);
}

export interface Asked {
  studentId: number;
  at: number;
  question: string;
}

/** The questions to which Rung said that it did not understand, oldest first. */
export function selectNotUnderstood({ db }: Store, stretch: Stretch): Asked[] {
  return db
    .prepare<object, Asked>(
      `SELECT student_id AS studentId, delivered_at AS at, question FROM hints INDEXED BY hints_with_question
       WHERE question IS NOT NULL AND problem_id = @problemId AND delivered_at >= @from AND delivered_at < @until
         AND (instr(text, @apology) OR instr(text, @guess)) ORDER BY delivered_at`,
    )
    .all({ ...stretch, ...NOT_UNDERSTOOD });
}

/** When the first of these problems' submissions came. */
export function selectOptionalFirstTime({ db }: Store, problemIds: readonly number[]): number | undefined {
  const sql = `SELECT min((SELECT min(submitted_at) FROM submissions WHERE problem_id = each.value))
    FROM json_each(?) AS each`;
  return db.prepare<[string], number | null>(sql).pluck().get(JSON.stringify(problemIds)) ?? undefined;
}

/** Every account and name under which a student is known. */
export function selectNamesOf({ db }: Store, studentId: number): string[] {
  return db
    .prepare<{ studentId: number }, string>(
      `SELECT name FROM students WHERE id = @studentId UNION SELECT name FROM aliases WHERE student_id = @studentId
       UNION SELECT display_name FROM students WHERE id = @studentId AND display_name IS NOT NULL`,
    )
    .pluck()
    .all({ studentId });
}
