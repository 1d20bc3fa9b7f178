/** What a compiler and its sanitizers can tell about a program in a language with undefined behaviour. */

export type WarningKind =
  | 'no-return'
  | 'local-address'
  | 'unset'
  | 'maybe-unset'
  | 'fallthrough'
  | 'address-compared'
  | 'string-as-character'
  | 'format-type'
  | 'format-count'
  | 'assignment-as-test'
  | 'chained-comparison'
  | 'repeated-condition'
  | 'constant-condition'
  | 'empty-body'
  | 'misleading-indentation'
  | 'size-of-pointer'
  | 'no-effect';

/** A compiler's warning that often means a bug, placed in the program's own text. */
export interface Warning {
  kind: WarningKind;
  line: number;
  column: number;
  /** For matching against, and never for showing: a macro can put a hidden call into it. */
  message: string;
}

export type FaultKind =
  | 'past-end'
  | 'before-start'
  /** A library function read a string past the end of its array. */
  | 'unterminated'
  | 'null-pointer'
  | 'unset-pointer'
  /** A number that was never set was used as an index, or overflowed. */
  | 'unset-number'
  | 'wild-pointer'
  | 'use-after-free'
  | 'double-free'
  | 'bad-free'
  | 'out-of-scope'
  | 'recursion'
  | 'stack-full'
  | 'division-by-zero'
  | 'overflow'
  | 'array-size'
  /** It reached `__builtin_trap()`, or in C++ the end of a function that must return a value. */
  | 'trap'
  | 'out-of-range'
  | 'abort'
  /** Only where `Settings.leaks` is set. Its line is where the memory was allocated. */
  | 'leak';

/** Where a run first went wrong. It holds no text and no value of the run. Lines are of the program's own text. */
export interface Fault {
  kind: FaultKind;
  line: number;
  column: number | null;
  /** Where the memory was allocated or declared. */
  origin: number | null;
  freed: number | null;
  /** Where it happened, if in one of `Settings.files`. `line` is then the program's line that led there. */
  elsewhere?: { file: string; line: number };
}

export interface Inspection {
  warnings: Warning[];
  /** Of the first input that has one. */
  fault: (Fault & { input: number }) | null;
  /** Set if a run's result depends on what memory of this kind held before it was given a value. */
  unset: 'stack' | 'heap' | null;
}
