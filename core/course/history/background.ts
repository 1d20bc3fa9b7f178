/** Lets the running service take up history that an import has left ungraded. */
import { setTimeout } from 'node:timers/promises';
import { startThread, type Thread } from '../../common/index.js';
import { type Installation, selectCourses, selectPendingIds } from '../../store/index.js';
import { isTakenByCommand } from './grading.js';

const LOOK_EVERY_MS = 5000;
const BUSY_WAIT_MS = 250;
/** A problem whose grading has failed is left alone for this long, while the others go on. */
const RETRY_AFTER_MS = 10 * 60 * 1000;
/** A step takes seconds, or minutes for a batch of unit-test programs in C++. */
const STUCK_SECONDS = 2 * 60 * 60;

export interface Surroundings {
  /** Whether students' work is in hand. No step starts while it is. */
  isBusy(): boolean;
  onFault(error: unknown): void;
}

/** One step at a time, on a thread that lives only while there is work. Returns what stops it. */
export function gradeInBackground(installation: Installation, { isBusy, onFault }: Surroundings): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;
  const pause = (ms: number) => setTimeout(ms, undefined, { signal, ref: false }).catch(() => {});
  const retryAt = new Map<number, number>();
  let thread: Thread<typeof import('./thread.js')> | undefined;

  /** False if there was nothing to do. */
  async function step(): Promise<boolean> {
    for (const store of selectCourses(installation)) {
      const problemId = selectPendingIds(store).find((id) => (retryAt.get(id) ?? 0) <= performance.now());
      if (problemId === undefined || isTakenByCommand(store)) continue;
      if (!thread?.alive) thread = startThread('course/history/thread');
      const place = { data: store.folder, course: store.course };
      await thread
        .run(({ advance }) => advance(place, problemId), STUCK_SECONDS)
        .catch((error) => {
          retryAt.set(problemId, performance.now() + RETRY_AFTER_MS);
          report(error);
        });
      return true;
    }
    return false;
  }

  function report(error: unknown): void {
    if (!signal.aborted) onFault(error);
  }

  async function run(): Promise<void> {
    while (!signal.aborted && installation.db.open) {
      if (isBusy()) await pause(BUSY_WAIT_MS);
      else if (!(await step().catch(report))) await Promise.all([thread?.close(), pause(LOOK_EVERY_MS)]);
    }
  }

  const running = run();
  return async () => {
    stopping.abort();
    await Promise.all([thread?.close(), running]);
  };
}
