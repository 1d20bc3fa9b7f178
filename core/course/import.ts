import { grade } from '../grading/grade.js';
import { passesAll } from '../grading/mask.js';
import { hashOf } from '../hash.js';
import { InputError } from '../input-error.js';
import { buildIndex, INDEX_VERSION } from '../repair/repair-index.js';
import { replaceHistory, selectHistory } from '../store/history.js';
import { type StoredProblem, selectListings, selectProblem, upsertProblem } from '../store/problems.js';
import { hasIndex, upsertIndex } from '../store/repair-indexes.js';
import { type Store, transaction } from '../store/store.js';
import { throwFaults } from './faults.js';
import { gradingHash } from './hashes.js';
import { idClashes, idKey } from './ids.js';
import { assemble, prepare, sourceHash } from './prepare.js';
import type { Attempt, Mask, Problem } from './problem.js';
import type { CourseSource } from './read-course.js';
import type { ProblemSource } from './read-problem.js';
import type { HistoryRow } from './rows.js';
import { createSandboxPool, type SandboxPool } from './sandbox-pool.js';

export type Progress = (stage: string, done: number, total: number) => void;

export interface ImportedProblem {
  problem: Problem;
  change: 'added' | 'updated' | 'unchanged';
  attempts: number;
  /** Attempts that pass every test. */
  correct: number;
}

interface Work {
  store: Store;
  pool: SandboxPool;
  progress: Progress;
}

interface Checked {
  problem: Problem;
  sourceHash: string;
  before: StoredProblem | undefined;
}

interface Graded extends Checked {
  history: Attempt[];
  contentHash: string;
}

/** Starts the jobs together, and reports each as it ends. */
function track<T, R>({ progress }: Work, stage: string, jobs: T[], run: (job: T) => Promise<R>): Promise<R[]> {
  let done = 0;
  if (jobs.length > 0) progress(stage, done, jobs.length);
  return Promise.all(jobs.map((job) => run(job).finally(() => progress(stage, ++done, jobs.length))));
}

async function checkReferences(work: Work, sources: ProblemSource[]): Promise<Checked[]> {
  const listings = selectListings(work.store);
  const keys = new Set(sources.map(({ id }) => idKey(id)));
  const staying = listings.filter(({ id }) => !keys.has(idKey(id)));
  throwFaults('Nothing was imported, because of problems imported earlier:', idClashes([...staying, ...sources]));

  const faults: string[] = [];
  const checked = await track(work, 'Checking references', sources, async (source) => {
    const listing = listings.find(({ id }) => idKey(id) === idKey(source.id));
    const before = listing && selectProblem(work.store, listing.problemId);
    const hash = sourceHash(source);
    try {
      const prepared =
        before?.sourceHash === hash
          ? before.problem
          : await work.pool.use(source.language, (sandbox) => prepare(sandbox, source));
      return [{ problem: assemble(source, prepared), sourceHash: hash, before }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
      return [];
    }
  });
  throwFaults('Nothing was imported. Mend this in the course:', faults.sort());
  return checked.flat();
}

/** The stored masks by program, if they still hold. */
function knownMasks(store: Store, { problem, before }: Checked): Map<string, Mask | null> {
  if (!before || gradingHash(before.problem) !== gradingHash(problem)) return new Map();
  return new Map(selectHistory(store, before.problemId).map(({ code, mask }) => [code, mask]));
}

async function gradeHistory(work: Work, problems: Checked[], allRows: HistoryRow[]): Promise<Graded[]> {
  const batches = problems.map((checked) => ({
    checked,
    rows: allRows.filter((row) => row.problem === checked.problem.id),
    masks: knownMasks(work.store, checked),
  }));
  const programs = batches.flatMap(({ checked: { problem }, rows, masks }) =>
    [...new Set(rows.map(({ code }) => code))]
      .filter((code) => !masks.has(code))
      .map((code) => ({ problem, masks, code })),
  );
  await track(work, 'Grading history', programs, async ({ problem, masks, code }) => {
    masks.set(code, (await work.pool.use(problem.language, (sandbox) => grade(sandbox, problem, code))).mask);
  });

  return batches.map(({ checked, rows, masks }) => {
    const history = rows.map(({ code, student, order }) => ({ code, mask: masks.get(code) ?? null, student, order }));
    return { ...checked, history, contentHash: hashOf(checked.problem, history) };
  });
}

/** The index, as JSON, of each problem whose stored one is missing or out of date. */
async function buildIndexes(work: Work, problems: Graded[]): Promise<Map<Graded, string>> {
  const stale = problems.filter(
    ({ before, contentHash }) =>
      !before || !hasIndex(work.store, { problemId: before.problemId, contentHash, version: INDEX_VERSION }),
  );
  const built = await track(work, 'Building indexes', stale, async (graded) => {
    const { problem, history } = graded;
    const index = await work.pool.use(problem.language, (sandbox) => buildIndex(sandbox, problem, history));
    return [graded, JSON.stringify(index)] as const;
  });
  return new Map(built);
}

function save(store: Store, graded: Graded, index: string | undefined): ImportedProblem {
  const { problem, history, before, contentHash } = graded;
  const unchanged = before?.contentHash === contentHash && before.sourceHash === graded.sourceHash;
  const problemId = unchanged ? before.problemId : upsertProblem(store, graded);
  if (!unchanged) replaceHistory(store, problemId, history);
  if (index !== undefined) upsertIndex(store, { problemId, contentHash, version: INDEX_VERSION }, index);
  return {
    problem,
    change: unchanged ? 'unchanged' : before ? 'updated' : 'added',
    attempts: history.length,
    correct: history.filter(({ mask }) => passesAll(mask)).length,
  };
}

/** All or nothing: the database is written once, after everything has been run. */
export async function importCourse(
  store: Store,
  course: CourseSource,
  progress: Progress = () => {},
): Promise<ImportedProblem[]> {
  const work = { store, pool: createSandboxPool(), progress };
  try {
    const checked = await checkReferences(work, course.problems);
    const graded = await gradeHistory(work, checked, course.history);
    const indexes = await buildIndexes(work, graded);
    return transaction(store, () => graded.map((problem) => save(store, problem, indexes.get(problem))));
  } finally {
    await work.pool.close();
  }
}
