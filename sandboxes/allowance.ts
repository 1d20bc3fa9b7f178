/** Bounds the time of one program on all of its tests, however many a problem has. */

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

/** It counts from now, and includes compiling and starting new jails. */
export function openAllowance(tally: Tally, cpuMs: number): Allowance {
  const endMs = tally.spentMs + totalMsFor(cpuMs);
  let lastEndMs: number | undefined;
  let wastedMs = 0;
  const isSpent = () => wastedMs >= WASTED_MS || tally.spentMs >= endMs;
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
