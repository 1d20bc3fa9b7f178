/**
 * The contract between Rung and the programs it runs.
 *
 * Only inputs go in and only outputs come back. What a test expects never enters a program's jail, so the most that
 * a program can forge is an output, which it could have produced honestly. `runSuite` is the one exception.
 */

import type { Batch, BatchResult } from './batch.js';
import type { Inspection, Warning } from './inspection.js';
import type { Suite, SuiteExecution } from './suite.js';
import type { ProbedRun } from './tracing.js';
import type { Work } from './work.js';

export const LANGUAGES = ['c', 'cpp', 'java', 'python'] as const;
export type Language = (typeof LANGUAGES)[number];

export interface SourceFile {
  name: string;
  text: string;
}

/** How a problem's programs are built and limited. */
export interface Settings {
  flags: readonly string[];
  /** Put before the program, and invisible in line numbers. */
  prelude: string;
  /** CPU time for one test. Time spent waiting for a core does not count, so load cannot change a verdict. */
  cpuMs: number;
  /**
   * Read-only in the working directory, under relative paths. Those in the program's language are built with it, or
   * can be imported. Never an empty list, so that settings without files have one hash.
   */
  files?: readonly [SourceFile, ...SourceFile[]];
  /** The program's own path, by which its tests and other files know it. It may be a header, or a module of the program. */
  name?: string;
  /** Of `files`, the one that starts the program and whose names a call may use, if that is not the program itself. */
  entry?: string;
  /** As pip or Maven names them. See libraries.ts. */
  libraries?: readonly string[];
  /** Prompts are no part of the output. Python's runner silences `input`, and prompts.ts does the rest. */
  quietPrompts?: true;
  /** In C and C++, a test crashes if memory is lost by its end. Grading only. */
  leaks?: true;
}

/** What else a test gives a run, and what else of it the test looks at. */
export interface Surroundings {
  /** On the command line. */
  args?: readonly string[];
  /** In the working directory for this run alone, and writable. */
  files?: readonly SourceFile[];
  /** The language's usual source of random numbers starts from this, even if the program seeds it from the clock. */
  seed?: number;
  /** Files whose text follows the output, as in outcome.ts. Not for a call. */
  written?: readonly string[];
  /** The exit status follows the output too, and no status is a crash. An uncaught exception still is. Not for a call. */
  status?: true;
}

/** An expression in the problem's language, whose answer is its value. */
export interface Call extends Surroundings {
  kind: 'call';
  text: string;
  /** Statements that run first, and whose variables the expression may use. */
  setup?: string;
  /** Imports and declarations that it needs at the top level, after the program. Calls may share them. */
  helpers?: readonly string[];
  stdin?: string;
  /**
   * If the expression throws this type or a subtype, the answer is `raises TYPE`, followed with `message` by a colon,
   * a space and the message. The expression may have no value, and then gives the language's word for none.
   */
  raises?: { type: string; message?: true };
  /** The answer is what the expression prints, as a JSON string. The expression may have no value. */
  prints?: true;
  /** It runs a whole unit test and says whether that passed. It serves the search, and would tell a student nothing. */
  whole?: true;
  /** In C, where the answer is a number: the test's own word for it, such as `true` or `ENOBUFS`. It is only shown. */
  expectedAs?: string;
}

/**
 * Text for standard input; a call; or statements that use the program, and whose answer is what they print. The inputs
 * of one request share a kind.
 */
export type Input =
  | ({ kind: 'stdin'; text: string } & Surroundings)
  | Call
  | ({ kind: 'snippet'; text: string; stdin: string } & Surroundings);

export function stdinOf(input: Input): string {
  return input.kind === 'stdin' ? input.text : (input.stdin ?? '');
}

/** A test is `skipped`, and says nothing about the program, once the earlier ones have used up the time for all. */
export type Ending = 'finished' | 'crashed' | 'time' | 'memory' | 'output' | 'skipped';

/** One program on one input. */
export interface Run {
  ending: Ending;
  /**
   * Standard output, as far as the program got. For a call, the value in a canonical form that
   * reads as the language's own literal and shows its type.
   */
  output: string;
  /** Why it crashed: `IndexError: list index out of range`, `SIGSEGV`, `exit status 3`. Grading only. */
  error?: {
    message: string;
    line?: number;
    /** Where it happened, if in one of `Settings.files`. `line` is still the program's own. */
    elsewhere?: { file: string; line: number };
    /** It or its runner was killed outright, which the host could have done as well as the program. */
    killed?: true;
    /** The program has a `raise` or `throw` of this exception there. Set on the runs that a student is shown. */
    ownThrow?: true;
  };
  /** What a called function printed, which is never its answer. Grading only. */
  printed?: string;
  /** Loop turns and the like, in the unit of `Screening.stepLimits`. Screening only. */
  steps?: number;
  /** What the problem's own validator made of the output, once it has been asked. */
  verdict?: Verdict;
}

/** A problem's own program for judging outputs, as in a Kattis package. */
export interface Validator {
  language: 'c' | 'cpp' | 'python';
  /** Text by relative path. */
  files: Record<string, string>;
  /** The files to compile, or the one script to run. */
  main: string[];
}

/** Some outputs on one test. */
export interface Validation {
  input: string;
  answer: string;
  args: readonly string[];
  outputs: readonly string[];
  /** A reading of the sandbox's `work`. Outputs not reached by then get no verdict. */
  deadline: number;
}

/** The message is for students. A `fault` is the validator's own failure, and is for staff alone. */
export type Verdict = { accepted: boolean; message: string } | { fault: string };

/** A compiler's error, placed in the program's own text. Lines and columns count from 1. */
export interface Diagnostic {
  message: string;
  line: number | null;
  column: number | null;
  /** Set if it is in another file. `line` and `column` are then in that file. */
  file?: string;
}

export type Execution = { compiled: true; runs: Run[] } | { compiled: false; diagnostics: Diagnostic[] };

/** A range of UTF-16 code units, as in `String.slice`. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces a span of the text. Insertions at one place apply in the order given. */
export interface Splice extends Span {
  text: string;
  /** The new text declares a name that later statements use, so it cannot be switched apart from its block. */
  declares?: boolean;
}

/**
 * A place whose text can be chosen at run time, so that one compilation serves many candidates. Slots nest or are
 * disjoint.
 *
 * - `statement`: any statement but a declaration. Blocks count, function bodies too. A variant may be several
 *   statements, or none.
 * - `gap`: an empty span between the statements of a block, where statements may be inserted.
 * - `condition`: the test of an `if` or a loop, without its brackets.
 * - `value`: the initialiser of a local scalar or reference variable (never a `{…}` list).
 */
export interface Slot extends Span {
  kind: 'statement' | 'gap' | 'condition' | 'value';
}

/** The program that candidates are edits of. */
export interface Base {
  source: string;
  slots: readonly Slot[];
}

export interface Screening {
  base: Base;
  /** Each candidate is the base with these splices, which are in order and do not overlap. */
  candidates: readonly (readonly Splice[])[];
  inputs: readonly Input[];
  /** For each input, the steps after which a run ends with `time`. */
  stepLimits: readonly number[];
  /** Characters after which a run ends with `output`. */
  outputLimit: number;
  /** A reading of the sandbox's `work`. Candidates not reached by then are reported as null. */
  deadline: number;
}

/** One warm jail. It serves one request, one call at a time, and restarts its runner if a program kills it. */
export interface Sandbox {
  /** What it has done so far. Whoever works with it adds their own. */
  readonly work: Work;

  /**
   * The truth: builds the program as the course does and runs it on each input with fresh state, in order. The
   * first `shown` runs are those whose output a student may read, and they cannot see the inputs that follow. No
   * diagnostic quotes those inputs. By default all are shown.
   */
  execute(source: string, inputs: readonly Input[], settings: Settings, shown?: number): Promise<Execution>;

  /** What `execute` would say of many past programs, at a fraction of the cost. Never for a student's request. */
  executeBatch?(batch: Batch): Promise<BatchResult[]>;

  /**
   * Builds the program with a suite, and runs the tests with these ids, or with null all that the framework finds, in
   * the order of their files. Each has the limits of any test, and one that crashes or exits does not take others with it.
   */
  runSuite?(source: string, suite: Suite, ids: readonly string[] | null, settings: Settings): Promise<SuiteExecution>;

  /**
   * A fast estimate for many candidates: a run for each input, or null for one that does not compile. Warnings are
   * ignored and programs are instrumented, so whatever matters is confirmed with `execute`. Compiled variants are
   * kept: screening them again, on other inputs or in other combinations, costs only the runs.
   */
  screen(screening: Screening, settings: Settings): Promise<(Run[] | null)[]>;

  /** For each input, the lines on which a statement of the base began to run, even if the run then failed. */
  cover(base: Base, inputs: readonly Input[], stepLimits: readonly number[], settings: Settings): Promise<number[][]>;

  /** Runs a program with probes in it on one input that may be shown, as `execute` does. Null if it does not compile. */
  trace(source: string, input: Input, settings: Settings): Promise<ProbedRun | null>;

  /** Whether each run is free of the undefined behaviour that sanitizers can see. Absent in safe languages. */
  sanitize?(source: string, inputs: readonly Input[], settings: Settings): Promise<boolean[]>;

  /** Where the program first goes wrong under the sanitizers, and what the compiler warns of. Absent in safe languages. */
  inspect?(source: string, inputs: readonly Input[], settings: Settings): Promise<Inspection>;

  /** The compiler's warnings that often mean a bug. They come from a build that `sanitize` and `inspect` share. */
  warnings?(source: string, inputs: readonly Input[], settings: Settings): Promise<Warning[]>;

  /** Runs a validator, in a jail that no student's program enters. `openSandbox` adds this to every language. */
  validate?(validator: Validator, validation: Validation): Promise<Verdict[]>;

  close(): Promise<void>;
}

/** The sandbox itself failed. Never a student's mistake, and never shown as one. */
export class SandboxError extends Error {
  override name = 'SandboxError';
}
