import { hashOf, InputError } from '../common/index.js';
import { gradingHash, idKey, type Mask, type Problem, passesAll, sample } from '../problem/index.js';
import {
  type Store,
  type StoredProblem,
  selectClosedIds,
  selectHistory,
  selectPendingIds,
  selectProblem,
  transaction,
} from '../store/index.js';
import { describeClash, recordOrigin } from './browser-edits.js';
import { throwFaults } from './faults.js';
import { finishHistory, type Observer, type Progress } from './history/grading.js';
import { maskOf, masksOf } from './history/masks.js';
import { masksHold, stage } from './history/staging.js';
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
import { differencesBetween } from './publishing/differences.js';
import type { CourseSource } from './read-course.js';
import { inheritRules, setAside } from './replacing.js';
import { createSandboxPool, type SandboxPool } from './sandbox-pool.js';
import { resettle, settle } from './settle.js';
import { networksOf, retiringNetworks, type Served } from './training/train.js';

/** Enough correct programs to vote on extra tests and to serve as peers, and a moment's work. */
const REGRADED_AT_ONCE = 24;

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
  /** It was edited in the browser and its files have not changed, so it stays as it was edited. */
  keepsEdit: boolean;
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

/** A problem that students can now ask about, while its history may be yet to be graded. */
export type OpenedProblem = Omit<ImportedProblem, 'change' | 'correct' | 'unjudged' | 'regraded'> & {
  problemId: number;
  /** Whether some of its history is yet to be graded. */
  isPending: boolean;
};

export interface ImportObserver extends Observer {
  /** Called within the import's one transaction. What it writes is stored with the rest, and if it throws nothing is. */
  onStore?(problems: OpenedProblem[], store: Store): void;
  /** Called once the import is stored. It can no longer fail for its input's sake, and if it is stopped it can be resumed. */
  onOpen?(problems: OpenedProblem[]): void | Promise<void>;
}

interface Work {
  store: Store;
  pool: SandboxPool;
  progress: Progress;
}

type Checked = PlannedProblem & { problem: Problem; sourceHash: string; masks: Map<string, Mask | null> };
/** With what is needed to say, at the end, what has changed. */
type Opened = OpenedProblem & { formerHash: string | undefined; wasCorrect: Map<string, boolean> | undefined };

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
    doubts.map(({ source, stored }) =>
      pool.use(stored.problem.language, (sandbox) =>
        maskOf(sandbox, stored.problem, source.reference, source.referenceFiles),
      ),
    ),
  );
  const others = doubts.filter((_, index) => !passesAll(masks[index] ?? null));
  throwFaults('Nothing was imported:', others.filter(({ isClosed }) => !isClosed).map(describeDoubt));
  return replacingClosed(choices, others);
}

/**
 * Grades a few past programs before the problem opens. Where new tests void the old masks, these are some that were
 * correct, so that hints still have peers to draw on. Where there is no reference, one program tries the flags and libraries.
 */
async function firstMasks({ store, pool }: Work, target: Omit<Checked, 'masks'>): Promise<Checked['masks']> {
  const { problem, before, entries } = target;
  if (masksHold(target)) return new Map();
  const staying = new Set(entries.map(({ code }) => code));
  const former = before ? selectHistory(store, before.problemId) : [];
  const correct = new Set(former.flatMap(({ code, mask }) => (passesAll(mask) && staying.has(code) ? code : [])));
  const trial = problem.reference === '' ? [...staying].slice(0, 1) : [];
  const programs = correct.size > 0 ? sample([...correct], REGRADED_AT_ONCE) : trial;
  if (programs.length === 0) return new Map();
  const masks = await pool.use(problem.language, (sandbox) => masksOf(sandbox, problem, programs));
  return new Map(programs.flatMap((code, at) => (masks[at] === undefined ? [] : [[code, masks[at]] as const])));
}

/** One program is run, so that history is not taken in where a library is missing or the flags are wrong. */
async function checkStored(
  { pool }: Work,
  target: PlannedProblem,
  { problem, sourceHash }: StoredProblem,
): Promise<Checked> {
  const trial = target.gained > 0 ? target.entries.at(-1) : undefined;
  if (trial) await pool.use(problem.language, (sandbox) => maskOf(sandbox, problem, trial.code));
  return { ...target, problem, sourceHash, masks: new Map() };
}

async function checkReferences(work: Work, planned: PlannedProblem[]): Promise<[Checked[], skipped: string[]]> {
  const [faults, skipped]: [string[], string[]] = [[], []];
  const checked = await track(work, 'Checking references', planned, async (target): Promise<Checked[]> => {
    try {
      if (!target.source) return [await checkStored(work, target, target.before)];
      const { source, before } = target;
      const hash = sourceHash(source);
      const problem =
        before?.sourceHash === hash
          ? resettle(source, before.problem)
          : await work.pool.use(source.language, (sandbox) => settle(sandbox, source, before?.problem));
      const settled = { ...target, problem, sourceHash: hash };
      return [{ ...settled, masks: await firstMasks(work, settled) }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      (target.source?.optional ? skipped : faults).push(error.message);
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

/** Files that hold the edit itself, as a download does, undo nothing. */
function refuseUndoingEdits(checked: Checked[]): void {
  const clashing = checked.filter(
    ({ browserEdit, before, problem }) =>
      browserEdit === 'overwritten' && before && differencesBetween(before.problem, problem).length > 0,
  );
  throwFaults(
    'Nothing was imported:',
    clashing.map(({ problem }) => describeClash(problem.id)),
  );
}

function open(store: Store, checked: Checked, incoming: Problem[], format: string): Opened {
  const { problem, entries, lost, absent } = checked;
  // Its pending history may have come into use since the plan was made.
  const before = checked.before && selectProblem(store, checked.before.problemId);
  const isRegraded = before && gradingHash(before.problem) !== gradingHash(problem);
  const wasCorrect = isRegraded
    ? new Map(selectHistory(store, before.problemId).map(({ code, mask }) => [code, passesAll(mask)]))
    : undefined;
  const displaced = checked.displaced.map((old) => ({
    was: old.problem,
    now: setAside(store, old.problemId, incoming),
  }));
  const problemId = stage(store, { ...checked, before });
  if (checked.source) recordOrigin(store, problemId, format, before);
  const replaced = checked.displaced.find((old) => idKey(old.problem.id) === idKey(problem.id));
  if (replaced) inheritRules(store, replaced.problemId, problemId);
  return {
    problemId,
    problem,
    attempts: entries.length,
    lost,
    absent,
    isClosed: selectClosedIds(store).has(problemId),
    keepsEdit: checked.browserEdit === 'kept',
    isPending: selectPendingIds(store).includes(problemId),
    displaced,
    formerHash: before?.contentHash,
    wasCorrect,
  };
}

function summarise(store: Store, opened: Opened, unjudged: number): ImportedProblem {
  const { problemId, isPending: _, formerHash, wasCorrect, ...facts } = opened;
  const history = selectHistory(store, problemId);
  const turned = (correct: boolean) =>
    history.filter(({ code, mask }) => passesAll(mask) === correct && wasCorrect?.get(code) === !correct).length;
  const isSame = formerHash === selectProblem(store, problemId).contentHash;
  return {
    ...facts,
    change: formerHash === undefined ? 'added' : isSame ? 'unchanged' : 'updated',
    attempts: history.length,
    correct: history.filter(({ mask }) => passesAll(mask)).length,
    unjudged,
    regraded: wasCorrect && { nowCorrect: turned(true), nowWrong: turned(false) },
  };
}

/** Grading changes none of this, so it may go on in another process meanwhile. */
function fingerprintOf({ problems }: Plan): string {
  return hashOf(
    problems.map(({ before, displaced, entries }) =>
      hashOf(
        before?.problem,
        before?.sourceHash,
        displaced.map(({ problem }) => problem),
        entries,
      ),
    ),
  );
}

/** A model holds what it was trained on, so it goes with any of that. Nor may it serve another problem under that id. */
function losingModels({ problem, lost, displaced }: OpenedProblem): Problem[] {
  return [...(lost > 0 ? [problem] : []), ...displaced.flatMap(({ was, now }) => (was.id === now ? [] : was))];
}

/** All or nothing: the database is written once, after everything that the input can make fail. */
async function openCourse(work: Work, read: CourseSource, asked: Choices, observer: ImportObserver) {
  const { store } = work;
  const course = anonymised(store, read);
  const choices = await settleDoubts(work, course, asked);
  const plan = planImport(store, course, choices);
  const [checked, skipped] = await checkReferences(work, plan.problems);
  if (!choices.overwritesEdits) refuseUndoingEdits(checked);

  function save(retire?: (networks: readonly Served[]) => void) {
    // Saving a plan that is out of date would undo another import, or bring back a student who has just been erased.
    const current = planImport(store, course, choices);
    if (fingerprintOf(current) !== fingerprintOf(plan)) {
      throw new InputError(
        'Nothing was imported, because another command changed the course meanwhile. Run this again.',
      );
    }
    current.roster.record();
    const incoming = checked.flatMap(({ source, problem }) => (source ? problem : []));
    const opened = checked.map((problem) => open(store, problem, incoming, course.format));
    observer.onStore?.(opened, store);
    const diminished = opened.flatMap(losingModels);
    if (diminished.length > 0) retire?.(networksOf(diminished));
    return { opened, forgotten: current.roster.forgotten, skipped };
  }

  // Training is waited for first: once the history has gone, nothing says which models to retire.
  const mayLoseModels = checked.some(({ lost, displaced }) => lost > 0 || displaced.length > 0);
  if (!mayLoseModels) return transaction(store, () => save());
  return retiringNetworks(store, observer.say, (retire) => transaction(store, () => save(retire)));
}

/** Opens the problems, and then grades the course's history behind them. */
export async function importCourse(
  store: Store,
  read: CourseSource,
  observer: ImportObserver = { progress() {}, say() {} },
  asked: Choices = {},
): Promise<Imported> {
  const work = { store, pool: createSandboxPool(), progress: observer.progress };
  try {
    const { opened, ...rest } = await openCourse(work, read, asked, observer);
    await observer.onOpen?.(opened);
    const ids = opened.map(({ problemId }) => problemId);
    const unjudged = await finishHistory(work, observer, ids);
    return { ...rest, problems: opened.map((each) => summarise(store, each, unjudged.get(each.problemId) ?? 0)) };
  } finally {
    await work.pool.close();
  }
}
