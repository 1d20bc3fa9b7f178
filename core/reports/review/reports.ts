import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { disableTelemetry } from '../../../models/onnx.js';
import { InputError } from '../../common/index.js';
import type { Store } from '../../store/index.js';
import type { QueryOf, ReportAnswer, ReportJob, ReportName, ResultOf } from './worker.js';

/** So that one slow report does not hold up the rest. */
const THREADS = 2;
/** A thread outlasts a pause between pages, and gives its memory back once staff have left. */
const IDLE_MS = 5 * 60_000;
/** Different reports in hand. More than a course's staff ask for at once. */
const MAX_PENDING = 16;

export interface Reports {
  /** Always from the data as it is now, so that nothing outlives an erasure. Throws `InputError`. */
  run<Name extends ReportName>(store: Store, name: Name, query: QueryOf<Name>): Promise<ResultOf<Name>>;
  close(): Promise<void>;
}

function startPool(): Tinypool {
  disableTelemetry();
  // A thread cannot load TypeScript, so this is the built file even when the caller runs from source.
  const filename = pathToFileURL(
    createRequire(import.meta.url).resolve('#root/dist/core/reports/review/worker.js'),
  ).href;
  return new Tinypool({ filename, name: 'runReport', minThreads: 0, maxThreads: THREADS, idleTimeout: IDLE_MS });
}

export function createReports(): Reports {
  let pool: Tinypool | undefined;
  const pending = new Map<string, Promise<ReportAnswer>>();

  /** A page that is reloaded while its report runs waits for that one. */
  function join(job: ReportJob): Promise<ReportAnswer> {
    const key = JSON.stringify(job);
    if (!pending.has(key)) {
      if (pending.size >= MAX_PENDING) throw new InputError('Many reports are being made. Try again in a moment.');
      pool ??= startPool();
      pending.set(
        key,
        pool.run(job).finally(() => pending.delete(key)),
      );
    }
    return pending.get(key) as Promise<ReportAnswer>;
  }

  return {
    async run({ folder, course }, name, query) {
      const answer = await join({ folder, course, name, query });
      if ('refusal' in answer) throw new InputError(answer.refusal);
      return answer.result as ResultOf<typeof name>;
    },
    async close() {
      // A thread that is ended within a call to SQLite takes the process with it.
      await Promise.allSettled(pending.values());
      await pool?.destroy();
    },
  };
}
