/** What the overview is counted from. These read a whole period, so they run in a worker thread. */
import { LEVELS, type Level } from '../common/index.js';
import type { Marked } from './masks.js';
import type { Store } from './store.js';

export interface Span {
  from: number;
  /** Null for every problem. */
  problemId: number | null;
}

/** Every time zone's day begins at a multiple of this, so no slot lies in two days. */
const SLOT_MS = 15 * 60_000;

const PROBLEMS = 'SELECT id FROM problems WHERE course_id = @courseId AND id = coalesce(@problemId, id)';

/** The one rung above the tests that such a program has says only how to look for the bug. */
const IS_HINT = "(level = 'tests' OR outcome IS NOT 'none')";

export interface HintCount {
  /** When the slot begins. */
  slot: number;
  level: Level;
  /** Rungs first seen. Praise for a program that passes is none. */
  hints: number;
  helpful: number;
  rated: number;
}

/** Oldest first. */
export function selectHintCounts({ db, courseId }: Store, span: Span): HintCount[] {
  const [index, scope] = span.problemId === null ? ['time', ''] : ['problem', 'AND problem_id = @problemId'];
  return db
    .prepare<object, HintCount>(
      `SELECT delivered_at / ${SLOT_MS} * ${SLOT_MS} AS slot, level,
         count(*) FILTER (WHERE kind = 'new' AND instr(mask, '0') IS NOT 0 AND ${IS_HINT}) AS hints,
         total(helpful) AS helpful, count(helpful) AS rated
       FROM hints INDEXED BY hints_by_${index} LEFT JOIN masks USING (submission_id)
       WHERE course_id = @courseId ${scope} AND delivered_at >= @from AND kind IN ('new', 'again')
       GROUP BY slot, level ORDER BY slot`,
    )
    .all({ ...span, courseId });
}

export interface Graded extends Marked {
  id: number;
  studentId: number;
  problemId: number;
  submittedAt: number;
  /** The place in `LEVELS` of the highest rung shown for it, or null if none was. */
  height: number | null;
}

/**
 * The submissions of each student who tried a problem in the span and before `until`: oldest first, and one at a time, since
 * there may be very many. They go back before the span as far as the last that passed every test, and on to the present.
 * Those in another language are left out.
 */
export function iterateGraded(store: Store, span: Span, until = Number.MAX_SAFE_INTEGER): IterableIterator<Graded> {
  const heights = LEVELS.map((level, height) => `WHEN '${level}' THEN ${height}`).join(' ');
  const ofThread = 'student_id = threads.student_id AND problem_id = threads.problem_id';
  const tried = `SELECT DISTINCT student_id, problem_id FROM submissions INDEXED BY submissions_by_time
    WHERE problem_id IN (${PROBLEMS}) AND submitted_at >= @from AND submitted_at < @until`;
  const lastPass = `SELECT id FROM submissions INDEXED BY submissions_by_student CROSS JOIN masks ON submission_id = id
    WHERE ${ofThread} AND instr(mask, '0') = 0 AND submitted_at < @from ORDER BY id DESC`;
  // The ids are gathered first, so that the rows are read in the order in which they lie in the file.
  const ids = `SELECT id FROM (${tried}) AS threads CROSS JOIN submissions INDEXED BY submissions_by_student
    USING (student_id, problem_id) WHERE id >= iif(@from = 0, 0, coalesce((${lastPass}), 0))`;
  return store.db
    .prepare<object, Graded>(
      `SELECT id, student_id AS studentId, problem_id AS problemId, submitted_at AS submittedAt,
         mask, suite_id AS suiteId, outcome,
         (SELECT max(iif(${IS_HINT}, CASE level ${heights} END, 0)) FROM hints
          WHERE hints.submission_id = submissions.id AND level IS NOT NULL) AS height
       FROM submissions CROSS JOIN masks ON masks.submission_id = id
       WHERE id IN (${ids}) AND outcome IS NOT 'language' ORDER BY id`,
    )
    .iterate({ ...span, until, courseId: store.courseId });
}

const TICKETS = `tickets CROSS JOIN submissions ON submissions.id = submission_id WHERE problem_id IN (${PROBLEMS})`;

/** A call that nobody has claimed counts however old it is. */
export function selectTicketCounts({ db, courseId }: Store, span: Span): { opened: number; unclaimed: number } {
  return db
    .prepare(
      `SELECT count(*) FILTER (WHERE opened_at >= @from) AS opened, count(*) - count(claimed_at) AS unclaimed
       FROM ${TICKETS}`,
    )
    .get({ ...span, courseId }) as { opened: number; unclaimed: number };
}

export interface Call {
  submissionId: number;
  openedAt: number;
  /** Null if it never reached the staff channel. */
  postedAt: number | null;
}

/** The calls for a TA that nobody has claimed, oldest first. */
export function selectUnclaimed({ db, courseId }: Store, problemId: number | null, limit: number): Call[] {
  return db
    .prepare<object, Call>(
      `SELECT submission_id AS submissionId, opened_at AS openedAt, posted_at AS postedAt FROM ${TICKETS}
       AND claimed_at IS NULL ORDER BY opened_at LIMIT @limit`,
    )
    .all({ problemId, courseId, limit });
}

export interface MaskCount extends Pick<Marked, 'mask' | 'suiteId'> {
  programs: number;
}

/** Of a problem's imported history and of what was sent in chat, together. */
export function selectMaskCounts({ db, courseId }: Store, problemId: number): MaskCount[] {
  return db
    .prepare<object, MaskCount>(
      `SELECT mask, suiteId, count(*) AS programs FROM (
         SELECT mask, NULL AS suiteId FROM history WHERE problem_id IN (${PROBLEMS})
         UNION ALL
         SELECT mask, suite_id FROM submissions CROSS JOIN masks ON submission_id = id
         WHERE problem_id IN (${PROBLEMS}) AND outcome IS NOT 'language')
       GROUP BY mask, suiteId`,
    )
    .all({ courseId, problemId });
}
