import type { Problem } from '../../../problem/index.js';
import type { Edit, Node, Program } from '../../../program/index.js';

export interface Crash {
  program: Program;
  problem: Problem;
  line: number;
  message: string;
  /** A hidden test's message may only choose the kind of crash: a program could spell the input out in it. */
  isPublic: boolean;
}

/** One kind of exception. */
export interface CrashKind {
  pattern: RegExp;
  cause: string;
  /** Whether a piece of the line could raise it. */
  suspect?(node: Node, crash: Crash): boolean;
  mends?(suspects: Node[], crash: Crash): (Edit | null)[];
}
