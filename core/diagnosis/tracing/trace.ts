import type { Ending, Span } from '../../../sandboxes/sandbox.js';

/** Stands for a value that was never set, lies outside its array, or was worked out from such a value. */
export const UNKNOWN_VALUE = '?';

/** An object of the student's own class, or a pointer to one, tells nothing by itself. */
export const isOpaque = (value: string): boolean => /^(<\w+>|not NULL)$/.test(value);

/** A long real number, cut short. The dots show that it is not exact. */
export function withFewDecimals(value: string): string {
  return value.replace(/^(-?\d+\.\d{4})\d{4,}$/, '$1…');
}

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
  /** The length of `Recording.output` as it begins, and as it ends if it has `changed`. */
  printed: number;
  printedAfter?: number;
}

/** Every moment of one run, in the order in which they began. It is too large to store. */
export interface Recording {
  moments: Moment[];
  /** `cut` if it was stopped after some thousands of moments. Its last moments are then not the run's last. */
  ending: Ending | 'cut';
  /** What the program printed. */
  output: string;
}

/** A moment as it is stored and stepped through. One that calls a function gives an event before the call and one after. */
export interface TraceEvent extends Pick<Moment, 'kind' | 'line' | 'within' | 'depth' | 'held' | 'returned'> {
  /** Its place in the whole run, from 1. */
  number: number;
  /** As it ends. */
  values: Values;
  /** The names of those that it gave a new value. */
  changed: string[];
  printed?: string;
  /** The start of a condition's text. */
  test?: string;
}

/** A variable or an expression of the student's, with its value each time. Null where it was not worked out. */
export interface Column {
  name: string;
  /** A value that the line uses, one that it gives a variable, the outcome of its test, or what it returns. */
  role: 'used' | 'set' | 'outcome' | 'returned';
  cells: (string | null)[];
  /** It is only background, and is the first to go when there is no room. */
  isMinor?: true;
}

/** The few values that matter at one line: those of up to five runs of it, in a row. */
export interface Table {
  line: number;
  isLoop: boolean;
  /** How often the line ran. For a loop, how many passes it made on the one occasion that is shown. */
  times: number;
  /** How many of those come before the first row. */
  skipped: number;
  /** Set for a loop that the run reached more than once: which of those times is shown, from 1. */
  visit?: number;
  /** The run crashed in the last row: on the line itself, or for a loop in its body. */
  crashes?: true;
  columns: Column[];
  /** Of what the line takes items from. */
  sizes: { name: string; size: number; unit: 'item' | 'character' | 'place' }[];
}

/** What the run shows at the finding's place. */
export type Focus =
  /** With `controls`, the table is of the test or the loop that this line stands under. */
  | { kind: 'table'; table: Table; controls?: number }
  /** The line starts a variable off or returns it, and the variable took these. With `skips`, it took others before the last. */
  | { kind: 'history'; name: string; values: string[]; skips: boolean }
  /** The line never ran, because of this test, or because this line left the loop or the function first. */
  | { kind: 'unreached'; line: number; gate: Table | { leftAt: number } };

/** A bounded record of the student's program at work on the example. */
export interface Trace {
  /** The first, the last, and those around the focus. */
  events: TraceEvent[];
  /** How many there were. */
  length: number;
  ending: Recording['ending'];
  /** The number of the event that matters most. */
  anchor: number;
  focus: Focus | null;
}
