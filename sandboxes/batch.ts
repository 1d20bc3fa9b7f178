/** Many past programs on one problem's tests, for when only their masks are wanted. */

import type { Input, Run, Settings } from './sandbox.js';

export interface Batch {
  sources: readonly string[];
  inputs: readonly Input[];
  settings: Settings;
  /** The CPU limit for the remaining tests of a program that has run out of time on one, and so is known to be wrong. */
  briefMs: number;
}

/** A run for each input, with no details of errors. `alone` is a program that only `execute` can be trusted with. */
export type BatchResult = Run[] | 'does not compile' | 'alone';
