/** Searches each case as a student's request would be, and keeps the shortlists so that an interrupted run goes on. */
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { writeAtomically } from '../../../../models/files.js';
import { DEFAULT_SEARCH, hashOf, type SearchOptions } from '../../../common/index.js';
import type { Shortlist } from '../../../diagnosis/index.js';
import { type Analyst, createAnalyst, defaultThreads } from '../../../jobs/index.js';
import { singleFile } from '../../../problem/index.js';
import { type Store, type StoredProblem, selectNamedProblems } from '../../../store/index.js';
import type { Observer } from '../../history/grading.js';
import type { Case } from './cases.js';

/** No search starts after this, so that a course of slow programs is trained in half an hour too. */
const MAX_MINUTES = 10;

export interface Searched extends Case {
  shortlist: Shortlist;
}

/** Null for a program that passes or does not compile, as a planted slip may. */
async function shortlistOf(analyst: Analyst, store: Store, stored: StoredProblem, { code, without }: Case) {
  const options: SearchOptions = { ...DEFAULT_SEARCH, ranker: 'off', shortlist: true, without };
  return (await analyst.diagnose(store, stored, singleFile(code), options)).shortlist ?? null;
}

/** With `isTimed`, the cases that there is no time for are left out. */
export async function searchCases(
  store: Store,
  cases: readonly Case[],
  { folder, isTimed, observer }: { folder: string; isTimed: boolean; observer: Observer },
): Promise<Searched[]> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const problems = new Map(selectNamedProblems(store, []).map((stored) => [stored.problem.id, stored]));
  const analyst = createAnalyst({ threads: defaultThreads(), keepSpare: true, warn: observer.say });
  const [limit, deadline] = [pLimit(defaultThreads()), Date.now() + MAX_MINUTES * 60_000];
  let done = 0;

  async function search(each: Case): Promise<Searched[]> {
    const stored = problems.get(each.problem.id) as StoredProblem;
    const path = join(folder, `${hashOf(stored.contentHash, each.without, each.code)}.json`);
    if (!existsSync(path) && !(isTimed && Date.now() > deadline)) {
      // One program on which Rung fails must not cost the rest of the run.
      const shortlist = await shortlistOf(analyst, store, stored, each).catch((error: Error) =>
        observer.say(`A program for ${each.problem.id} could not be searched, and is left out: ${error.message}`),
      );
      if (shortlist !== undefined) writeAtomically(path, JSON.stringify(shortlist));
    }
    observer.progress('Searching mistakes', ++done, cases.length);
    const shortlist = existsSync(path) ? (JSON.parse(readFileSync(path, 'utf8')) as Shortlist | null) : null;
    return shortlist ? [{ ...each, shortlist }] : [];
  }

  try {
    return (await Promise.all(cases.map((each) => limit(search, each)))).flat();
  } finally {
    limit.clearQueue();
    await analyst.close();
  }
}
