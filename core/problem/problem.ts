import type { Input, Language, Settings, SourceFile, Validator } from '../../sandboxes/sandbox.js';
import type { Suite } from '../../sandboxes/suite.js';

export const COMPARISONS = ['lines', 'exact', 'tokens'] as const;

/** The rules of Kattis's default validator. */
export interface TokenRules {
  caseSensitive: boolean;
  spaceSensitive: boolean;
  /** How far a number may be from the expected one. With neither, numbers are compared as text. */
  absolute: number | null;
  relative: number | null;
}

/**
 * Output that must only hold some texts, or have a match for a pattern. With neither, any output will do. The test's
 * `expected` is then one right output. Files and the exit status are still compared, by lines.
 */
export interface Match {
  contains?: string[];
  /** In RE2's syntax. `^` and `$` hold at each line. */
  pattern?: string;
}

/** `near` is CodeRunner's near equality. `args` leaves the verdict to the problem's validator, which is given them. */
export type Comparison = (typeof COMPARISONS)[number] | 'near' | TokenRules | { args: string[] } | Match;

export interface Test {
  name: string;
  /** Students may see a public test's input and outputs. A hidden test gives a verdict only. */
  public: boolean;
  /** Of a hidden test: it may be shown after all to a program that passes the tests at these places, from 1. */
  shownAfter?: number[];
  input: Input;
  /** The output, or for a call the value in the sandbox's canonical form. */
  expected: string;
  /** Where it is not the problem's. */
  compare?: Comparison;
  /** What a validator is given as the answer, where that is not `expected`. It need not be a right output. */
  answer?: string;
  /** Of a unit test, whose verdict is its framework's. `input` and `expected` are then those of its last check. */
  unit?: {
    id: string;
    source: string;
    /** Its assertions as calls, for showing a failure and for the search. With none, `input` is the call `0`. */
    checks: Check[];
  };
}

export type Check = Pick<Test, 'input' | 'expected' | 'compare'>;

export interface Suites {
  all: Suite;
  /** The same without its hidden tests, if it has any. */
  shown?: Suite;
}

/** A problem as imported: plain data, so that it can be stored, hashed and sent to a worker. */
export interface Problem {
  id: string;
  title: string;
  aliases: string[];
  language: Language;
  statement: string;
  /** The reference's main file. Run it under `forReference(problem).settings`. */
  reference: string;
  /** Its other files, which no student's program gets to see. */
  referenceFiles?: SourceFile[];
  /** The files that students write, as they get them. The main one is `settings.name`. */
  starter?: SourceFile[];
  suites?: Suites;
  /** Set by `withFilesOf`, and never stored: the problem without a submission's files. */
  imported?: Problem;
  settings: Settings;
  compare: Comparison;
  /** A call's value must be of the expected type, as well as equal. */
  strictTypes?: true;
  validator?: Validator;
  /** Names that the assignment rules out. */
  forbid: string[];
  tests: Test[];
}

/** One character a test, in order: `1` for a pass, `0` for a failure. */
export type Mask = string;

/** A past submission from imported history. */
export interface Attempt {
  code: string;
  /** Null if it does not compile. */
  mask: Mask | null;
  student: string | null;
  order: number | null;
}
