/** A student's wait for one job: they are told when it is long, and it can be called off. */
import { MAX_WAIT_MINUTES } from '../common/index.js';
import type { Grade } from '../problem/index.js';
import type { Ticket } from './scheduler.js';

/** A shorter wait is not worth another edit of the reply. */
const NOTICED_MS = 3000;

/** Given for a student who is waiting. */
export interface Watch {
  /** Called as soon as the tests have run. Without it, they are run with the search, and take no turn ahead of it. */
  onGrade?: ((grade: Grade) => void) | undefined;
  /** Called when the tests, an index or the search have been waited for for some seconds. So it may be called again. */
  onWait(): void;
  /** Calls the work off. The diagnosis then rejects with the signal's reason. */
  signal: AbortSignal;
}

/** The job had not started when the student had waited for as long as they were told. */
export class GivenUp extends Error {
  override name = 'GivenUp';
}

/** With `since`, the moment by `performance.now` at which the student began to wait, the job may be given up. */
export async function waitFor<T>(ticket: Ticket<T>, watch: Watch | undefined, since?: number): Promise<T> {
  if (!watch) return ticket.result;
  const { signal } = watch;
  const timers: NodeJS.Timeout[] = [];
  const ifWaiting = (ms: number, act: () => void) => timers.push(setTimeout(() => ticket.isWaiting() && act(), ms));
  let callOff = () => {};
  const ended = new Promise<never>((_, reject) => {
    function end(reason: unknown): void {
      reject(reason);
      ticket.withdraw();
    }
    callOff = () => end(signal.reason);
    ifWaiting(NOTICED_MS, watch.onWait);
    if (since !== undefined)
      ifWaiting(Math.max(0, since + 60_000 * MAX_WAIT_MINUTES - performance.now()), () => end(new GivenUp()));
  });
  if (signal.aborted) callOff();
  else signal.addEventListener('abort', callOff, { once: true });
  return Promise.race([ended, ticket.result]).finally(() => {
    timers.forEach(clearTimeout);
    signal.removeEventListener('abort', callOff);
  });
}
