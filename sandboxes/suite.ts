/**
 * A course's own unit tests, run by their real framework. Unlike an `Input`, they bring their answers into the jail. So
 * each run has a jail of its own, and the caller leaves hidden tests out of a suite whose results a student will read.
 */

import type { Diagnostic, Ending, Run, SourceFile } from './sandbox.js';

export type Framework =
  'unittest' | 'pytest' | 'doctest' | 'junit4' | 'junit5' | 'unity' | 'catch2' | 'doctest-cpp' | 'googletest';

export interface Suite {
  framework: Framework;
  /** The files that hold tests, by their paths from the program's folder. */
  tests: readonly SourceFile[];
  /** What only the tests need: fixtures, their data, or the course's own copy of the framework. */
  support: readonly SourceFile[];
}

/** What became of one test. `passed` only if the framework ran it to its end, and had not been tampered with. */
export interface UnitResult {
  /** What the framework selects it by. */
  id: string;
  /** As its author would call it. */
  name: string;
  /** `failed` is an assertion's doing. `ignored` is the framework's own skipping, and `skipped` is for lack of time. */
  ending: 'passed' | 'failed' | 'ignored' | Exclude<Ending, 'finished'>;
  /** The assertion's message or the cause of the crash, with no stack trace. Its line is one of the program's. */
  error?: Run['error'];
}

export type SuiteExecution = { compiled: true; results: UnitResult[] } | { compiled: false; diagnostics: Diagnostic[] };
