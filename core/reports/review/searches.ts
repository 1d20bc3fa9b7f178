/** The searches that staff ask for. They share the students' workers, so only one runs at a time, whatever the course. */
import pLimit from 'p-limit';
import { InputError, type SearchOptions } from '../../common/index.js';
import { diagnosedFile, type Ladder, ladderOf } from '../../hints/index.js';
import type { Analyst } from '../../jobs/index.js';
import { type SubmittedFiles, singleFile } from '../../problem/index.js';
import {
  insertRehearsal,
  type Store,
  type StoredProblem,
  selectOptionalPast,
  selectUnrehearsed,
  transaction,
} from '../../store/index.js';

/** Pasted programs in hand, and rehearsals under way. With more, a paste would wait for over a minute. */
const MAX_PASTES = 4;
const MAX_REHEARSALS = 4;

export interface Run {
  done: number;
  total: number;
  state: 'running' | 'stopping' | 'failed';
}

export interface Searches {
  /** Nothing is logged or learned. */
  ladderFor(
    store: Store,
    stored: StoredProblem,
    files: SubmittedFiles,
  ): Promise<Ladder & { code: string; file: string | undefined }>;
  /** Starts on up to `count` more of a problem's wrong attempts, in the background. Each result is stored as it comes. */
  rehearse(store: Store, stored: StoredProblem, count: number): void;
  /** A problem's rehearsal, unless it has ended well. */
  runOf(problemId: number): Readonly<Run> | undefined;
  stop(problemId: number): void;
  close(): Promise<void>;
}

export interface SearchServices {
  analyst: Analyst;
  search: SearchOptions;
  onFault: (error: unknown) => void;
}

export function createSearches({ analyst, search, onFault }: SearchServices): Searches {
  const inTurn = pLimit(1);
  const runs = new Map<number, Run>();
  let pastes = 0;

  const underWay = () => [...runs].filter(([, { state }]) => state !== 'failed').map(([problemId]) => problemId);

  async function runTrial(store: Store, stored: StoredProblem, position: number, run: Run): Promise<void> {
    const past = run.state === 'running' && selectOptionalPast(store, stored, position);
    if (!past) return;
    const options = { ...search, without: past.student ?? undefined };
    const ladder = ladderOf(
      stored.problem,
      past.code,
      await analyst.diagnose(store, stored, singleFile(past.code), options),
    );
    transaction(store, () => {
      // An import or an erasure may have come between.
      if (selectOptionalPast(store, stored, position)) insertRehearsal(store, stored.problemId, position, ladder);
    });
    run.done++;
  }

  async function runTrials(store: Store, stored: StoredProblem, positions: number[]): Promise<void> {
    const run: Run = { done: 0, total: positions.length, state: 'running' };
    runs.set(stored.problemId, run);
    try {
      // Each joins the queue only when the last has ended, so a paste waits for one trial and not for all.
      for (const position of positions) await inTurn(runTrial, store, stored, position, run);
      runs.delete(stored.problemId);
    } catch (error) {
      run.state = 'failed';
      onFault(error);
    }
  }

  function stop(problemId: number): void {
    const run = runs.get(problemId);
    if (run?.state === 'running') run.state = 'stopping';
  }

  return {
    async ladderFor(store, stored, files) {
      if (pastes >= MAX_PASTES) throw new InputError('Other programs from staff are waiting. Try again in a moment.');
      pastes++;
      const diagnosis = await inTurn(() => analyst.diagnose(store, stored, files, search)).finally(() => pastes--);
      const { problem, code, diagnosis: named } = diagnosedFile(stored.problem, files, diagnosis);
      return { ...ladderOf(problem, code, named), code, file: named.file };
    },
    rehearse(store, stored, count) {
      if (underWay().includes(stored.problemId)) return;
      if (underWay().length >= MAX_REHEARSALS) {
        throw new InputError(`${MAX_REHEARSALS} rehearsals are under way. Wait for one to end, or stop it.`);
      }
      void runTrials(store, stored, selectUnrehearsed(store, stored.problemId, count));
    },
    runOf: (problemId) => runs.get(problemId),
    stop,
    async close() {
      for (const problemId of runs.keys()) stop(problemId);
      await inTurn(() => {});
    },
  };
}
