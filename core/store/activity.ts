/** What the overview is counted from. These read a whole period, so they run in a worker thread. */
import type { Mask } from '../course/problem.js';
import { LEVELS, type Level } from '../hints/level.js';
import type { Store } from './store.js';

export interface Span {
  from: number;
  /** Null for every problem. */
  problemId: number | null;
}

/** Every time zone's day begins at a multiple of this, so no slot lies in two days. */
const SLOT_MS = 15 * 60_000;

const PROBLEMS = 'SELECT id FROM problems WHERE course_id = @courseId AND id = coalesce(@problemId, id)';

export interface HintCount {
  /** When the slot begins. */
  slot: number;
  level: Level;
  hints: number;
  helpful: number;
  rated: number;
}

/** Oldest first. */
export function selectHintCounts({ db, courseId }: Store, span: Span): HintCount[] {
  const [index, scope] = span.problemId === null ? ['time', ''] : ['problem', 'AND problem_id = @problemId'];
  return db
    .prepare<object, HintCount>(
      `SELECT delivered_at / ${SLOT_MS} * ${SLOT_MS} AS slot, level, count(*) AS hints,
         total(helpful) AS helpful, count(helpful) AS rated
       FROM hints INDEXED BY hints_by_${index}
       WHERE course_id = @courseId ${scope} AND delivered_at >= @from AND kind != 'mask'
       GROUP BY slot, level ORDER BY slot`,
    )
    .all({ ...span, courseId });
}

export interface Graded {
  id: number;
  studentId: number;
  problemId: number;
  submittedAt: number;
  mask: Mask | null;
  /** The place in `LEVELS` of the highest rung shown for it, or null if none was. */
  height: number | null;
}

/** Oldest first, and one at a time, since there may be very many. */
export function iterateGraded({ db, courseId }: Store, span: Span): IterableIterator<Graded> {
  const heights = LEVELS.map((level, height) => `WHEN '${level}' THEN ${height}`).join(' ');
  return db
    .prepare<object, Graded>(
      `SELECT id, student_id AS studentId, problem_id AS problemId, submitted_at AS submittedAt, mask,
         (SELECT max(CASE level ${heights} END) FROM hints WHERE hints.submission_id = submissions.id) AS height
       FROM submissions CROSS JOIN masks ON masks.submission_id = id
       WHERE id IN (SELECT id FROM submissions WHERE problem_id IN (${PROBLEMS}) AND submitted_at >= @from)
       ORDER BY id`,
    )
    .iterate({ ...span, courseId });
}

/** Tells whether the search found no checked step for a submission. */
export function prepareUnhinted({ db }: Store): (submissionId: number) => boolean {
  const query = db.prepare(
    "SELECT 1 FROM analyses WHERE submission_id = ? AND json_type(content, '$.repair') = 'null'",
  );
  return (submissionId) => query.get(submissionId) !== undefined;
}

const TICKETS = `tickets CROSS JOIN submissions ON submissions.id = submission_id
  WHERE problem_id IN (${PROBLEMS}) AND opened_at >= @from`;

export function selectTicketCounts({ db, courseId }: Store, span: Span): { opened: number; unclaimed: number } {
  return db
    .prepare(`SELECT count(*) AS opened, count(*) - count(claimed_at) AS unclaimed FROM ${TICKETS}`)
    .get({ ...span, courseId }) as { opened: number; unclaimed: number };
}

export interface Call {
  submissionId: number;
  openedAt: number;
}

/** The calls for a TA that nobody has claimed, oldest first. */
export function selectUnclaimed({ db, courseId }: Store, span: Span, limit: number): Call[] {
  return db
    .prepare<object, Call>(
      `SELECT submission_id AS submissionId, opened_at AS openedAt FROM ${TICKETS}
       AND claimed_at IS NULL ORDER BY opened_at LIMIT @limit`,
    )
    .all({ ...span, courseId, limit });
}

export interface MaskCount {
  mask: Mask | null;
  programs: number;
}

/** Of a problem's imported history and of what was sent in chat, together. */
export function selectMaskCounts({ db, courseId }: Store, problemId: number): MaskCount[] {
  return db
    .prepare<object, MaskCount>(
      `SELECT mask, count(*) AS programs FROM (
         SELECT mask FROM history WHERE problem_id IN (${PROBLEMS})
         UNION ALL
         SELECT mask FROM submissions CROSS JOIN masks ON submission_id = id WHERE problem_id IN (${PROBLEMS}))
       GROUP BY mask`,
    )
    .all({ courseId, problemId });
}
