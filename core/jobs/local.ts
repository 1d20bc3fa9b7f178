/** This host as a machine: threads that grade and search, so that the one which acknowledges chat never does. */

import { availableParallelism } from 'node:os';
import { MessageChannel } from 'node:worker_threads';
import { LANGUAGES, type Language } from '../../sandboxes/sandbox.js';
import { connect, createThreadPool, startThread, type Thread } from '../common/index.js';
import { type Diagnosis, undiagnosed } from '../diagnosis/index.js';
import { type Graded, type Machine, type SearchJob, stuckAfterSeconds } from './machine.js';
import type { IndexJob, SearchHost, ThreadData, ThreadSettings } from './protocol.js';

type Grader = typeof import('./grader.js');
type Searcher = typeof import('./searcher.js');

/** Some ten times what a search holds. A limit also makes V8 collect sooner than it would on a host with much memory. */
const HEAP = { maxOldGenerationSizeMb: 1024 };
/** Grading makes little garbage, and V8 would still let the space for it grow to some 30 MiB. */
const HEAPS = { searching: HEAP, grading: { ...HEAP, maxYoungGenerationSizeMb: 6 } };
/** An index takes up to a minute on a quiet host. */
const INDEX_STUCK_SECONDS = 1800;
/** A search can take hundreds of megabytes, which a host with many cores need not have for every one. */
const MAX_DEFAULT_THREADS = 4;

/** Past its budget, a search has this long and so many runs of the tests to confirm what it has found. */
const FINISHING = { seconds: 10, gradings: 4 };

function overrunSeconds(budgetSeconds: number, graded: Graded): number {
  return budgetSeconds + FINISHING.seconds + FINISHING.gradings * graded.seconds;
}

export function defaultThreads(): number {
  return Math.min(availableParallelism(), MAX_DEFAULT_THREADS);
}

export interface LocalMachine extends Machine {
  /** As JSON. */
  buildIndex(job: IndexJob): Promise<string>;
  /** Starts the sandbox for the next mask in this language. */
  prepare(language: Language): void;
  /** Jobs that are running fail. */
  close(): Promise<void>;
}

/** A search checks its own deadline only between pieces of work. One that overruns ends its thread, and finds nothing. */
async function searchIn(thread: Thread<Searcher>, { content, onModelFault, ...job }: SearchJob): Promise<Diagnosis> {
  const { port1, port2: port } = new MessageChannel();
  let clock: NodeJS.Timeout | undefined;
  const cutOff = new Promise<Diagnosis>((resolve, reject) => {
    function abandon({ grade, seconds }: Graded, searched: number): void {
      void thread.close();
      resolve({ ...undiagnosed(grade, seconds + searched), effort: 'timed-out' });
    }

    connect(port1, {
      onModelFault,
      asking: () => clearTimeout(clock),
      searching(graded, budgetSeconds) {
        const limit = overrunSeconds(budgetSeconds, graded);
        clock = setTimeout(abandon, 1000 * limit, graded, limit);
      },
      content: () =>
        content().catch((error) => {
          // The caller tells this error by its class, which it would lose on its way through the thread.
          reject(error);
          throw error;
        }),
    } satisfies SearchHost);
  });
  try {
    const running = thread.run((searcher) => searcher.runSearch(job, port), stuckAfterSeconds(job.options));
    return await Promise.race([running, cutOff]);
  } finally {
    clearTimeout(clock);
    port1.close();
  }
}

/** Threads start when first needed. The caller keeps to `gradingSlots` and `searchSlots`. */
export function openLocalMachine(threads: number, settings: ThreadSettings): LocalMachine {
  let grader: Thread<Grader> | undefined;
  const searchers = createThreadPool(() => start<Searcher>('jobs/searcher', 'searching'));
  let closed = false;

  function start<Module extends object>(path: string, use: ThreadData['use']): Thread<Module> {
    if (closed) throw new Error('Rung is shutting down.');
    return startThread(path, { ...settings, use } satisfies ThreadData, HEAPS[use]);
  }

  function liveGrader(): Thread<Grader> {
    if (!grader?.alive) grader = start('jobs/grader', 'grading');
    return grader;
  }

  return {
    threads,
    // A missing compiler is then named by the sandbox, with its remedy.
    languages: LANGUAGES,

    async grade(job) {
      // A search is likely to follow, and its thread can load meanwhile.
      searchers.warm();
      return liveGrader().run(({ runGrading }) => runGrading(job), stuckAfterSeconds());
    },
    search: (job) => searchers.lend((thread) => searchIn(thread, job)),
    buildIndex: (job) =>
      searchers.lend((thread) => thread.run(({ runIndexing }) => runIndexing(job), INDEX_STUCK_SECONDS)),

    prepare(language) {
      // If this fails, so will the mask, which has someone to tell.
      liveGrader()
        .run(({ prepare }) => prepare(language), stuckAfterSeconds())
        .catch(() => {});
    },

    async close() {
      closed = true;
      await Promise.all([grader?.close(), searchers.close()]);
    },
  };
}
