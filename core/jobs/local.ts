/** This host as a machine: threads that grade and search, so that the one which acknowledges chat never does. */
import { availableParallelism } from 'node:os';
import { MessageChannel } from 'node:worker_threads';
import { disableTelemetry } from '../../models/onnx.js';
import { LANGUAGES, type Language, SandboxError } from '../../sandboxes/sandbox.js';
import { CACHE_SECONDS } from '../common/index.js';
import type { Analysis } from '../diagnosis/index.js';
import { type Graded, type Machine, type SearchJob, stuckAfterSeconds } from './machine.js';
import type { IndexJob, SearcherMessage, ThreadSettings } from './protocol.js';
import { startThread, type Thread } from './thread.js';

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
async function searchIn(thread: Thread, { content, onModelFault, ...job }: SearchJob): Promise<Analysis> {
  const { port1, port2: port } = new MessageChannel();
  let clock: NodeJS.Timeout | undefined;
  const cutOff = new Promise<Analysis>((resolve, reject) => {
    function abandon({ grade, seconds }: Graded, searched: number): void {
      void thread.close();
      resolve({ grade, repair: null, writtenIn: null, seconds: seconds + searched });
    }

    port1.on('message', async (message: SearcherMessage) => {
      if (message.kind === 'modelFault') return onModelFault(message.message);
      if (message.kind === 'asking') return clearTimeout(clock);
      if (message.kind === 'searching') {
        const limit = overrunSeconds(message.budgetSeconds, message.graded);
        clock = setTimeout(abandon, 1000 * limit, message.graded, limit);
        return;
      }
      try {
        port1.postMessage(await content());
      } catch (error) {
        // It would wait for ever.
        void thread.close();
        reject(error);
      }
    });
  });
  try {
    const running = thread.run<Analysis>('runSearch', { ...job, port }, stuckAfterSeconds(job.options), port);
    return await Promise.race([running, cutOff]);
  } finally {
    clearTimeout(clock);
    port1.close();
  }
}

/** Threads start when first needed. The caller keeps to `gradingSlots` and `searchSlots`. */
export function openLocalMachine(threads: number, settings: ThreadSettings): LocalMachine {
  disableTelemetry();
  let grader: Thread | undefined;
  const searchers = new Set<Thread>();
  /** The last to be used is the first to be used again, since its caches are the warmest. */
  let idle: Thread[] = [];
  const expired = new WeakSet<Thread>();
  let closed = false;

  function start(module: 'grader' | 'searcher'): Thread {
    if (closed) throw new Error('Rung is shutting down.');
    return startThread(module, settings);
  }

  function liveGrader(): Thread {
    if (!grader?.alive) grader = start('grader');
    return grader;
  }

  async function retire(thread: Thread): Promise<void> {
    idle = idle.filter((each) => each !== thread);
    await thread.close();
    searchers.delete(thread);
  }

  /** A searcher is replaced in time, and with it go its indexes, parsed peers, networks and WebAssembly memory. */
  function startSearcher(): Thread {
    const thread = start('searcher');
    searchers.add(thread);
    const expire = () => (idle.includes(thread) ? retire(thread) : expired.add(thread));
    setTimeout(expire, CACHE_SECONDS * 1000).unref();
    return thread;
  }

  async function withSearcher<T>(work: (thread: Thread) => Promise<T>): Promise<T> {
    for (const dead of idle.filter(({ alive }) => !alive)) void retire(dead);
    const thread = idle.pop() ?? startSearcher();
    try {
      return await work(thread);
    } catch (error) {
      // A parser that has run out of memory would fail every later search in its thread.
      if (!(error instanceof SandboxError)) expired.add(thread);
      throw error;
    } finally {
      if (thread.alive && !expired.has(thread)) idle.push(thread);
      else void retire(thread);
    }
  }

  return {
    threads,
    // A missing compiler is then named by the sandbox, with its remedy.
    languages: LANGUAGES,

    async grade(job) {
      // A search is likely to follow, and its thread can load meanwhile.
      if (searchers.size === 0) idle.push(startSearcher());
      return liveGrader().run('runGrading', job, stuckAfterSeconds());
    },
    search: (job) => withSearcher((thread) => searchIn(thread, job)),
    buildIndex: (job) => withSearcher((thread) => thread.run('runIndexing', job, INDEX_STUCK_SECONDS)),

    prepare(language) {
      // If this fails, so will the mask, which has someone to tell.
      liveGrader()
        .run('prepare', language, stuckAfterSeconds())
        .catch(() => {});
    },

    async close() {
      closed = true;
      await Promise.all([grader, ...searchers].map((thread) => thread?.close()));
    },
  };
}
