import type { Analysis } from '../repair/repair.js';
import type { Store } from './store.js';

/** Raised whenever the shape of `Analysis` changes. A submission with an analysis of another version is run again. */
const ANALYSIS_VERSION = 1;

export function insertAnalysis({ db }: Store, submissionId: number, problemHash: string, analysis: Analysis): void {
  db.prepare('INSERT INTO analyses (submission_id, version, problem_hash, content) VALUES (?, ?, ?, ?)').run(
    submissionId,
    ANALYSIS_VERSION,
    problemHash,
    JSON.stringify(analysis),
  );
}

/** Nothing if the problem has changed since, because a hint from it would no longer be a checked one. */
export function selectOptionalAnalysis({ db }: Store, submissionId: number, problemHash: string): Analysis | undefined {
  const content = db
    .prepare<[number, number, string], string>(
      'SELECT content FROM analyses WHERE submission_id = ? AND version = ? AND problem_hash = ?',
    )
    .pluck()
    .get(submissionId, ANALYSIS_VERSION, problemHash);
  return content === undefined ? undefined : (JSON.parse(content) as Analysis);
}
