import type { SourceFile } from '../../sandboxes/sandbox.js';
import { hashOf, InputError } from '../common/index.js';
import { buildIndex, INDEX_VERSION } from '../diagnosis/index.js';
import {
  type Attempt,
  grade,
  gradingHash,
  hasCurrentRules,
  idKey,
  JudgeError,
  type Mask,
  type Problem,
  passesAll,
  singleFile,
  withFilesOf,
} from '../problem/index.js';
import {
  hasIndex,
  replaceHistory,
  type Store,
  selectClosedIds,
  selectHistory,
  transaction,
  upsertIndex,
  upsertProblem,
} from '../store/index.js';
import { throwFaults } from './faults.js';
import {
  anonymised,
  type Choices,
  describeDoubt,
  doubtsOf,
  type Plan,
  type PlannedProblem,
  planImport,
  replacingClosed,
} from './plan.js';
import { sourceHash } from './prepare.js';
import type { CourseSource } from './read-course.js';
import { inheritRules, setAside } from './replacing.js';
import { createSandboxPool, type SandboxPool } from './sandbox-pool.js';
import { resettle, settle } from './settle.js';

export type Progress = (stage: string, done: number, total: number) => void;

export interface ImportedProblem {
  problem: Problem;
  change: 'added' | 'updated' | 'unchanged';
  attempts: number;
  /** Attempts that pass every test. */
  correct: number;
  /** Attempts that it had before, and has no longer. */
  lost: number;
  /** Attempts that it keeps, although its files no longer hold them. */
  absent: number;
  isClosed: boolean;
  /** The stored problems that gave up an id or an alias to it, and the id that each has now. */
  displaced: { was: Problem; now: string }[];
  /** Programs on which its validator failed. They are kept, but nothing is learned from them. */
  unjudged: number;
  /** Set if its tests or limits changed: how many of the programs that it had now pass them all, or no longer do. */
  regraded?: { nowCorrect: number; nowWrong: number };
}

export interface Imported {
  problems: ImportedProblem[];
  /** Students whose work was left out, because they have been erased. */
  forgotten: number;
  /** Why each problem that the import went on without was left out. */
  skipped: string[];
}

interface Work {
  store: Store;
  pool: SandboxPool;
  progress: Progress;
}

type Checked = PlannedProblem & { problem: Problem; sourceHash: string };
type Graded = Checked & { history: Attempt[]; contentHash: string; unjudged: number };

/** Starts the jobs together, and reports each as it ends. */
export function track<T, R>(
  { progress }: Pick<Work, 'progress'>,
  stage: string,
  jobs: T[],
  run: (job: T) => Promise<R>,
): Promise<R[]> {
  let done = 0;
  if (jobs.length > 0) progress(stage, done, jobs.length);
  return Promise.all(jobs.map((job) => run(job).finally(() => progress(stage, ++done, jobs.length))));
}

/** However unlike it looks, a problem whose reference passes the stored tests is the same one. */
async function settleDoubts({ store, pool }: Work, course: CourseSource, choices: Choices): Promise<Choices> {
  const doubts = doubtsOf(store, course, choices);
  const masks = await Promise.all(
    doubts.map(({ source, stored }) => maskOf(pool, stored.problem, source.reference, source.referenceFiles)),
  );
  const others = doubts.filter((_, index) => !passesAll(masks[index] ?? null));
  throwFaults('Nothing was imported:', others.filter(({ isClosed }) => !isClosed).map(describeDoubt));
  return replacingClosed(choices, others);
}

async function checkReferences(work: Work, planned: PlannedProblem[]): Promise<[Checked[], skipped: string[]]> {
  const [faults, skipped]: [string[], string[]] = [[], []];
  const checked = await track(work, 'Checking references', planned, async (target): Promise<Checked[]> => {
    if (!target.source) return [{ ...target, problem: target.before.problem, sourceHash: target.before.sourceHash }];
    const { source, before } = target;
    const hash = sourceHash(source);
    try {
      const problem =
        before?.sourceHash === hash
          ? resettle(source, before.problem)
          : await work.pool.use(source.language, (sandbox) => settle(sandbox, source, before?.problem));
      return [{ ...target, problem, sourceHash: hash }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      (source.optional ? skipped : faults).push(error.message);
      return [];
    }
  });
  if (checked.flat().length === 0) faults.push(...skipped);
  throwFaults(
    'Nothing was imported. Mend this in the course, or leave a problem out with --exclude ID:',
    faults.sort(),
  );
  return [checked.flat(), skipped.sort()];
}

/** The stored masks by program, if they still hold. */
function knownMasks(store: Store, checked: Checked): Map<string, Mask | null> {
  const { problem, before } = checked;
  if (!before || gradingHash(before.problem) !== gradingHash(problem)) return new Map();
  if (hasCurrentRules(checked) && !hasCurrentRules(before)) return new Map();
  return new Map(selectHistory(store, before.problemId).map(({ code, mask }) => [code, mask]));
}

/** Undefined if the problem's validator fails on what the program prints. */
export function maskOf(
  pool: SandboxPool,
  problem: Problem,
  code: string,
  others: readonly SourceFile[] = [],
): Promise<Mask | null | undefined> {
  return pool.use(problem.language, async (sandbox) => {
    try {
      return (await grade(sandbox, withFilesOf(problem, [...singleFile(code), ...others]), code)).mask;
    } catch (error) {
      if (error instanceof JudgeError) return undefined;
      throw error;
    }
  });
}

async function gradeHistory(work: Work, problems: Checked[]): Promise<Graded[]> {
  const batches = problems.map((checked) => ({ checked, masks: knownMasks(work.store, checked), unjudged: 0 }));
  const programs = batches.flatMap((batch) =>
    [...new Set(batch.checked.entries.map(({ code }) => code))]
      .filter((code) => !batch.masks.has(code))
      .map((code) => ({ batch, code })),
  );
  await track(work, 'Grading history', programs, async ({ batch, code }) => {
    const mask = await maskOf(work.pool, batch.checked.problem, code);
    if (mask === undefined) batch.unjudged++;
    else batch.masks.set(code, mask);
  });

  return batches.map(({ checked, masks, unjudged }) => {
    const history = checked.entries.map(({ code, student, order }) => ({
      code,
      mask: masks.get(code) ?? null,
      student,
      order,
    }));
    return { ...checked, history, contentHash: hashOf(checked.problem, history), unjudged };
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

function regradingOf(store: Store, { problem, before, history }: Graded): ImportedProblem['regraded'] {
  if (!before || gradingHash(before.problem) === gradingHash(problem)) return undefined;
  const wasCorrect = new Map(selectHistory(store, before.problemId).map(({ code, mask }) => [code, passesAll(mask)]));
  const turned = (correct: boolean) =>
    history.filter(({ code, mask }) => passesAll(mask) === correct && wasCorrect.get(code) === !correct).length;
  return { nowCorrect: turned(true), nowWrong: turned(false) };
}

/** Returns the problem's row. */
function write(store: Store, graded: Graded): number {
  const { history, entries, before } = graded;
  if (before?.contentHash === graded.contentHash && before.sourceHash === graded.sourceHash) return before.problemId;
  const problemId = upsertProblem(store, graded);
  const attempts = history.map((attempt, place) => ({ ...attempt, ...entries[place] }));
  replaceHistory(store, problemId, attempts);
  return problemId;
}

function save(store: Store, graded: Graded, index: string | undefined, incoming: Problem[]): ImportedProblem {
  const { problem, history, before, contentHash, lost, absent, unjudged } = graded;
  const regraded = regradingOf(store, graded);
  const displaced = graded.displaced.map((old) => ({
    was: old.problem,
    now: setAside(store, old.problemId, incoming),
  }));
  const problemId = write(store, graded);
  const replaced = graded.displaced.find((old) => idKey(old.problem.id) === idKey(problem.id));
  if (replaced) inheritRules(store, replaced.problemId, problemId);
  if (index !== undefined) upsertIndex(store, { problemId, contentHash, version: INDEX_VERSION }, index);
  return {
    problem,
    change: !before ? 'added' : before.contentHash === contentHash ? 'unchanged' : 'updated',
    attempts: history.length,
    correct: history.filter(({ mask }) => passesAll(mask)).length,
    lost,
    absent,
    isClosed: selectClosedIds(store).has(problemId),
    displaced,
    unjudged,
    regraded,
  };
}

function fingerprintOf({ problems }: Plan): string {
  return hashOf(problems.map(({ before, displaced, entries }) => hashOf(before?.contentHash, displaced, entries)));
}

/** All or nothing: the database is written once, after everything has been run. */
export async function importCourse(
  store: Store,
  read: CourseSource,
  progress: Progress = () => {},
  asked: Choices = {},
): Promise<Imported> {
  const course = anonymised(store, read);
  const work = { store, pool: createSandboxPool(), progress };
  try {
    const choices = await settleDoubts(work, course, asked);
    const plan = planImport(store, course, choices);
    const [checked, skipped] = await checkReferences(work, plan.problems);
    const graded = await gradeHistory(work, checked);
    const indexes = await buildIndexes(work, graded);
    return transaction(store, () => {
      // Saving a plan that is out of date would undo another import, or bring back a student who has just been erased.
      const current = planImport(store, course, choices);
      if (fingerprintOf(current) !== fingerprintOf(plan)) {
        throw new InputError(
          'Nothing was imported, because another command changed the course meanwhile. Run this again.',
        );
      }
      current.roster.record();
      const incoming = graded.flatMap(({ source, problem }) => (source ? problem : []));
      const problems = graded.map((problem) => save(store, problem, indexes.get(problem), incoming));
      return { problems, forgotten: current.roster.forgotten, skipped };
    });
  } finally {
    await work.pool.close();
  }
}
