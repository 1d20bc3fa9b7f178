import type { Language } from '../../sandboxes/sandbox.js';
import { type ChangeKey, ChangeKeys } from '../diagnosis/index.js';
import type { Ladder, Outcome } from '../hints/index.js';
import type { Attempt } from '../problem/index.js';
import { GRAMMARS } from '../program/index.js';
import { includesKey } from './hint-keys.js';
import type { StoredProblem } from './problems.js';
import { parseLadder } from './shapes.js';
import type { Store } from './store.js';

const WRONG = "(mask IS NULL OR instr(mask, '0'))";
/** A fixed shuffle. History is in the order of the term or of the class list, and any first few should be a fair sample. */
const SHUFFLED = '(position + 1) * 2654435761 % 4294967296';

/** The wrong attempts of a problem's history. */
export function countWrong({ db }: Store, problemId: number): number {
  return db.prepare(`SELECT count(*) FROM history WHERE problem_id = ? AND ${WRONG}`).pluck().get(problemId) as number;
}

/** The positions in history of the wrong attempts that are next to be rehearsed. */
export function selectUnrehearsed({ db }: Store, problemId: number, limit: number): number[] {
  return db
    .prepare<object, number>(
      `SELECT position FROM history WHERE problem_id = @problemId AND ${WRONG}
         AND position NOT IN (SELECT position FROM rehearsals WHERE problem_id = @problemId)
       ORDER BY ${SHUFFLED} LIMIT @limit`,
    )
    .pluck()
    .all({ problemId, limit });
}

type Past = Pick<Attempt, 'code' | 'student'>;

/** Nothing if the problem or its history has changed since `stored` was read. */
export function selectOptionalPast({ db }: Store, stored: StoredProblem, position: number): Past | undefined {
  return db
    .prepare<[number, string, number], Past>(
      `SELECT code, student FROM history JOIN problems ON id = problem_id
       WHERE id = ? AND content_hash = ? AND position = ?`,
    )
    .get(stored.problemId, stored.contentHash, position);
}

function keyOfFix({ db }: Store, problemId: number, position: number, fix: string): string {
  const { code, language } = db
    .prepare(
      `SELECT code, listing ->> 'language' AS language FROM history JOIN problems ON id = problem_id
       WHERE id = ? AND position = ?`,
    )
    .get(problemId, position) as { code: string; language: Language };
  return JSON.stringify(new ChangeKeys(GRAMMARS[language], code).ofChange(fix));
}

export function insertRehearsal(store: Store, problemId: number, position: number, ladder: Ladder): void {
  const { outcome, seconds, fix } = ladder;
  const fixKey = fix === null ? null : keyOfFix(store, problemId, position, fix);
  store.db
    .prepare(
      `INSERT OR REPLACE INTO rehearsals (problem_id, position, outcome, seconds, ladder, fix_key, under_veto)
       VALUES (@problemId, @position, @outcome, @seconds, @ladder, @fixKey,
         EXISTS (SELECT 1 FROM vetoes WHERE problem_id = @problemId AND undone_at IS NULL))`,
    )
    .run({ problemId, position, outcome, seconds, ladder: JSON.stringify(ladder), fixKey });
}

/** Those whose fix has this change, and those with a hint whose change is not recorded. They can be run again. */
export function deleteRehearsalsWith({ db }: Store, problemId: number, key: ChangeKey): void {
  db.prepare(
    `DELETE FROM rehearsals WHERE problem_id = @problemId AND outcome IN ('fix', 'step', 'place')
     AND (fix_key IS NULL OR ${includesKey('fix_key')})`,
  ).run({ problemId, key: JSON.stringify(key) });
}

/** Those that a veto may have kept from their best hint. */
export function deleteRehearsalsUnderVeto({ db }: Store, problemId: number): void {
  db.prepare('DELETE FROM rehearsals WHERE problem_id = ? AND under_veto').run(problemId);
}

export function deleteRehearsals({ db }: Store, problemId: number): void {
  db.prepare('DELETE FROM rehearsals WHERE problem_id = ?').run(problemId);
}

/** Quickest first. */
export function selectOutcomes({ db }: Store, problemId: number): Pick<Ladder, 'outcome' | 'seconds'>[] {
  return db
    .prepare<[number], Ladder>('SELECT outcome, seconds FROM rehearsals WHERE problem_id = ? ORDER BY seconds')
    .all(problemId);
}

export interface Rehearsed extends Past {
  position: number;
  ladder: Ladder;
}

/** In the order in which they were run. */
export function selectRehearsed(
  { db }: Store,
  wanted: { problemId: number; outcome: Outcome | null; limit: number; offset: number },
): Rehearsed[] {
  return db
    .prepare<object, Omit<Rehearsed, 'ladder'> & { ladder: string }>(
      `SELECT position, code, student, ladder FROM rehearsals JOIN history USING (problem_id, position)
       WHERE problem_id = @problemId AND position IN (
         SELECT position FROM rehearsals WHERE problem_id = @problemId AND outcome = coalesce(@outcome, outcome)
         ORDER BY ${SHUFFLED} LIMIT @limit OFFSET @offset)
       ORDER BY ${SHUFFLED}`,
    )
    .all(wanted)
    .map((row) => ({ ...row, ladder: parseLadder(row.ladder) }));
}

/** How far a rehearsal got, and why it went no further. */
export interface CutShort {
  done: number;
  total: number;
  cause: 'restart' | 'stopped' | 'changed' | 'fault';
}

/** Null is for one that ran to its end, or was cleared. */
export function replaceCutShort({ db }: Store, problemId: number, state: CutShort | null): void {
  const sql = state
    ? 'INSERT OR REPLACE INTO unfinished_rehearsals VALUES (@problemId, @done, @total, @cause)'
    : 'DELETE FROM unfinished_rehearsals WHERE problem_id = @problemId';
  db.prepare(sql).run({ problemId, ...state });
}

export function selectOptionalCutShort({ db }: Store, problemId: number): CutShort | undefined {
  return db
    .prepare<[number], CutShort>('SELECT done, total, cause FROM unfinished_rehearsals WHERE problem_id = ?')
    .get(problemId);
}
