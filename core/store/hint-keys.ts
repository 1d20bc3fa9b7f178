/** What each submission's hint points at, and so who has been shown a given change. */
import type { Level } from '../common/index.js';
import type { ChangeKey } from '../diagnosis/index.js';
import type { Store } from './store.js';

/** Test results point at nothing, except for a program that passes by luck: that is told its line at once. */
const POINTS = "kind IN ('new', 'again') AND (level != 'tests' OR outcome = 'passes')";
/** The key in `column` has every part of the parameter `key`. */
export const includesKey = (column: string): string =>
  `NOT EXISTS (SELECT 1 FROM json_each(@key) WHERE NOT instr(${column}, value))`;

export function upsertHintKey(
  { db }: Store,
  submissionId: number,
  key: ChangeKey | null,
  stepHash: string | null,
): void {
  db.prepare('DELETE FROM hint_keys WHERE submission_id = ?').run(submissionId);
  if (key) db.prepare('INSERT INTO hint_keys VALUES (?, ?, ?)').run(submissionId, JSON.stringify(key), stepHash);
}

export function selectOptionalHintKey({ db }: Store, submissionId: number): ChangeKey | undefined {
  const key = db
    .prepare<[number], string>('SELECT key FROM hint_keys WHERE submission_id = ?')
    .pluck()
    .get(submissionId);
  return key === undefined ? undefined : JSON.parse(key);
}

/** The ids of a submission's hints that point at its place or change. */
export function selectPointing({ db }: Store, submissionId: number): number[] {
  return db
    .prepare<[number], number>(
      `SELECT id FROM hints JOIN hint_keys USING (submission_id) LEFT JOIN masks USING (submission_id)
       WHERE submission_id = ? AND ${POINTS}`,
    )
    .pluck()
    .all(submissionId);
}

/** The id of a submission's latest hint, if any rung of its ladder points at something. */
export function selectOptionalLadderHint({ db }: Store, submissionId: number): number | undefined {
  return db
    .prepare<[number], number>(
      `SELECT id FROM hints JOIN hint_keys USING (submission_id)
       WHERE submission_id = ? AND kind IN ('new', 'again') ORDER BY id DESC LIMIT 1`,
    )
    .pluck()
    .get(submissionId);
}

export interface KeyedHint {
  id: number;
  /** Only a refusal can be without these three. */
  problemId: number | null;
  submissionId: number | null;
  level: Level | null;
  text: string;
  mistake: string | null;
  /** Null unless this hint points at a place or a change. */
  key: ChangeKey | null;
}

/** Nothing if it is another course's. */
export function selectOptionalKeyedHint({ db, courseId }: Store, hintId: number): KeyedHint | undefined {
  const row = db
    .prepare<[number, number], Omit<KeyedHint, 'key'> & { key: string | null }>(
      `SELECT id, problem_id AS problemId, submission_id AS submissionId, level, text, mistake,
         iif(${POINTS}, key, NULL) AS key
       FROM hints LEFT JOIN masks USING (submission_id) LEFT JOIN hint_keys USING (submission_id)
       WHERE id = ? AND course_id = ?`,
    )
    .get(hintId, courseId);
  return row && { ...row, key: row.key === null ? null : JSON.parse(row.key) };
}

/** A student who was shown a change, with the first hint of the highest rung that they got of it. */
export interface Recipient {
  studentId: number;
  student: string;
  displayName: string | null;
  submissionId: number;
  hintId: number;
  level: Level;
  deliveredAt: number;
  /** 1 if a later program of theirs passed every test. */
  solved: number;
}

const WITH_CHANGE = `SELECT submission_id, student_id, step_hash FROM submissions JOIN hint_keys ON submission_id = id
  WHERE problem_id = @problemId AND ${includesKey('hint_keys.key')}`;

/** The latest first. */
export function selectRecipients({ db }: Store, problemId: number, key: ChangeKey): Recipient[] {
  return db
    .prepare<object, Recipient>(
      `WITH theirs AS MATERIALIZED (${WITH_CHANGE}), shown AS (
         SELECT hints.*, row_number() OVER (PARTITION BY hints.student_id
           ORDER BY instr('tests location operation code', level) DESC, hints.id) AS rank
         FROM theirs CROSS JOIN hints USING (submission_id) LEFT JOIN masks USING (submission_id) WHERE ${POINTS})
       SELECT student_id AS studentId, name AS student, display_name AS displayName, submission_id AS submissionId,
         shown.id AS hintId, level, delivered_at AS deliveredAt,
         EXISTS (SELECT 1 FROM submissions later INDEXED BY submissions_by_student
           JOIN masks ON masks.submission_id = later.id
           WHERE later.student_id = shown.student_id AND later.problem_id = @problemId
             AND later.id > shown.submission_id AND outcome = 'passes') AS solved
       FROM shown JOIN students ON students.id = student_id WHERE rank = 1 ORDER BY shown.id DESC`,
    )
    .all({ problemId, key: JSON.stringify(key) });
}

/** Gives back the budget for code that showing this change used up. */
export function deleteRevealsOf({ db }: Store, problemId: number, key: ChangeKey): void {
  db.prepare(
    `DELETE FROM reveals WHERE problem_id = @problemId
     AND (student_id, step_hash) IN (SELECT student_id, step_hash FROM (${WITH_CHANGE}))`,
  ).run({ problemId, key: JSON.stringify(key) });
}
