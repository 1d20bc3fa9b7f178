/** The literals whose values can be sent to the runner as data. Anything else is left to javac. */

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
export function splitList(text: string): string[] | null {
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

export function literalOf(expression: string): Value | null {
  const text = expression.trim();
  const scalar = scalarOf(text);
  if (scalar) return { type: scalar[0], items: [scalar[1]] };
  const [, type, list = ''] = ARRAY.exec(text) ?? [];
  const elements = type ? splitList(list)?.map((item) => scalarOf(item.trim())) : undefined;
  if (!elements?.every((element) => element !== null && element[0] === type)) return null;
  return { type: `${type}[]`, items: elements.map((element) => element?.[1] ?? '') };
}
