import type { Ending, Span } from '../../../sandboxes/sandbox.js';

/** Stands for a value that was never set, lies outside its array, or was worked out from such a value. */
export const UNKNOWN_VALUE = '?';

/** Values as the language would write them, by a variable's name or an expression's text. */
export type Values = Record<string, string>;

/** The value that a watched expression had. The span is the expression's. */
export interface Sighting extends Span {
  value: string;
}

/** One thing that a run did. The span is that of the statement, the condition, or the head of the function or loop. */
export interface Moment extends Span {
  /**
   * - `call`: a function begins.
   * - `statement`: a statement with no body runs, or a `switch` begins.
   * - `loop`: a loop is reached, before its first test.
   * - `condition`: the test of an `if` or a loop is worked out.
   * - `pass`: a pass begins, of a loop that has no test to work out, such as `for x in xs` or `while (1)`.
   */
  kind: 'call' | 'statement' | 'loop' | 'condition' | 'pass';
  line: number;
  /** The function's name, or empty at the top level of a script. */
  within: string;
  /** How many of the program's own functions are under way. */
  depth: number;
  /** The variables in scope as it begins, and members such as `p->next`. */
  values: Values;
  /** How many items each array, list or string among them has. For a C array, how many places. */
  sizes: Record<string, number>;
  /** Those that it names and changed, as it ends. Absent if it never ended, or is no statement or condition. */
  changed?: Values;
  /** The outcome of a condition. */
  held?: boolean;
  /** The value of a `return`. */
  returned?: string;
  /** Each value of a watched expression, in order. Those of a `for`'s update go with the moment before it. */
  watched: Sighting[];
  /** The length of `Recording.output` as it begins. */
  printed: number;
}

/** Every moment of one run, in the order in which they began. It is too large to store. */
export interface Recording {
  moments: Moment[];
  /** `cut` if it was stopped after some thousands of moments. Its last moments are then not the run's last. */
  ending: Ending | 'cut';
  /** What the program printed. */
  output: string;
}

/** A bounded record of the student's program at work on the example. */
export interface Trace {
  moments: Moment[];
}
