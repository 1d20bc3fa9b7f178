/** The searches that staff ask for. They share the students' workers, so only one runs at a time, whatever the course. */
import pLimit from 'p-limit';
import { InputError, type SearchOptions } from '../../common/index.js';
import { diagnosedFile, type Ladder, ladderOf } from '../../hints/index.js';
import type { Analyst } from '../../jobs/index.js';
import { type SubmittedFiles, singleFile } from '../../problem/index.js';
import {
  type CutShort,
  insertRehearsal,
  replaceCutShort,
  type Store,
  type StoredProblem,
  selectOptionalPast,
  selectProblem,
  selectUnrehearsed,
  transaction,
} from '../../store/index.js';
import { annotated } from '../../tutor/index.js';

/** Pasted programs in hand, and rehearsals under way. With more, a paste would wait for over a minute. */
const MAX_PASTES = 4;
const MAX_REHEARSALS = 4;

export interface Run {
  done: number;
  total: number;
  state: 'running' | 'stopping';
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
  /** A problem's rehearsal, while it is under way. */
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
  const runs = new Map<number, { run: Run; ended: Promise<void> }>();
  let pastes = 0;
  let closing = false;

  /** False if the rehearsal is not to go on. */
  async function runTrial(store: Store, stored: StoredProblem, position: number, run: Run): Promise<boolean> {
    const past = run.state === 'running' && selectOptionalPast(store, stored, position);
    if (!past) return false;
    const options = { ...search, without: past.student ?? undefined };
    const ladder = ladderOf(
      stored.problem,
      past.code,
      await analyst.diagnose(store, stored, singleFile(past.code), options),
    );
    return transaction(store, () => {
      // An import or an erasure may have come between.
      if (!selectOptionalPast(store, stored, position)) return false;
      insertRehearsal(store, stored.problemId, position, ladder);
      return true;
    });
  }

  async function runTrials(store: Store, stored: StoredProblem, positions: number[], run: Run): Promise<void> {
    const note = (cause: CutShort['cause']) =>
      replaceCutShort(
        store,
        stored.problemId,
        run.done < run.total ? { done: run.done, total: run.total, cause } : null,
      );
    try {
      for (const position of positions) {
        // This is what stays if the service is killed.
        note('restart');
        // Each joins the queue only when the last has ended, so a paste waits for one trial and not for all.
        if (!(await inTurn(runTrial, store, stored, position, run))) break;
        run.done++;
      }
      note(closing ? 'restart' : run.state === 'stopping' ? 'stopped' : 'changed');
    } catch (error) {
      const hasChanged = selectProblem(store, stored.problemId).contentHash !== stored.contentHash;
      if (!hasChanged) onFault(error);
      note(hasChanged ? 'changed' : 'fault');
    }
  }

  function stop(problemId: number): void {
    const run = runs.get(problemId)?.run;
    if (run) run.state = 'stopping';
  }

  return {
    async ladderFor(store, stored, files) {
      if (pastes >= MAX_PASTES) throw new InputError('Other programs from staff are waiting. Try again in a moment.');
      pastes++;
      const diagnosis = await inTurn(() => analyst.diagnose(store, stored, files, search)).finally(() => pastes--);
      const noted = annotated(store, stored, files, diagnosis);
      const { problem, code, diagnosis: named } = diagnosedFile(stored.problem, files, noted);
      return { ...ladderOf(problem, code, named), code, file: named.file };
    },
    rehearse(store, stored, count) {
      const { problemId } = stored;
      if (runs.has(problemId)) return;
      if (runs.size >= MAX_REHEARSALS) {
        throw new InputError(`${MAX_REHEARSALS} rehearsals are under way. Wait for one to end, or stop it.`);
      }
      const positions = selectUnrehearsed(store, problemId, count);
      const run: Run = { done: 0, total: positions.length, state: 'running' };
      const ended = runTrials(store, stored, positions, run)
        .catch(onFault)
        .finally(() => runs.delete(problemId));
      runs.set(problemId, { run, ended });
    },
    runOf: (problemId) => runs.get(problemId)?.run,
    stop,
    async close() {
      closing = true;
      for (const problemId of runs.keys()) stop(problemId);
      await Promise.all([inTurn(() => {}), ...[...runs.values()].map(({ ended }) => ended)]);
    },
  };
}
