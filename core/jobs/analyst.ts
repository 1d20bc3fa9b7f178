import { isDeepStrictEqual } from 'node:util';
import { findDamage } from '../../models/doctor.js';
import type { SearchOptions } from '../common/index.js';
import { allCauses, type Diagnosis, mayPassByLuck, undiagnosed, Vetoes } from '../diagnosis/index.js';
import { diagnosedFile } from '../hints/index.js';
import { hintingHash, passesAll, type SubmittedFiles } from '../problem/index.js';
import { GRAMMARS } from '../program/index.js';
import {
  hasIndex,
  modelsFolder,
  type Store,
  type StoredProblem,
  selectListings,
  selectProblem,
  selectVetoedKeys,
} from '../store/index.js';
import { createIndexer, indexKeyOf } from './indexes.js';
import { openLocalMachine } from './local.js';
import type { Graded } from './machine.js';
import { GivenUp, type Watch, waitFor } from './patience.js';
import type { Fleet } from './remote/fleet.js';
import { createScheduler, type Load } from './scheduler.js';
import { ContentReplaced, createSearches, type SearchRequest } from './searches.js';

/** Most masks take under a second. One that takes this long belongs to a slow program, and others go past it. */
const GRADING_HOLD_SECONDS = 3;
/** One job can fail for a reason of its own. This many in a row point to the host. */
const UNHEALTHY_FAULTS = 3;

export interface Health {
  /** False when jobs keep failing, and after `close`. Neither Redis nor a worker is needed for it to be true. */
  ok: boolean;
  faultsInARow: number;
  redis: 'off' | 'up' | 'down';
  /** The `rung worker` processes that are being given jobs. */
  workers: number;
  /** What an operator should know, a sentence each. */
  warnings: string[];
}

/** Joins the database to the threads and workers, which have no access to it. */
export interface Analyst {
  /**
   * Always runs the program: there is no cache of answers here. `seconds` includes any wait for the sandbox, and none
   * in a queue. Load never shortens the search. Without `watch` it is never given up either, and students go first.
   * The problem's vetoes always hold.
   */
  diagnose(
    store: Store,
    problem: StoredProblem,
    files: SubmittedFiles,
    options: SearchOptions,
    watch?: Watch,
  ): Promise<Diagnosis>;
  /** Readies a course for students: starts its sandboxes, and builds missing indexes behind their work. Never rejects. */
  warm(store: Store): Promise<void>;
  /** Jobs on all machines. */
  load(): Load;
  health(): Health;
  /** Jobs that are still in hand fail. */
  close(): Promise<void>;
}

export interface AnalystOptions {
  /** Searches at once on this machine. */
  threads: number;
  /** Off for a command that answers one request and ends. */
  keepSpare: boolean;
  /** Told of what Rung goes on without: a model that cannot be used, Redis, a worker of another version. */
  warn: (message: string) => void;
  /** Where `rung worker` processes on other machines are found. */
  redisUrl?: string | undefined;
}

export function createAnalyst({ threads, keepSpare, warn, redisUrl }: AnalystOptions): Analyst {
  // Read before any thread starts, so that each gets a copy and need not read it again.
  allCauses();
  const home = openLocalMachine(threads, { keepSpare });
  let fleet: Fleet | undefined;
  const scheduler = createScheduler(home, () => fleet?.machines() ?? []);
  const ensureIndex = createIndexer(scheduler, home);
  const submitSearch = createSearches(scheduler, onModelFault);
  const warned = new Set<string>();
  const inspections = new Map<string, Promise<void>>();
  let closed = false;

  // BullMQ and its client are slow to load, and most installations never need them.
  async function joinFleet(url: string): Promise<void> {
    const { openFleet } = await import('./remote/fleet.js');
    if (!closed) fleet = openFleet({ url, warn, onChange: scheduler.dispatch });
  }

  if (redisUrl) joinFleet(redisUrl).catch((error: Error) => warn(`Workers cannot be used: ${error.message}`));

  function onModelFault(message: string): void {
    if (!warned.has(message)) warn(`${message} Until then, hints are found without it.`);
    warned.add(message);
  }

  /** Most searches end before they load a model, so damage would otherwise go unseen for a long time. */
  function inspect(store: Store): void {
    const folder = modelsFolder(store);
    if (inspections.has(folder)) return;
    const report = (faults: string[]) => faults.forEach(onModelFault);
    inspections.set(folder, findDamage(folder).then(report));
  }

  function grade({ stored: { problem }, files, forStudent }: SearchRequest, watch?: Watch): Promise<Graded> {
    const ticket = scheduler.submit({
      kind: 'grade',
      language: problem.language,
      forStudent,
      holdSeconds: GRADING_HOLD_SECONDS,
      run: (machine) => machine.grade({ problem, files }),
    });
    return waitFor(ticket, watch);
  }

  async function search(request: SearchRequest, watch?: Watch): Promise<Diagnosis> {
    const { store, stored, forStudent, since } = request;
    try {
      // An index is of use to others, so it is never withdrawn.
      const indexing = { result: ensureIndex(store, stored, forStudent), isWaiting: () => true, withdraw() {} };
      await waitFor(indexing, watch, since);
      return await waitFor(submitSearch(request), watch, since);
    } catch (error) {
      if (!(error instanceof GivenUp)) throw error;
      const graded = request.graded ?? (await grade(request, watch));
      return { ...undiagnosed(graded.grade, graded.seconds), effort: 'skipped' };
    }
  }

  /** A change of history alone, as when a past student is forgotten, leaves the grade true. */
  async function searchLatest(request: SearchRequest, watch?: Watch): Promise<Diagnosis> {
    try {
      return await search(request, watch);
    } catch (error) {
      if (!(error instanceof ContentReplaced)) throw error;
      const stored = selectProblem(request.store, request.stored.problemId);
      if (hintingHash(stored.problem) !== hintingHash(request.stored.problem)) throw error;
      return search({ ...request, stored }, watch);
    }
  }

  /** A veto that is made while a search is in flight holds for it too. */
  async function searchUnvetoed(request: SearchRequest, watch?: Watch): Promise<Diagnosis> {
    const { store, stored, files, options } = request;
    const vetoed = selectVetoedKeys(store, stored.problemId);
    const found = await searchLatest(
      { ...request, options: vetoed.length > 0 ? { ...options, vetoed } : options },
      watch,
    );
    const latest = selectVetoedKeys(store, stored.problemId);
    if (isDeepStrictEqual(latest, vetoed)) return found;
    const { problem, code } = diagnosedFile(stored.problem, files, found);
    return new Vetoes(GRAMMARS[problem.language], code, latest).barsHint(found)
      ? searchUnvetoed(request, watch)
      : found;
  }

  return {
    async diagnose(store, stored, files, options, watch) {
      inspect(store);
      const request = { store, stored, files, options, forStudent: watch !== undefined, since: performance.now() };
      // With no one waiting for the mask, one sandbox serves for both the tests and the search.
      if (!watch?.onGrade && hasIndex(store, indexKeyOf(stored))) return searchUnvetoed(request, watch);

      const graded = await grade(request, watch);
      watch?.onGrade?.(graded.grade);
      if (passesAll(graded.grade.mask) && !options.want && !mayPassByLuck(stored.problem.language))
        return undiagnosed(graded.grade, graded.seconds);
      return searchUnvetoed({ ...request, graded }, watch);
    },

    async warm(store) {
      const attempt = (work: () => Promise<void>) =>
        work().catch((error: Error) => closed || warn(`Could not get ${store.course} ready: ${error.message}`));
      await attempt(async () => {
        inspect(store);
        const listings = selectListings(store);
        for (const language of new Set(listings.map((listing) => listing.language))) home.prepare(language);
        for (const { problemId } of listings) {
          if (!closed) await attempt(async () => ensureIndex(store, selectProblem(store, problemId), false));
        }
      });
    },

    load: scheduler.load,

    health() {
      const { faultsInARow } = scheduler;
      return {
        ok: !closed && faultsInARow < UNHEALTHY_FAULTS,
        faultsInARow,
        redis: !redisUrl ? 'off' : fleet?.up ? 'up' : 'down',
        workers: fleet?.machines().length ?? 0,
        warnings: fleet?.warnings() ?? [],
      };
    },

    async close() {
      closed = true;
      scheduler.close();
      fleet?.close();
      await Promise.all([home.close(), ...inspections.values()]);
    },
  };
}
