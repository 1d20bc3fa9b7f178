import { z } from 'zod';
import { LEVELS, storedJson } from '../common/index.js';
import type { Analysis } from '../diagnosis/index.js';
import type { Store } from './store.js';

/** Raised whenever the shape of `Analysis` changes. A submission with an analysis of another version is run again. */
const ANALYSIS_VERSION = 2;

const part = <Name extends keyof Analysis>() => z.custom<Analysis[Name]>((value) => typeof value === 'object');
const readAnalysis = storedJson<Analysis>(
  'diagnosis',
  z.object({
    grade: part<'grade'>(),
    finding: part<'finding'>(),
    repair: part<'repair'>(),
    confidence: z.enum(LEVELS),
  }),
);

export interface StoredAnalysis {
  submissionId: number;
  problemHash: string;
  /** Under which an identical program finds it, or null if none may. */
  cacheKey: string | null;
  analysis: Analysis;
}

export function upsertAnalysis({ db }: Store, { analysis, ...keys }: StoredAnalysis): void {
  db.prepare(
    `INSERT OR REPLACE INTO analyses (submission_id, version, problem_hash, cache_key, content)
     VALUES (@submissionId, @version, @problemHash, @cacheKey, @content)`,
  ).run({ ...keys, version: ANALYSIS_VERSION, content: JSON.stringify(analysis) });
}

export function selectOptionalCached({ db }: Store, cacheKey: string): Analysis | undefined {
  const content = db
    .prepare<[string, number], string>('SELECT content FROM analyses WHERE cache_key = ? AND version = ? LIMIT 1')
    .pluck()
    .get(cacheKey, ANALYSIS_VERSION);
  return content === undefined ? undefined : readAnalysis(content);
}

/** Nothing if the problem has changed since, because a hint from it would no longer be a checked one. */
export function selectOptionalAnalysis({ db }: Store, submissionId: number, problemHash: string): Analysis | undefined {
  const content = db
    .prepare<[number, number, string], string>(
      'SELECT content FROM analyses WHERE submission_id = ? AND version = ? AND problem_hash = ?',
    )
    .pluck()
    .get(submissionId, ANALYSIS_VERSION, problemHash);
  return content === undefined ? undefined : readAnalysis(content);
}
