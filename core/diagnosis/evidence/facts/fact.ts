import type { Span } from '../../../../sandboxes/sandbox.js';
import type { Failure, Problem } from '../../../problem/index.js';
import type { Edit, Program } from '../../../program/index.js';

/** A program that compiles and fails, and what it is meant to be. */
export interface Subject {
  program: Program;
  problem: Problem;
  reference: Program;
  /** The failing test that the student is shown, if there is one. */
  failure: Failure | null;
}

/** A mistake that the text shows. */
export interface Fact {
  at: Span;
  cause: string;
  names?: Record<string, string>;
  certain: boolean;
  /** What a TA would suggest on sight, and so a step even if no test turns. */
  mends?: (Edit | null)[];
  /** Other ways to mend it, between which only the tests can decide. */
  guesses?: (Edit | null)[];
}

export type Detector = (subject: Subject) => Fact[];
