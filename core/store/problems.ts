import { named } from '../hints/index.js';
import { idKey, type Listing, listingOf, type Problem, requireProblem } from '../problem/index.js';
import { selectSettings } from './settings.js';
import { parseListing, parseProblem } from './shapes.js';
import type { Store } from './store.js';

export interface StoredListing extends Listing {
  problemId: number;
}

export interface StoredProblem {
  problemId: number;
  problem: Problem;
  sourceHash: string;
  contentHash: string;
}

export function selectListings({ db, courseId }: Store): StoredListing[] {
  return db
    .prepare<[number], { id: number; listing: string }>(
      'SELECT id, listing FROM problems WHERE course_id = ? ORDER BY key',
    )
    .all(courseId)
    .map(({ id, listing }) => ({ ...parseListing(listing), problemId: id }));
}

/** Of the problems that `rung remove` has closed. They are still among the listings. */
export function selectClosedIds(store: Store): Set<number | null> {
  return new Set(named(selectSettings(store), 'closed').map(({ problemId }) => problemId));
}

export function selectProblem({ db }: Store, problemId: number): StoredProblem {
  const row = db
    .prepare<[number], { definition: string; sourceHash: string; contentHash: string }>(
      'SELECT definition, source_hash AS sourceHash, content_hash AS contentHash FROM problems WHERE id = ?',
    )
    .get(problemId);
  if (!row) throw new Error(`Problem ${problemId} is not in the database.`);
  const { definition, ...hashes } = row;
  return { problemId, problem: parseProblem(definition), ...hashes };
}

/** The problems that staff named, as they typed them; every problem if they named none. */
export function selectNamedProblems(store: Store, typed: readonly string[]): StoredProblem[] {
  const listings = selectListings(store);
  if (listings.length === 0) requireProblem(listings, '');
  const meant = typed.map((id) => requireProblem(listings, id));
  const chosen = listings.filter((listing) => meant.length === 0 || meant.includes(listing));
  return chosen.map(({ problemId }) => selectProblem(store, problemId));
}

/** A problem keeps its row, and so its conversations and caps, when it is imported again. */
export function upsertProblem({ db, courseId }: Store, stored: Omit<StoredProblem, 'problemId'>): number {
  const { problem, sourceHash, contentHash } = stored;
  return db
    .prepare(
      `INSERT INTO problems (course_id, key, listing, source_hash, content_hash, definition) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (course_id, key) DO UPDATE SET listing = excluded.listing, source_hash = excluded.source_hash,
         content_hash = excluded.content_hash, definition = excluded.definition
       RETURNING id`,
    )
    .pluck()
    .get(
      courseId,
      idKey(problem.id),
      JSON.stringify(listingOf(problem)),
      sourceHash,
      contentHash,
      JSON.stringify(problem),
    ) as number;
}

/** For a problem that differs from the stored one only in its id and aliases. */
export function updateNames({ db }: Store, problemId: number, problem: Problem): void {
  db.prepare('UPDATE problems SET key = ?, listing = ?, definition = ? WHERE id = ?').run(
    idKey(problem.id),
    JSON.stringify(listingOf(problem)),
    JSON.stringify(problem),
    problemId,
  );
}

/** Null unless it has an edit from the browser. Then it is a hash of the files that the edit was made on. */
export function selectEditedFrom({ db }: Store, problemId: number): string | null {
  return db.prepare('SELECT edited_from FROM problems WHERE id = ?').pluck().get(problemId) as string | null;
}

export function updateEditedFrom({ db }: Store, problemId: number, filesHash: string | null): void {
  db.prepare('UPDATE problems SET edited_from = ? WHERE id = ?').run(filesHash, problemId);
}
