import type { Input, Run } from '../sandbox.js';
import { startOf } from './compiler.js';

/** Written by runner/values.c around the value. */
const OPEN_VALUE = '\x01rung\x02';
const CLOSE_VALUE = '\x03';

/** The statement that a call or a snippet adds to the program. */
export function statementOf({ kind, text }: Input): string {
  return kind === 'call' ? `RUNG_SHOW(${text}\n);` : `{\n${text}\n;}`;
}

export function statementsOf(inputs: readonly Input[]): string[] {
  return inputs.filter(({ kind }) => kind !== 'stdin').map(statementOf);
}

/** A function with the signature of main, which runs the statement whose index is the C expression `number`. */
export function callingFunction(name: string, calls: readonly string[], number: string): string {
  const cases = calls.map((call, index) => `case ${index}: ${call} break;\n`);
  const head = `int ${name}(int rung_argc, char **rung_argv) { (void)rung_argc; (void)rung_argv;`;
  return `${startOf('test')}${head} switch (${number}) {\n${cases.join('')}} return 0; }\n`;
}

/** Parts the value of a call from what the function printed. */
export function splitValue({ ending, output }: Run): Pick<Run, 'ending' | 'output' | 'printed'> {
  const start = output.lastIndexOf(OPEN_VALUE);
  const end = start < 0 ? -1 : output.indexOf(CLOSE_VALUE, start);
  if (end < 0) {
    const printed = start < 0 ? output : output.slice(0, start);
    return { ending: ending === 'finished' ? 'crashed' : ending, output: '', printed };
  }
  const value = ending === 'finished' ? output.slice(start + OPEN_VALUE.length, end) : '';
  return { ending, output: value, printed: output.slice(0, start) + output.slice(end + 1) };
}
