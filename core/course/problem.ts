import type { Input, Language, Settings } from '../../sandboxes/sandbox.js';

export const COMPARISONS = ['lines', 'exact', 'tokens'] as const;
export type Comparison = (typeof COMPARISONS)[number];

export interface Test {
  name: string;
  /** Students may see a public test's input and outputs. A hidden test gives a verdict only. */
  public: boolean;
  input: Input;
  /** The output, or for a call the value in the sandbox's canonical form. */
  expected: string;
}

/** A problem as imported: plain data, so that it can be stored, hashed and sent to a worker. */
export interface Problem {
  id: string;
  title: string;
  aliases: string[];
  language: Language;
  statement: string;
  reference: string;
  settings: Settings;
  compare: Comparison;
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
