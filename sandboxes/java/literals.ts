/** The literals whose values can be sent to the runner as data. Anything else is left to javac. */

import { tokenize } from '../schema/shape.js';

export interface Value {
  /** `int`, `String[]` and so on. */
  type: string;
  /** One for a scalar. Strings and characters are unescaped. */
  items: string[];
}

const PIECES = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\s\S]/g;
const ESCAPES: Record<string, string> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' };
const STRING = /^"((?:[^"\\\r\n]|\\[btnfr"'\\])*)"$/;
const CHAR = /^'([^'\\\r\n]|\\[btnfr"'\\])'$/;
const ARRAY = /^new\s+(int|long|double|boolean|char|String)\s*\[\s*\]\s*\{([\s\S]*)\}$/;

/** Splits at the commas outside brackets and quotes. Null if the brackets do not balance. */
function splitList(text: string): string[] | null {
  const items: string[] = [];
  let start = 0;
  let depth = 0;
  for (const { 0: piece, index } of text.matchAll(PIECES)) {
    if ('([{'.includes(piece)) depth++;
    else if (')]}'.includes(piece) && --depth < 0) return null;
    else if (piece === ',' && depth === 0) {
      items.push(text.slice(start, index));
      start = index + 1;
    }
  }
  if (depth > 0) return null;
  return text.trim() === '' ? [] : [...items, text.slice(start)];
}

function scalarOf(text: string): [type: string, value: string] | null {
  if (text === 'true' || text === 'false') return ['boolean', text];
  if (/^-?(0|[1-9]\d*)$/.test(text) && Number(text) === (Number(text) | 0)) return ['int', text];
  if (/^-?(0|[1-9]\d{0,17})L$/.test(text)) return ['long', text.slice(0, -1)];
  if (/^-?\d{1,99}\.\d{1,99}$/.test(text)) return ['double', text];
  const quoted = (STRING.exec(text) ?? CHAR.exec(text))?.[1];
  if (quoted === undefined) return null;
  return [text[0] === '"' ? 'String' : 'char', quoted.replace(/\\(.)/g, (_, letter) => ESCAPES[letter] ?? letter)];
}

function literalOf(expression: string): Value | null {
  const text = expression.trim();
  const scalar = scalarOf(text);
  if (scalar) return { type: scalar[0], items: [scalar[1]] };
  const [, type, list = ''] = ARRAY.exec(text) ?? [];
  const elements = type ? splitList(list)?.map((item) => scalarOf(item.trim())) : undefined;
  if (!elements?.every((element) => element !== null && element[0] === type)) return null;
  return { type: `${type}[]`, items: elements.map((element) => element?.[1] ?? '') };
}

/** The array that holds a call's values. */
export const ARGUMENTS = 'rung$arguments';
/** After these, round brackets hold no arguments. */
const NOT_METHODS = new Set(['if', 'while', 'for', 'switch', 'return', 'case', 'yield']);

/** Puts each argument that is a literal in `values`, and reads it from there. An argument need not be a constant. */
export function liftArguments(code: string, values: Value[]): string {
  const tokens = tokenize(code);
  /** For each open bracket, where its present argument starts, if it holds arguments. */
  const open: (number | null)[] = [];
  let [lifted, copied] = ['', 0];
  tokens.forEach(({ text, start }, at) => {
    const from = open.at(-1) ?? null;
    const value =
      from !== null && from >= copied && (text === ',' || text === ')') && literalOf(code.slice(from, start));
    if (value) {
      const cast = `(${value.type}) ${ARGUMENTS}[${values.push(value) - 1}]`;
      // Screening uses one argument for many runs, and a program may change an array.
      lifted += code.slice(copied, from) + (value.type.endsWith('[]') ? `(${cast}).clone()` : cast);
      copied = start;
    }
    const name = tokens[at - 1]?.text ?? '';
    const isCall = /^[\w$>]/.test(name) && !NOT_METHODS.has(name) && tokens[at - 2]?.text !== '@';
    if ('([{'.includes(text)) open.push(text === '(' && isCall ? start + 1 : null);
    else if (')]}'.includes(text)) open.pop();
    else if (text === ',' && from !== null) open[open.length - 1] = start + 1;
  });
  return lifted + code.slice(copied);
}
