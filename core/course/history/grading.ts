/**
 * Grades pending history and puts it into use. Every step is stored as it ends, and only if what it was worked out from
 * is still there. So the work can stop anywhere, and an import or an erasure can come between any two steps.
 */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { isLocked, withLock } from '../../../models/lock.js';
import { sum } from '../../../sandboxes/collections.js';
import { hashOf } from '../../common/index.js';
import { buildIndex, INDEX_VERSION } from '../../diagnosis/index.js';
import { gradingHash, type Problem } from '../../problem/index.js';
import {
  courseFolder,
  discardIndex,
  hasIndex,
  replaceHistory,
  replacePending,
  type Store,
  selectHistory,
  selectPending,
  selectPendingIds,
  selectProblem,
  selectUngraded,
  transaction,
  updatePendingMasks,
  upsertIndex,
} from '../../store/index.js';
import type { SandboxPool } from '../sandbox-pool.js';
import { batchesOf, masksOf } from './masks.js';
import { isGraded, withoutSources } from './staging.js';

export type Progress = (stage: string, done: number, total: number) => void;

export interface Work {
  store: Store;
  pool: SandboxPool;
}

export interface Observer {
  progress: Progress;
  say(message: string): void;
}

/** Returns on how many of the programs the problem's validator failed. Nothing is learned from those. */
async function gradeBatch({ store, pool }: Work, problemId: number, problem: Problem, programs: string[]) {
  const masks = await pool.use(problem.language, (sandbox) => masksOf(sandbox, problem, programs));
  transaction(store, () => {
    if (gradingHash(selectProblem(store, problemId).problem) !== gradingHash(problem)) return;
    updatePendingMasks(store, problemId, new Map(programs.map((code, at) => [code, masks[at] ?? null])));
  });
  return masks.filter((mask) => mask === undefined).length;
}

/** What a problem is to be, once all its history is graded. */
function contentOf(store: Store, problemId: number) {
  const { problem, contentHash } = selectProblem(store, problemId);
  const pending = selectPending(store, problemId);
  if (pending.length === 0) return { problem, history: selectHistory(store, problemId), contentHash };
  if (!pending.every(isGraded)) return undefined;
  const history = withoutSources(pending);
  return { problem, history, contentHash: hashOf(problem, history), pending };
}

/** The history and its index come into use together, so no student waits for either. */
async function putIntoUse({ store, pool }: Work, problemId: number): Promise<void> {
  const content = transaction(store, () => contentOf(store, problemId));
  if (!content) return;
  const { problem, history, contentHash } = content;
  const key = { problemId, contentHash, version: INDEX_VERSION };
  const index = hasIndex(store, key)
    ? undefined
    : JSON.stringify(await pool.use(problem.language, (sandbox) => buildIndex(sandbox, problem, history)));
  transaction(store, () => {
    const current = contentOf(store, problemId);
    if (current?.contentHash !== contentHash) return;
    if (current.pending) {
      replaceHistory(store, problemId, current.pending);
      replacePending(store, problemId, []);
    }
    if (index === undefined) return;
    discardIndex(store, problemId, contentHash);
    upsertIndex(store, key, index);
  });
}

async function allOrFirstFault(jobs: Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(jobs)) if (result.status === 'rejected') throw result.reason;
}

interface Tracking {
  unjudged: Map<number, number>;
  onFault(problemId: number, error: unknown): void;
}

/** A problem at a time on each core, so that the first are in use long before the last. One that fails stops no other. */
async function finishProblems(work: Work, problemIds: number[], progress: Progress, { unjudged, onFault }: Tracking) {
  const jobs = problemIds.map((problemId) => ({ problemId, programs: selectUngraded(work.store, problemId) }));
  const total = sum(jobs.map(({ programs }) => programs.length));
  let [graded, indexed] = [0, 0];
  const showIndexes = () => graded === total && progress('Building indexes', indexed, jobs.length);

  async function finish({ problemId, programs }: (typeof jobs)[number]): Promise<void> {
    const { problem } = selectProblem(work.store, problemId);
    const grading = batchesOf(programs).map(async (batch) => {
      const failures = await gradeBatch(work, problemId, problem, batch);
      unjudged.set(problemId, (unjudged.get(problemId) ?? 0) + failures);
      graded += batch.length;
      progress('Grading history', graded, total);
      showIndexes();
    });
    await allOrFirstFault(grading);
    await putIntoUse(work, problemId);
    indexed++;
    showIndexes();
  }

  if (total > 0) progress('Grading history', 0, total);
  showIndexes();
  const limit = pLimit(availableParallelism());
  await allOrFirstFault(jobs.map((job) => limit(finish, job).catch((error) => onFault(job.problemId, error))));
}

/** A command holds both locks for all its work. The service holds the second for one step, if the first is free. */
const commandLock = (store: Store) => join(courseFolder(store), 'grading.lock');
const stepLock = (store: Store) => join(courseFolder(store), 'grading-step.lock');

/**
 * Grades all of the course's pending history, and builds any index that one of `problemIds` lacks. Returns, by problem,
 * the number of programs on which its validator failed. A fault is thrown only if it is in one of `problemIds`.
 */
export async function finishHistory(work: Work, { progress, say }: Observer, problemIds: readonly number[] = []) {
  const { store } = work;
  const unjudged = new Map<number, number>();
  const failed = new Set<number>();
  function onFault(problemId: number, error: unknown): void {
    if (problemIds.includes(problemId)) throw error;
    failed.add(problemId);
    say(`The history of ${selectProblem(store, problemId).problem.id} stays ungraded: ${(error as Error).message}`);
  }
  const lacksIndex = (id: number) => !hasIndex(store, { ...selectProblem(store, id), version: INDEX_VERSION });
  function unfinished(): number[] {
    const pending = selectPendingIds(store).filter((id) => !failed.has(id));
    return [...problemIds.filter((id) => !pending.includes(id) && lacksIndex(id)), ...pending];
  }
  async function finishAll(): Promise<void> {
    // Again, if another import or an erasure has come between.
    for (let ids = unfinished(); ids.length > 0; ids = unfinished())
      await finishProblems(work, ids, progress, { unjudged, onFault });
  }

  const onWait = () => say("Waiting for another command that is grading this course's history.");
  if (unfinished().length > 0) {
    await withLock(commandLock(store), onWait, () => withLock(stepLock(store), () => {}, finishAll));
  }
  return unjudged;
}

export function isTakenByCommand(store: Store): boolean {
  return isLocked(commandLock(store));
}

/** Grades one batch of a problem's history, or puts it into use. */
export function advanceHistory(work: Work, problemId: number): Promise<void> {
  const { store } = work;
  async function step(): Promise<void> {
    const { problem } = selectProblem(store, problemId);
    const [batch] = batchesOf(selectUngraded(store, problemId));
    await (batch ? gradeBatch(work, problemId, problem, batch) : putIntoUse(work, problemId));
  }
  return withLock(stepLock(store), () => {}, step);
}
