/** What Rung reads in a language's test files, without running them. The language's grammar must be loaded. */

import type { Call, Settings, SourceFile } from '../../../sandboxes/sandbox.js';
import type { Framework, Suite } from '../../../sandboxes/suite.js';
import type { Comparison } from '../../problem/index.js';

/** Of one test. A table of a hundred cases would make every candidate a hundred times dearer. */
export const MAX_CHECKS = 12;

/** One assertion as a call. A program passes the assertion just when the call gives what a correct program's does. */
export interface Lifted {
  call: Call;
  /** The assertion's own expected value, as an expression that needs no more than the call's helpers. */
  expect?: string;
  /** A tolerance, where the assertion has one. */
  compare?: Comparison;
}

export interface Reading {
  /** The file of `Suite.tests` that holds it. */
  file: string;
  /** The test's own text, for people to read. */
  source: string;
  /** The test file itself keeps it from students, as gradescope-utils' `@visibility` does. */
  hidden: boolean;
  /** In the test's order. Each has the statements before it as its set-up. Empty if none can be lifted. */
  lifted: Lifted[];
}

export interface SuiteReader {
  /** Null unless the file holds tests. */
  frameworkOf(file: SourceFile): Framework | null;
  /** With the tests on that are off only for the student to turn on. */
  enable(suite: Suite): Suite;
  /** For each of these ids of the framework's. */
  read(suite: Suite, ids: readonly string[], settings: Settings): Reading[];
  /** With no trace of these tests, nor of helpers and data that only they use. The others keep their ids. */
  without(suite: Suite, ids: readonly string[]): Suite;
}
