/** What the overview is counted from. These read a whole period, so they run in a worker thread. */
import type { Level } from '../common/index.js';
import type { Marked } from './masks.js';
import type { Store } from './store.js';

export interface Span {
  from: number;
  /** Null for every problem. */
  problemId: number | null;
}

const PROBLEMS = 'SELECT id FROM problems WHERE course_id = @courseId AND id = coalesce(@problemId, id)';

const OF_LEVEL = 'course_id = @courseId AND level = @level AND (@problemId IS NULL OR problem_id = @problemId)';

/** When the first hint was delivered, if there is one. */
export function selectFirstHintTime({ db, courseId }: Store, problemId: number | null): number | undefined {
  const [index, scope] = problemId === null ? ['time', ''] : ['problem', 'AND problem_id = @problemId'];
  return db
    .prepare<object, number>(
      `SELECT delivered_at FROM hints INDEXED BY hints_by_${index}
       WHERE course_id = @courseId ${scope} AND kind IN ('new', 'again') ORDER BY delivered_at`,
    )
    .pluck()
    .get({ courseId, problemId });
}

/** Counts the rungs first seen from the span's start up to `until`, without praise and general advice. */
export function prepareHintCount({ db, courseId }: Store): (level: Level, span: Span, until: number) => number {
  const query = db
    .prepare(
      `SELECT count(*) FROM hints INDEXED BY hints_shown
       WHERE ${OF_LEVEL} AND delivered_at >= @from AND delivered_at < @until AND kind = 'new' AND is_general = 0`,
    )
    .pluck();
  return (level, span, until) => query.get({ ...span, courseId, level, until }) as number;
}

export interface Ratings {
  helpful: number;
  rated: number;
}

export function selectRatings({ db, courseId }: Store, level: Level, span: Span): Ratings {
  return db
    .prepare(
      `SELECT total(helpful) AS helpful, count(*) AS rated FROM hints INDEXED BY hints_rated
       WHERE ${OF_LEVEL} AND delivered_at >= @from AND kind IN ('new', 'again') AND helpful IS NOT NULL`,
    )
    .get({ ...span, courseId, level }) as Ratings;
}

export interface Graded extends Pick<Marked, 'mask' | 'suiteId' | 'outcome'> {
  id: number;
  studentId: number;
  problemId: number;
  submittedAt: number;
  /** The place in `LEVELS` of the highest rung shown for it, or null if none was. */
  height: number | null;
  /** The same for two of a student's submissions to a problem if, and only if, their text is. */
  textId: number;
}

/** The items in one `graded.packed`. */
const PACKED_ITEMS = 7;

/** Oldest first. The list is flat, which takes half as long to read as a list for each submission. */
function unpack(packed: string, studentId: number, problemId: number): Graded[] {
  const items = JSON.parse(`[${packed}]`);
  const thread: Graded[] = [];
  for (let i = 0; i < items.length; i += PACKED_ITEMS) {
    thread.push({
      studentId,
      problemId,
      id: items[i],
      submittedAt: items[i + 1],
      mask: items[i + 2],
      suiteId: items[i + 3],
      outcome: items[i + 4],
      height: items[i + 5],
      textId: items[i + 6],
    });
  }
  // SQLite does not promise the order of what it joins.
  return thread.sort((a, b) => a.id - b.id);
}

/**
 * The submissions of each student to each problem that they tried in the span and before `until`, oldest first. They go back
 * before the span as far as the last that passed every test, and on to the present. Those in another language are left out.
 */
export function* iterateThreads(store: Store, span: Span, until = Number.MAX_SAFE_INTEGER): Generator<Graded[]> {
  const ofThread = 'graded WHERE student_id = threads.student_id AND problem_id = threads.problem_id';
  const tried = `SELECT problem_id, student_id FROM submissions INDEXED BY submissions_by_thread
    WHERE problem_id IN (${PROBLEMS}) AND submitted_at >= @from AND submitted_at < @until GROUP BY problem_id, student_id`;
  const lastPass = `SELECT submission_id FROM ${ofThread}
    AND instr(mask, '0') = 0 AND submitted_at < @from ORDER BY submission_id DESC`;
  const rows = store.db
    .prepare<object, { studentId: number; problemId: number; packed: string | null }>(
      `SELECT student_id AS studentId, problem_id AS problemId,
         (SELECT group_concat(packed) FROM ${ofThread} AND outcome IS NOT 'language'
          AND submission_id >= iif(@from = 0, 0, coalesce((${lastPass}), 0))) AS packed
       FROM (${tried}) AS threads`,
    )
    .iterate({ ...span, until, courseId: store.courseId });
  for (const { studentId, problemId, packed } of rows) {
    if (packed !== null) yield unpack(packed, studentId, problemId);
  }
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
  ticketId: number;
  submissionId: number;
  openedAt: number;
  /** Null if it never reached the staff channel. */
  postedAt: number | null;
}

/** The calls for a TA that nobody has claimed, oldest first. */
export function selectUnclaimed({ db, courseId }: Store, problemId: number | null, limit: number): Call[] {
  return db
    .prepare<object, Call>(
      `SELECT tickets.id AS ticketId, submission_id AS submissionId, opened_at AS openedAt, posted_at AS postedAt FROM ${TICKETS}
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
