/** A test's input as plain text. */
import { type Input, stdinOf } from '../../sandboxes/sandbox.js';

/** The statements that an input runs, in order. Standard input has none. */
export function statementsOf(input: Input): string {
  if (input.kind === 'stdin') return '';
  return input.kind === 'call' && input.setup?.trim() ? `${input.setup.trimEnd()}\n${input.text}` : input.text;
}

/** As they would be typed after the program's name. */
export function commandLine(args: readonly string[]): string {
  return args.map((arg) => (/^[\p{L}\d_+=:,./@%-]+$/u.test(arg) ? arg : JSON.stringify(arg))).join(' ');
}

/**
 * All that a run is given, for staff and the language model: a call with its set-up, and anything else under a heading.
 * A plain call or standard input is just its text.
 */
export function describeInput(input: Input): string {
  const { args = [], files = [], seed } = input;
  const [code, stdin] = [statementsOf(input), stdinOf(input)];
  const around = [
    ...(args.length > 0 ? [`Arguments: ${commandLine(args)}`] : []),
    ...(seed === undefined ? [] : [`Random seed: ${seed}`]),
    ...files.map(({ name, text }) => `File ${name}:\n${text.trimEnd()}`),
  ];
  if (!code && around.length === 0) return stdin;
  return [code, ...around, stdin.trim() && `Input:\n${stdin.trimEnd()}`].filter(Boolean).join('\n');
}
