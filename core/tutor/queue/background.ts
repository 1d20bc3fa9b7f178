/** The queue's work that takes no student's turn: refusals, word of a restart, and timers. */
import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Installation } from '../../store/index.js';
import { AFTER_FAULT_MS } from './limits.js';

interface Background {
  /** Aborts when the service begins to stop. */
  stopping: AbortSignal;
  /** False if the service began to stop first. */
  pause(ms: number): Promise<boolean>;
  /** Reports the work's fault, and has `stop` wait for it. */
  track(work: Promise<void>): void;
  every(ms: number, work: () => Promise<void>): void;
  /** Ends the pauses and timers at once, and waits for the work in hand. */
  stop(): Promise<unknown>;
}

export function openBackground(installation: Installation, onFault: (error: unknown) => void): Background {
  const inHand = new Set<Promise<void>>();
  const control = new AbortController();
  const { signal } = control;
  // Each request that waits listens for it.
  setMaxListeners(0, signal);

  const wait = (ms: number, ref: boolean) => setTimeout(ms, true, { signal, ref }).catch(() => false);

  function track(work: Promise<void>): void {
    const running = work.catch(onFault).finally(() => inHand.delete(running));
    inHand.add(running);
  }

  async function repeat(ms: number, work: () => Promise<void>): Promise<void> {
    for (let time = ms; (await wait(time, false)) && installation.db.open; ) {
      time = ms;
      await work().catch((error) => {
        onFault(error);
        time = Math.max(ms, AFTER_FAULT_MS);
      });
    }
  }

  return {
    stopping: signal,
    pause: (ms) => wait(ms, true),
    track,
    every: (ms, work) => track(repeat(ms, work)),
    stop() {
      control.abort();
      return Promise.all(inHand);
    },
  };
}
