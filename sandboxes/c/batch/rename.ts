/** Gives a C program names of its own, so that it can share a translation unit. Only plain programs qualify. */
import { blank, DIRECTIVE, uncommented } from '../lexer.js';
import { outlineOf } from '../outline.js';

const KEYWORDS = new Set(
  `auto break case char const continue default define do double else enum float for goto if inline int long register
   restrict return short signed sizeof static struct switch typedef typeof union unsigned void volatile
   while`.split(/\s+/),
);
const LITERAL = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'/g;
/** Literals and numbers are matched so that their letters are passed over. Captures a name. */
const WORD = new RegExp(String.raw`//.*|/\*[\s\S]*?\*/|${LITERAL.source}|\.?\d[\w.]*|([A-Za-z_]\w*)`, 'g');
const SYSTEM_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*<([\w/]+\.h)>/gm;
const PLAIN_DEFINE = /^[ \t]*#[ \t]*define[ \t]+[A-Za-z][^#{}]*$/;
/** What makes gcc split a text otherwise than the patterns here: joined lines, trigraphs, and the comments of C90. */
const ODD_TEXT = /\\[ \t]*\n|\?\?|[\r\0\u2028\u2029]|\/\/\*|#.*\/\/|R"/;
/** Outside comments and literals: open quotes and comments, digraphs, and words that reach past a program's own names. */
const ODD_CODE = /[^\n\t -~]|["'\\$@`]|\/\*|<[%:]|%[>:]|:>|\b(_\w*|asm|extern)\b/;
/** With no word before `int`: `static int main` would link in a batch, and not alone. */
const USUAL_MAIN =
  /(?:^|[;}])\s*int\s+main\s*\(\s*(void|int\s+\w+\s*,\s*char\s*(\*\s*\w+\s*\[\s*\]|\*\*\s*\w+))?\s*\)\s*\{/;
/** A statement behind its condition, and the next line. Longer names would move the first, and hide a warning. */
const ONE_LINE_GUARD = /^([ \t]*).*\b(?:if|else|for|while)\b.*;[ \t]*\n(?=(?:[ \t]*\n)*([ \t]*)\S)/gm;
/** Keeps the patterns here quick. */
const MAX_CHARS = 20_000;
const MAX_LINE_CHARS = 500;

export interface PlainProgram {
  /** The system headers that it begins with. */
  headers: string[];
  /** Without those includes. */
  text: string;
}

const count = (text: string, character: string): number => text.split(character).length;
const isClosed = (text: string): boolean =>
  count(text, '(') === count(text, ')') && count(text, '[') === count(text, ']');

function mayMislead(code: string): boolean {
  return [...code.matchAll(ONE_LINE_GUARD)].some(([, own = '', next = '']) => !own.startsWith(next));
}

/** Null unless the program's text ends where it seems to, and names are all that it adds to a translation unit. */
export function asPlain(source: string): PlainProgram | null {
  const whole = source.replaceAll('\r\n', '\n');
  if (whole.length > MAX_CHARS || whole.split('\n').some(({ length }) => length > MAX_LINE_CHARS)) return null;
  if (ODD_TEXT.test(whole)) return null;
  const includes = [...uncommented(whole).matchAll(SYSTEM_INCLUDE)];
  let text = whole;
  for (const { index, 0: found } of includes)
    text = text.slice(0, index) + blank(found) + text.slice(index + found.length);

  const code = uncommented(text).replace(LITERAL, (literal) => '0'.repeat(literal.length));
  const last = includes.at(-1);
  const opening = last ? code.slice(0, code.indexOf('\n', last.index)) : '';
  const rest = code.replace(DIRECTIVE, blank);
  const isPlain =
    opening.trim() === '' &&
    (code.match(DIRECTIVE) ?? []).every((line) => PLAIN_DEFINE.test(line) && isClosed(line)) &&
    !ODD_CODE.test(code) &&
    !rest.includes('#') &&
    /[;}]\s*$/.test(rest) &&
    USUAL_MAIN.test(rest) &&
    !mayMislead(rest) &&
    outlineOf(text).balanced;
  return isPlain ? { headers: includes.map(([, header]) => header as string), text } : null;
}

export interface Renaming {
  suffix: string;
  /** Every word of its headers. These keep their meaning. */
  known: ReadonlySet<string>;
  /** From C99 on, `main` alone may end without a `return`. */
  mainReturnsZero: boolean;
}

/** Null if its `main` is unfinished, or it defines a name of its headers. One that defines a name built into gcc gets an error. */
export function renamed(text: string, { suffix, known, mainReturnsZero }: Renaming): string | null {
  const { names, macros, endOfMain } = outlineOf(text);
  const keeps = (name: string) => KEYWORDS.has(name) || known.has(name);
  if (endOfMain === null || [...names, ...macros].some(keeps)) return null;
  // The added `return` must not finish a statement, as after a last `else`.
  if (!/[;{}]$/.test(uncommented(text).replace(DIRECTIVE, blank).slice(0, endOfMain).trimEnd())) return null;
  const ended = mainReturnsZero ? `${text.slice(0, endOfMain)}\nreturn 0;${text.slice(endOfMain)}` : text;
  const body = ended.replace(WORD, (word, name?: string) => (name && !keeps(name) ? name + suffix : word));
  const builtIn = [...names].map((name) => `__has_builtin(${name})`).join(' || ');
  // The typedef makes an unfinished last declaration an error of this program, and not of the next.
  return `${body}\ntypedef int rung_end${suffix};\n#if ${builtIn}\n#error built in\n#endif\n`;
}
