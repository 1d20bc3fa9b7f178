/**
 * Just enough of the grammar that C, C++ and Java share to tell whether a piece of text means the same when it is
 * lifted out of its place and put between brackets.
 */

/** A closed string or character literal. */
export const LITERAL = /"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
export const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//.source;
const LEXEME = new RegExp(String.raw`${COMMENT}|("""[\s\S]*?"""|${LITERAL}|[\w$]+|::|/\*|\S)`, 'g');
const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
  ['{', '}'],
]);
/** Never part of a self-contained piece: stray closers, unfinished literals and comments, and directives. */
const STRAYS = new Set([')', ']', '}', '"', "'", '/*', '#']);
/** These belong to a statement that began earlier. */
const CONTINUATIONS = new Set(['else', 'case', 'default', 'catch', 'finally']);
const WORD = /^[\w$]/;
const FAILED = -1;

export interface Token {
  text: string;
  start: number;
}

/** The tokens of a text, without its comments. Operators come a character at a time. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of text.matchAll(LEXEME)) if (match[1]) tokens.push({ text: match[1], start: match.index });
  return tokens;
}

function words(text: string): string[] {
  const found: string[] = [];
  for (const match of text.matchAll(LEXEME)) if (match[1]) found.push(match[1]);
  return found;
}

/** The index after one token, or after a whole bracketed group. */
function skipGroup(tokens: readonly string[], from: number): number {
  const expected: string[] = [];
  let at = from;
  do {
    const token = tokens[at++];
    if (token === undefined) return FAILED;
    const closer = CLOSERS.get(token);
    if (closer) expected.push(closer);
    else if (STRAYS.has(token) && expected.pop() !== token) return FAILED;
  } while (expected.length > 0);
  return at;
}

function skipSimple(tokens: readonly string[], from: number): number {
  let at = from;
  while (at !== FAILED && tokens[at] !== ';') {
    const isBlock = tokens[at] === '{';
    at = skipGroup(tokens, at);
    if (!isBlock || at === FAILED) continue;
    // `try {…} catch (…) {…}`, `synchronized (…) {…}` and loops written as macros end without a semicolon.
    const next = tokens[at] ?? '}';
    if (next === '}' || (WORD.test(next) && !['catch', 'finally'].includes(next))) return at;
  }
  return at === FAILED ? FAILED : at + 1;
}

function skipStatement(tokens: readonly string[], from: number, labels: boolean): number {
  const first = tokens[from];
  if (first === undefined || CONTINUATIONS.has(first)) return FAILED;
  const afterHead = (at: number) => (tokens[at] === '(' ? skipGroup(tokens, at) : FAILED);
  switch (first) {
    case '{': {
      let at = from + 1;
      while (at !== FAILED && tokens[at] !== '}') at = skipStatement(tokens, at, labels);
      return at === FAILED ? FAILED : at + 1;
    }
    case 'if': {
      const head = afterHead(tokens[from + 1] === 'constexpr' ? from + 2 : from + 1);
      const at = skipStatement(tokens, head, labels);
      return tokens[at] === 'else' ? skipStatement(tokens, at + 1, labels) : at;
    }
    case 'for':
    case 'while':
      return skipStatement(tokens, afterHead(from + 1), labels);
    case 'switch':
      return skipGroup(tokens, afterHead(from + 1));
    case 'do': {
      const at = skipStatement(tokens, from + 1, labels);
      return tokens[at] === 'while' ? skipSimple(tokens, at) : FAILED;
    }
    default:
      if (tokens[from + 1] !== ':') return skipSimple(tokens, from);
      return labels ? skipStatement(tokens, from + 2, labels) : FAILED;
  }
}

/** Whether the text is any number of whole statements. `labels` says whether they may be labelled. */
export function isStatementList(text: string, labels: boolean): boolean {
  const tokens = words(text);
  let at = 0;
  while (at !== FAILED && at < tokens.length) at = skipStatement(tokens, at, labels);
  return at !== FAILED;
}

/** Whether the text is exactly one statement, which would not capture an `else` that follows it. */
export function isOneStatement(text: string, labels: boolean, beforeElse: boolean): boolean {
  const tokens = words(text);
  const length = tokens.length;
  if (beforeElse) tokens.push('else', ';');
  return skipStatement(tokens, 0, labels) === length;
}

/** Whether the text has balanced brackets, with none of the `separators` outside them. */
export function isExpression(text: string, separators: readonly string[]): boolean {
  const tokens = words(text);
  let at = 0;
  while (at !== FAILED && at < tokens.length) {
    at = separators.includes(tokens[at] ?? '') ? FAILED : skipGroup(tokens, at);
  }
  return at > 0;
}
