import { z } from 'zod';
import { LEVELS, storedJson } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';
import type { Store } from './store.js';

/** Raised whenever the shape of `Diagnosis` changes. A submission with a diagnosis of another version is run again. */
const DIAGNOSIS_VERSION = 2;

const part = <Name extends keyof Diagnosis>() => z.custom<Diagnosis[Name]>((value) => typeof value === 'object');
const readDiagnosis = storedJson<Diagnosis>(
  'diagnosis',
  z.object({
    grade: part<'grade'>(),
    finding: part<'finding'>(),
    repair: part<'repair'>(),
    confidence: z.enum(LEVELS),
  }),
);

export interface StoredDiagnosis {
  submissionId: number;
  problemHash: string;
  /** Under which an identical program finds it, or null if none may. */
  cacheKey: string | null;
  diagnosis: Diagnosis;
}

export function upsertDiagnosis({ db }: Store, { diagnosis, ...keys }: StoredDiagnosis): void {
  db.prepare(
    `INSERT OR REPLACE INTO analyses (submission_id, version, problem_hash, cache_key, content)
     VALUES (@submissionId, @version, @problemHash, @cacheKey, @content)`,
  ).run({ ...keys, version: DIAGNOSIS_VERSION, content: JSON.stringify(diagnosis) });
}

export function selectOptionalCached({ db }: Store, cacheKey: string): Diagnosis | undefined {
  const content = db
    .prepare<[string, number], string>('SELECT content FROM analyses WHERE cache_key = ? AND version = ? LIMIT 1')
    .pluck()
    .get(cacheKey, DIAGNOSIS_VERSION);
  return content === undefined ? undefined : readDiagnosis(content);
}

/** Nothing if the problem has changed since, because a hint from it would no longer be a checked one. */
export function selectOptionalDiagnosis(
  { db }: Store,
  submissionId: number,
  problemHash: string,
): Diagnosis | undefined {
  const content = db
    .prepare<[number, number, string], string>(
      'SELECT content FROM analyses WHERE submission_id = ? AND version = ? AND problem_hash = ?',
    )
    .pluck()
    .get(submissionId, DIAGNOSIS_VERSION, problemHash);
  return content === undefined ? undefined : readDiagnosis(content);
}
