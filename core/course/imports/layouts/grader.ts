/** What a grading service's files say about an assignment. */

import { posix } from 'node:path';
import type { Test } from '../../../problem/index.js';
import type { Context } from '../format.js';
import type { Tree } from '../tree.js';
import { startOf } from './commands.js';

/** A test that starts a program and looks at what it prints. */
export interface ProgramTest {
  program: string;
  test: Test;
}

export interface Grader {
  /** The names of the files that students hand in, if it says. */
  submitted: string[];
  /** Its commands, for the flags and libraries that they name. */
  script: string;
  runs: ProgramTest[];
  /** Students are shown no test's result. */
  hidesAll: boolean;
}

export const NO_GRADER: Grader = { submitted: [], script: '', runs: [], hidesAll: false };

export interface Described extends Omit<Test, 'input'> {
  command: string;
  stdin: string;
}

export function programTestOf(described: Described, place: string, tree: Tree, context: Context): ProgramTest[] {
  const { command, stdin, ...test } = described;
  const start = startOf(command);
  const file = start?.stdinFile && tree.find(posix.normalize(start.stdinFile));
  if (!start || (start.stdinFile && !file)) {
    context.skip(place, 'its command does more than start a program with arguments and input');
    return [];
  }
  const text = file ? tree.read(file) : (start.stdin ?? stdin);
  const input = { kind: 'stdin' as const, text, ...(start.args.length > 0 && { args: start.args }) };
  return [{ program: start.program, test: { ...test, input } }];
}
