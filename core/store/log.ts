/** The hint log as staff read it. A page costs the same however long the log is, and however far back the page. */

import type { Level } from '../common/index.js';
import type { Mask } from '../problem/index.js';
import type { LogKind } from './hints.js';
import type { Store } from './store.js';

export interface LogFilter {
  problemId?: number | undefined;
  studentId?: number | undefined;
  channel?: string | undefined;
  level?: Level | undefined;
  /** From `from` up to, and not including, `until`. */
  from?: number | undefined;
  until?: number | undefined;
  /** Also lists the test results sent ahead of an answer, which the answer repeats. */
  masks?: boolean | undefined;
}

export interface LogEntry {
  id: number;
  deliveredAt: number;
  studentId: number;
  /** The account's id, and the name that the platform gave, if any. */
  student: string;
  displayName: string | null;
  /** Only a refusal can be without a problem or a submission. */
  problemId: number | null;
  problem: string | null;
  submissionId: number | null;
  /** The program of a refusal that has no submission, if it could be read. */
  refusedCode: string | null;
  /** Null if the submission does not compile, or was never graded. */
  mask: Mask | null;
  channel: string;
  /** Null for a refusal. */
  level: Level | null;
  kind: LogKind;
  text: string;
  /** The student's words, if the reply answered some. */
  question: string | null;
  /** Null if the student did not say. */
  helpful: boolean | null;
}

/** The last entry of a page. The next page holds what is older. */
export type LogCursor = Pick<LogEntry, 'deliveredAt' | 'id'>;

export interface LogPage {
  /** Newest first. */
  entries: LogEntry[];
  /** Null on the last page. */
  next: LogCursor | null;
}

const CONDITIONS: Partial<Record<keyof LogFilter, string>> = {
  problemId: 'hints.problem_id = @problemId',
  studentId: 'hints.student_id = @studentId',
  channel: 'hints.channel = @channel',
  level: 'hints.level = @level',
  from: 'delivered_at >= @from',
};

/** Named, because with no statistics SQLite cannot tell that a student has fewer hints than a channel. */
function indexFor({ studentId, problemId, channel, level }: LogFilter): string {
  if (studentId !== undefined) return 'hints_by_student';
  const columns = Object.entries({ problem: problemId, channel, level }).filter(([, value]) => value !== undefined);
  return `hints_by_${columns.map(([name]) => name).join('_') || 'time'}`;
}

export function selectLog(store: Store, filter: LogFilter, limit: number, cursor?: LogCursor | null): LogPage {
  const conditions = Object.entries(CONDITIONS).flatMap(([name, condition]) =>
    filter[name as keyof LogFilter] === undefined ? [] : [condition],
  );
  if (!filter.masks) conditions.push("kind != 'mask'");
  // One upper bound, since an index is entered by only one.
  const until = filter.until ?? Number.MAX_SAFE_INTEGER;
  const before = cursor && cursor.deliveredAt < until ? cursor : { deliveredAt: until, id: 0 };

  const rows = store.db
    .prepare<object, Omit<LogEntry, 'helpful'> & { helpful: number | null }>(
      `SELECT hints.id, delivered_at AS deliveredAt, student_id AS studentId, students.name AS student,
         display_name AS displayName, problem_id AS problemId, listing ->> 'id' AS problem,
         submission_id AS submissionId, code AS refusedCode, mask, channel, level, kind, text, question, helpful
       FROM hints INDEXED BY ${indexFor(filter)}
         CROSS JOIN students ON students.id = student_id
         LEFT JOIN problems ON problems.id = problem_id
         LEFT JOIN masks USING (submission_id)
       WHERE ${['hints.course_id = @courseId', ...conditions].join(' AND ')}
         AND (delivered_at, hints.id) < (@beforeTime, @beforeId)
       ORDER BY delivered_at DESC, hints.id DESC LIMIT @limit`,
    )
    .all({
      ...filter,
      courseId: store.courseId,
      beforeTime: before.deliveredAt,
      beforeId: before.id,
      limit: limit + 1,
    });

  const entries = rows.slice(0, limit).map((row) => ({ ...row, helpful: row.helpful === null ? null : !!row.helpful }));
  const last = rows.length > limit ? entries.at(-1) : undefined;
  return { entries, next: last ? { deliveredAt: last.deliveredAt, id: last.id } : null };
}

/** Each channel that is in the log. It hops from one to the next in the index, and so reads one row of each. */
export function selectChannels({ db, courseId }: Store): string[] {
  return db
    .prepare<{ courseId: number }, string>(
      `WITH RECURSIVE found (channel) AS (
         SELECT min(channel) FROM hints WHERE course_id = @courseId
         UNION ALL
         SELECT (SELECT min(channel) FROM hints WHERE course_id = @courseId AND channel > found.channel)
         FROM found WHERE channel IS NOT NULL)
       SELECT channel FROM found WHERE channel IS NOT NULL`,
    )
    .pluck()
    .all({ courseId });
}

/** Whether the reply answered only words, with no rung. It is stored as a refusal, though nothing was turned away. */
export function isOnlyQuestion({ question, submissionId, refusedCode }: LogEntry): boolean {
  return question !== null && submissionId === null && refusedCode === null;
}
