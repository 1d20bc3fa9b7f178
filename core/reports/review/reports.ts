import pLimit from 'p-limit';
import { createThreadPool, InputError, startThread } from '../../common/index.js';
import type { Store } from '../../store/index.js';
import type { QueryOf, ReportJob, ReportName, ResultOf } from './worker.js';

/** So that one slow report does not hold up the rest. */
const THREADS = 2;
/** Different reports in hand. More than a course's staff ask for at once. */
const MAX_PENDING = 16;
/** How soon a thread that has reached its age is replaced. */
const REWARM_MS = 10_000;

export interface Reports {
  /** Always from the data as it is now, so that nothing outlives an erasure. Throws `InputError`. */
  run<Name extends ReportName>(store: Store, name: Name, query: QueryOf<Name>): Promise<ResultOf<Name>>;
  /** Starts a thread, which takes as long as a large report, and keeps one ready from now on. */
  warm(): void;
  close(): Promise<void>;
}

export function createReports(): Reports {
  const threads = createThreadPool(() => startThread<typeof import('./worker.js')>('reports/review/worker'));
  const inTurn = pLimit(THREADS);
  const pending = new Map<string, Promise<unknown>>();
  let rewarming: NodeJS.Timeout | undefined;

  function warm(): void {
    threads.warm();
    rewarming ??= setInterval(threads.warm, REWARM_MS).unref();
  }

  /** A page that is reloaded while its report runs waits for that one. */
  function join(job: ReportJob): Promise<unknown> {
    const key = JSON.stringify(job);
    const known = pending.get(key);
    if (known) return known;
    if (pending.size >= MAX_PENDING) throw new InputError('Many reports are being made. Try again in a moment.');
    warm();
    const make = () => threads.lend((thread) => thread.run(({ runReport }) => runReport(job)));
    const report = inTurn(make).finally(() => pending.delete(key));
    pending.set(key, report);
    return report;
  }

  return {
    run: async ({ folder, course }, name, query) =>
      (await join({ folder, course, name, query })) as ResultOf<typeof name>,
    warm,
    async close() {
      clearInterval(rewarming);
      // A thread that is ended within a call to SQLite takes the process with it.
      await Promise.allSettled(pending.values());
      await threads.close();
    },
  };
}
