/**
 * Turns calls into C or C++, and reads their answers.
 *
 * A pointer does not say how many items it leads to. So in both languages a call's whole text may be
 * `items(pointer, n)`, whose answer is those items, as in `{1, 2, 3}`. The pointer is evaluated before n. The items may
 * be numbers or strings, and no items are `{}` even if the pointer is NULL.
 *
 * With `raises`, a call that has no value and throws nothing answers `void`.
 */
import type { Call, Input, Run } from '../sandbox.js';

/** Written by runner/values.c around the value. */
const OPEN_VALUE = '\x01rung\x02';
const CLOSE_VALUE = '\x03';
/** Starts a value that is what the call printed. */
const PRINTED = '\x02';
const ITEMS = /^\s*items\s*\((?=[\s\S]*,[\s\S]*\)\s*$)/;
/** As in `Node *head = nullptr`. */
const POINTER_VARIABLE = /\*\s*\w+\s*[=;{[,]/;

/** What a call or a snippet adds to the program. */
export interface Script {
  statements: string;
  helpers: readonly string[];
}

function answerOf({ text, raises, prints }: Call): string {
  if (prints) return `RUNG_PRINTS(${text}\n);`;
  if (ITEMS.test(text)) return `${text.replace(ITEMS, 'RUNG_SHOW_ITEMS(')};`;
  return `${raises ? 'RUNG_SHOW_ANY' : 'RUNG_SHOW'}(${text}\n);`;
}

function statementsOf(call: Call): string {
  const { setup = '', raises } = call;
  const message = raises?.message ? 'RUNG_MESSAGE' : '0';
  const answer = raises
    ? `RUNG_TRY { ${answerOf(call)} } RUNG_CATCH(${JSON.stringify(raises.type)}, ${message}, ${raises.type})`
    : answerOf(call);
  return `${setup}\n;${answer} RUNG_END_CALL(${POINTER_VARIABLE.test(setup) ? 1 : 0});`;
}

export function scriptOf(input: Input): Script {
  if (input.kind === 'call') return { statements: statementsOf(input), helpers: input.helpers ?? [] };
  return { statements: `${input.text}\n;`, helpers: [] };
}

export function scriptsOf(inputs: readonly Input[]): Script[] {
  return inputs.filter(({ kind }) => kind !== 'stdin').map(scriptOf);
}

export const keyOf = (script: Script): string => JSON.stringify(script);

/** Each once, in the order of their first use. */
export function helpersOf(scripts: readonly Script[]): string {
  return [...new Set(scripts.flatMap(({ helpers }) => helpers))].map((helper) => `${helper}\n`).join('');
}

/**
 * A function with the signature of main, which runs the script whose index is the C expression `number`. Each has a
 * function of its own, which starts with `opening`.
 */
export function callingFunction(name: string, scripts: readonly Script[], number: string, opening: string): string {
  const functions = scripts.map(
    ({ statements }, index) =>
      `RUNG_BEFORE static void rung_script${index}(void) RUNG_AFTER { ${opening} {\n${statements}\n} }\n`,
  );
  const cases = scripts.map((_, index) => `case ${index}: rung_script${index}(); break;\n`);
  const head = `int ${name}(int rung_argc, char **rung_argv) { (void)rung_argc; (void)rung_argv;`;
  return `${functions.join('')}${head} switch (${number}) {\n${cases.join('')}} return 0; }\n`;
}

/** Parts the value of a call from what the function printed. */
export function splitValue({ ending, output }: Run): Pick<Run, 'ending' | 'output' | 'printed'> {
  const start = output.lastIndexOf(OPEN_VALUE);
  const end = start < 0 ? -1 : output.indexOf(CLOSE_VALUE, start);
  // A call that throws while it prints has opened an earlier value.
  const before = start < 0 ? output : output.slice(0, start).replace(OPEN_VALUE + PRINTED, '');
  if (end < 0) return { ending: ending === 'finished' ? 'crashed' : ending, output: '', printed: before };
  const value = ending === 'finished' ? output.slice(start + OPEN_VALUE.length, end) : '';
  const answer = value.startsWith(PRINTED) ? JSON.stringify(value.slice(PRINTED.length)) : value;
  return { ending, output: answer, printed: before + output.slice(end + 1) };
}
