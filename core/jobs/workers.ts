import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { MessageChannel } from 'node:worker_threads';
import { Tinypool } from 'tinypool';
import { disableTelemetry } from '../../models/onnx.js';
import { SandboxError } from '../../sandboxes/sandbox.js';
import type { Grade } from '../grading/grade.js';
import type { Analysis } from '../repair/repair.js';
import type { AnalyseJob, Content, GradeJob, IndexJob, Outcome, WorkerMessage } from './protocol.js';

/** A job that outlives its budget by this much is stuck, and its thread is replaced. Slow tests on a busy host fit. */
const GRACE_SECONDS = 300;

export interface AnalysisRequest extends Omit<AnalyseJob, 'port'> {
  /** Called only if the worker has not seen this content hash. */
  content: () => Content;
  /** Called once, before the analysis is returned. */
  onGrade: (grade: Grade) => void;
  onModelFault: (message: string) => void;
}

/** Threads that grade and search, so that the one which acknowledges chat never does. */
export interface Workers {
  analyse(request: AnalysisRequest): Promise<Analysis>;
  /** The tests alone, which need no index. */
  grade(job: GradeJob): Promise<Grade>;
  /** The index as JSON. */
  buildIndex(job: IndexJob): Promise<string>;
  /** For when no job is running. */
  close(): Promise<void>;
}

function unwrap<T>(outcome: Outcome<T>): T {
  if ('sandboxFault' in outcome) throw new SandboxError(outcome.sandboxFault);
  return outcome.value;
}

async function analyseIn(pool: Tinypool, request: AnalysisRequest): Promise<Analysis> {
  const { content, onGrade, onModelFault, ...job } = request;
  const { port1, port2: port } = new MessageChannel();
  const stop = new AbortController();
  let watchdog: NodeJS.Timeout | undefined;
  let graded = false;

  function receive(message: WorkerMessage): void {
    if (message.kind === 'missing') port1.postMessage(content());
    else if (message.kind === 'modelFault') onModelFault(message.message);
    else if (message.kind === 'started') {
      const seconds = 2 * job.options.budgetSeconds + GRACE_SECONDS;
      watchdog = setTimeout(() => stop.abort(new Error(`A search was stuck for ${seconds} s.`)), seconds * 1000);
    } else if (!graded) {
      graded = true;
      onGrade(message.grade);
    }
  }

  port1.on('message', (message: WorkerMessage) => {
    try {
      receive(message);
    } catch (error) {
      stop.abort(error);
    }
  });
  try {
    const running = pool.run(
      { ...job, port },
      { name: 'runAnalysis', transferList: [port] as never, signal: stop.signal },
    );
    const analysis = unwrap<Analysis>(await running);
    // The result comes by another port, and may overtake the grade.
    receive({ kind: 'graded', grade: analysis.grade });
    return analysis;
  } catch (error) {
    throw stop.signal.aborted ? stop.signal.reason : error;
  } finally {
    clearTimeout(watchdog);
    port1.removeAllListeners('message').close();
  }
}

export function startWorkers(threads: number): Workers {
  disableTelemetry();
  const pool = new Tinypool({
    // A thread cannot load TypeScript, so this is the built file even when the caller runs from source.
    filename: pathToFileURL(createRequire(import.meta.url).resolve('#root/dist/core/jobs/worker.js')).href,
    minThreads: threads,
    maxThreads: threads,
    // With atomics an idle thread blocks, and could not go on starting its spare sandbox.
    useAtomics: false,
  });

  return {
    analyse: (request) => analyseIn(pool, request),
    grade: async (job) => unwrap<Grade>(await pool.run(job, { name: 'runGrading' })),
    buildIndex: async (job) => unwrap<string>(await pool.run(job, { name: 'runIndexing' })),
    async close() {
      // Each idle thread takes one.
      await Promise.allSettled(pool.threads.map(() => pool.run(null, { name: 'release' })));
      await pool.destroy();
    },
  };
}
