/** The jails of one request, so that a compiler need not wait for another. */
import type { Runner } from '../runner.js';
import { SandboxError } from '../sandbox.js';

/** A build seldom has more than two parts that take time. */
export const JAILS = 2;

interface Slot {
  runner: Runner | null;
  isBusy: boolean;
  isStale: boolean;
}

export interface JailPool {
  /** Waits for a jail that nothing else is using. */
  use<T>(work: (runner: Runner) => Promise<T>): Promise<T>;
  /** Has each jail replaced before its next use. Work in hand goes on. */
  renew(): void;
  close(): Promise<void>;
}

/** The first jail starts at once, and another only when work overlaps. */
export function createJailPool(start: () => Runner): JailPool {
  const slots = Array.from(
    { length: JAILS },
    (_, at): Slot => ({ runner: at === 0 ? start() : null, isBusy: false, isStale: false }),
  );
  const waiting: ((slot: Slot) => void)[] = [];
  let closed = false;

  function take(): Slot | Promise<Slot> {
    const slot = slots.find(({ isBusy }) => !isBusy);
    if (!slot) return new Promise((resolve) => waiting.push(resolve));
    slot.isBusy = true;
    return slot;
  }

  function release(slot: Slot): void {
    const next = waiting.shift();
    if (next) next(slot);
    else slot.isBusy = false;
  }

  async function runnerOf(slot: Slot): Promise<Runner> {
    if (slot.isStale) await slot.runner?.close();
    if (closed) throw new SandboxError('The sandbox was closed.');
    if (slot.isStale || !slot.runner?.alive) slot.runner = start();
    slot.isStale = false;
    return slot.runner;
  }

  return {
    async use(work) {
      const slot = await take();
      try {
        return await work(await runnerOf(slot));
      } finally {
        release(slot);
      }
    },
    renew() {
      for (const slot of slots) slot.isStale = true;
    },
    async close() {
      closed = true;
      await Promise.all(slots.map(({ runner }) => runner?.close()));
    },
  };
}
