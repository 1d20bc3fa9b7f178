/** Bounds the time of one program on all of its tests, however many a problem has. */

import { AsyncLocalStorage } from 'node:async_hooks';
import type { Tally } from './meter.js';
import type { Run } from './sandbox.js';

/** For the tests that hit a limit or kill their runner. An endless loop uses it up in some 20 to 30 tests by default. */
export const WASTED_MS = 10_000;
/** For all tests: this many times the limit of one, within a range whose top is well short of a job's watchdog. */
const TOTAL = { tests: 100, leastMs: 60_000, mostMs: 120_000 };

export const totalMsFor = (cpuMs: number): number =>
  Math.min(TOTAL.mostMs, Math.max(TOTAL.leastMs, TOTAL.tests * cpuMs));

export interface Allowance {
  /** Once it is, the remaining tests are skipped. */
  readonly isSpent: boolean;
  /** Runs a test and charges for it, or else skips it. */
  run(test: () => Promise<Run>): Promise<Run>;
}

export function skippedRun(): Run {
  return { ending: 'skipped', output: '' };
}

function wasWasted({ ending, error }: Run): boolean {
  return ending === 'crashed' ? error?.killed === true : ending !== 'finished';
}

/** Each tally that has been drawn on, with its reading at that time. */
type Account = Map<Tally, number>;

const sharedAccount = new AsyncLocalStorage<Account>();

function isOverdrawn(account: Account, cpuMs: number): boolean {
  return [...account].reduce((sum, [tally, startMs]) => sum + tally.spentMs - startMs, 0) >= totalMsFor(cpuMs);
}

/** All the allowances that `work` opens have one total between them. It can ask whether that is used up. */
export function withOneTotal<T>(cpuMs: number, work: (isUsedUp: () => boolean) => Promise<T>): Promise<T> {
  const account: Account = new Map();
  return sharedAccount.run(account, work, () => isOverdrawn(account, cpuMs));
}

/** It counts from now, and includes compiling and starting new jails. */
export function openAllowance(tally: Tally, cpuMs: number): Allowance {
  const account: Account = sharedAccount.getStore() ?? new Map();
  if (!account.has(tally)) account.set(tally, tally.spentMs);
  let lastEndMs: number | undefined;
  let wastedMs = 0;
  const isSpent = () => wastedMs >= WASTED_MS || isOverdrawn(account, cpuMs);
  return {
    get isSpent() {
      return isSpent();
    },
    async run(test) {
      if (isSpent()) return skippedRun();
      // From the end of the last test, because the jail may have had to be replaced since.
      const startMs = lastEndMs ?? tally.spentMs;
      const run = await test();
      lastEndMs = tally.spentMs;
      if (wasWasted(run)) wastedMs += lastEndMs - startMs;
      return run;
    },
  };
}
