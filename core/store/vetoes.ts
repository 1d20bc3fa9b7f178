/** The changes that staff have marked as wrong, and the corrections that they have sent. */
import type { ChangeKey } from '../diagnosis/index.js';
import type { Store } from './store.js';

export interface NewVeto {
  problemId: number;
  key: ChangeKey;
  mistake: string | null;
  /** Null once the hint has expired or been erased. */
  hintId: number | null;
  madeBy: string;
  madeAt: number;
}

export interface Veto extends NewVeto {
  id: number;
  /** The problem's id, as students type it. */
  problem: string;
  /** Both null while it is in force. */
  undoneBy: string | null;
  undoneAt: number | null;
}

function select({ db, courseId }: Store, rest: string, ...values: number[]): Veto[] {
  return db
    .prepare<number[], Omit<Veto, 'key'> & { key: string }>(
      `SELECT vetoes.id, problem_id AS problemId, listing ->> 'id' AS problem, vetoes.key, mistake, hint_id AS hintId,
         made_by AS madeBy, made_at AS madeAt, undone_by AS undoneBy, undone_at AS undoneAt
       FROM vetoes JOIN problems ON problems.id = problem_id WHERE course_id = ? ${rest}`,
    )
    .all(courseId, ...values)
    .map((row) => ({ ...row, key: JSON.parse(row.key) }));
}

/** Nothing if it is another course's. */
export function selectOptionalVeto(store: Store, id: number): Veto | undefined {
  return select(store, 'AND vetoes.id = ?', id)[0];
}

/** Those in force, and then those that were undone, each the latest first. */
export function selectVetoes(store: Store): Veto[] {
  return select(store, 'ORDER BY undone_at IS NOT NULL, made_at DESC, vetoes.id DESC');
}

export function selectVetoesInForce(store: Store, problemId: number): Veto[] {
  return select(store, 'AND problem_id = ? AND undone_at IS NULL ORDER BY vetoes.id', problemId);
}

/** As a search is given them. */
export function selectVetoedKeys(store: Store, problemId: number): ChangeKey[] {
  return selectVetoesInForce(store, problemId).map(({ key }) => key);
}

/** A veto that was undone and is made again keeps its number, and its record of corrections. */
export function upsertVeto({ db }: Store, { key, ...veto }: NewVeto): number {
  return db
    .prepare(
      `INSERT INTO vetoes (problem_id, key, mistake, hint_id, made_by, made_at)
       VALUES (@problemId, @key, @mistake, @hintId, @madeBy, @madeAt)
       ON CONFLICT DO UPDATE SET hint_id = @hintId, made_by = @madeBy, made_at = @madeAt, undone_by = NULL, undone_at = NULL
       RETURNING id`,
    )
    .pluck()
    .get({ ...veto, key: JSON.stringify(key) }) as number;
}

export function updateUndone({ db }: Store, id: number, by: string, at: number): void {
  db.prepare('UPDATE vetoes SET undone_by = ?, undone_at = ? WHERE id = ?').run(by, at, id);
}

export function insertCorrection({ db }: Store, vetoId: number, messageId: number): void {
  db.prepare('INSERT OR IGNORE INTO corrections (veto_id, message_id) VALUES (?, ?)').run(vetoId, messageId);
}

/** The ids of the staff's messages that correct a veto's hint. */
export function selectCorrections({ db }: Store, vetoId: number): number[] {
  return db.prepare<[number], number>('SELECT message_id FROM corrections WHERE veto_id = ?').pluck().all(vetoId);
}
