import type { Mask } from '../../problem/index.js';

/** One place that a step changes, described without its new text. */
export interface Change {
  operation: 'insert' | 'delete' | 'replace' | 'move';
  /** What kind of thing, in a student's words: `comparison operator`, `return statement`. */
  what: string;
  /** A line of the text before the step. An insertion counts as the line before which it goes. */
  line: number;
  /** Whether an insertion adds whole lines, or goes within `line`. */
  ownLine: boolean;
}

export interface Step {
  /** The whole program after this step. */
  code: string;
  /** What that program was seen to give; null if it does not compile yet. */
  mask: Mask | null;
  /** It took so long that some tests were not run. */
  slow?: true;
  /** It turns no test, but the output on the failing test that is shown is right for longer. */
  nearer?: true;
  changes: Change[];
  /** What showing it gives away, in the tokens that the budget for code counts. */
  newTokens: number;
  /** Too large to be a hint, so never shown as code. */
  tooLarge: boolean;
  /** It passes what it is said to, but is not what a TA would suggest. Only its whereabouts are told. */
  doubtful?: true;
  /** The function that the step changes most, if any. */
  within: string | null;
}

/** What a search found. Everything here has been run with the course's real toolchain. */
export interface Repair {
  /** The whole program with every test passing, or null if only a step was found. */
  fix: string | null;
  /** The first step, which the ladder reveals. */
  step: Step;
  /** Steps from the student's program to the fix, the first included; null without a fix. */
  stepsLeft: number | null;
  /** Lines of the student's text that the fix touches, the one that the `location` rung names first. */
  lines: number[];
  /** A proposer's name, or `compiler` for a fix that needed only the compiler's errors mended. */
  proposer: string;
  /** The rule that made its largest edit, if one did. */
  rule: string | null;
  /** By the ranker: that the student, left alone, would make this change too. */
  chance?: number;
}
