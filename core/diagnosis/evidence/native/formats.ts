/** Conversions of `printf` and `scanf` that do not fit their arguments. */
import {
  argumentsOf,
  calledName,
  descendants,
  type Edit,
  type Node,
  type Program,
  piece,
  replaceRange,
  textOf,
} from '../../../program/index.js';
import { CONVERSION } from '../../compile/remedies/formats.js';
import { lineOf } from '../clue.js';
import { insertAt } from './edits.js';
import { isCallOf, nodesAt, operatorOf } from './nodes.js';
import type { ReadSlip, Slip } from './slips.js';

const MISMATCH = /of type '([^']*)'.*argument (\d+) has type '([^']*)'(?: \{aka '([^']*)'\})?/;

/** By gcc's name for the type, without its spaces. */
const LETTERS: Partial<Record<string, string>> = {
  int: 'd',
  double: 'f',
  longint: 'ld',
  longlongint: 'lld',
  'char*': 's',
  'int*': 'd',
  'float*': 'f',
  'double*': 'lf',
  'longint*': 'ld',
  'longlongint*': 'lld',
};

export interface Conversion {
  /** The letters after the `%` and any width. */
  letters: { start: number; end: number };
  value: Node;
  /** The value's place among the call's arguments, from 1. */
  position: number;
  reads: boolean;
}

export function conversionsOf(call: Node): Conversion[] {
  const name = call.type === 'call_expression' ? (calledName(call)?.text ?? '') : '';
  const values = /(printf|scanf)$/.test(name) ? argumentsOf(call) : [];
  const format = values.find(({ type }) => type === 'string_literal');
  const matches = [...(format?.text.matchAll(CONVERSION) ?? [])].filter((match) => match[1]);
  return matches.flatMap(({ index, 0: whole, 1: flags = '' }, i) => {
    const position = values.indexOf(format as Node) + i + 2;
    const [value, start] = [values[position - 1], (format as Node).start + index];
    const letters = { start: start + flags.length, end: start + whole.length };
    return value ? [{ letters, value, position, reads: name.endsWith('scanf') }] : [];
  });
}

export function converted({ letters }: Conversion, text: string): Edit {
  return { pieces: [piece(letters.start, letters.end, text)], cost: 1 };
}

export const formatType: ReadSlip = (program, warning) => {
  const [, ...parts] = MISMATCH.exec(warning.message) ?? [];
  const [wanted = '', position, named = '', actual = named] = parts.map((part) => part?.replace(/const| /g, ''));
  const calls = nodesAt(program, warning, (node) => conversionsOf(node).length > 0);
  const conversion = calls.flatMap(conversionsOf).find((each) => each.position === Number(position));
  if (!conversion) return null;
  const { value, reads } = conversion;
  const [line, names] = [warning.line, { value: textOf(program, value) }];
  if (reads && !actual.includes('*'))
    return { cause: 'missing-address', line, names, mend: insertAt(program, value.start, '&') };
  // An array's address is that of its first item, and signs do not change a size.
  if (actual.includes('(*)') || wanted.replace('unsigned', '') === actual.replace('unsigned', '')) return null;
  if (!reads && operatorOf(value) === '&') {
    const mend = replaceRange(program, value, textOf(program, value).slice(1));
    return { cause: 'address-printed', line, names, mend };
  }
  const letters = wanted === 'char*' && actual === 'int' ? 'c' : LETTERS[actual];
  // Whole numbers of different sizes print alike so long as they are small.
  const doubtful = /int$/.test(wanted) && /int$/.test(actual);
  // Either the conversion or the variable's type may be the one that was meant.
  const isGuess = /int/.test(wanted) !== /int/.test(actual) && letters !== 'c';
  const mend = letters ? converted(conversion, letters) : null;
  return { cause: 'wrong-conversion', line, names, mend, doubtful, isGuess };
};

/** Formats of `scanf` that wait for punctuation between two values, where these inputs have none. */
export function unmatchedPunctuation(program: Program, inputs: string): Slip[] {
  const calls = descendants(program.root).filter((node) => isCallOf(node, 'scanf'));
  return calls.flatMap((call) => {
    const [format] = argumentsOf(call);
    const [, mark] = /%\w+ ?([,;:]) ?%/.exec(format?.text ?? '') ?? [];
    if (!format || !mark || inputs.includes(mark)) return [];
    const mend = replaceRange(program, format, format.text.replace(new RegExp(` ?${mark} ?`, 'g'), ' '));
    return { cause: 'format-punctuation', line: lineOf(program, format), mend };
  });
}
