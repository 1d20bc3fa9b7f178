import type { Item, Token } from './outline.js';

const TYPE = /^(class|struct|union|enum|interface|record)$/;
const LABEL = /^(public|private|protected)$/;
const IMPORT = /^(# include|import|package|using namespace) /;
const STATEMENT = /^(if|else|for|while|do|switch|try|catch|return)$/;
const isName = (text = ''): boolean => /^[\p{L}_]/u.test(text);

/** Just past the bracket that closes the one at `open`, or the end if none does. */
function pastClosing(tokens: readonly Token[], open: number, [opener, closer]: string): number {
  let depth = 0;
  for (let at = open; at < tokens.length; at++) {
    depth += Number(tokens[at]?.text === opener) - Number(tokens[at]?.text === closer);
    if (depth === 0) return at + 1;
  }
  return tokens.length;
}

/** The words of a heading, without Java's annotations and a template's parameters. */
function headingOf(tokens: readonly Token[]): string[] {
  const words: string[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const { text } = tokens[at] as Token;
    if (text === 'template') at = pastClosing(tokens, at + 1, '<>') - 1;
    else if (text !== '@') words.push(text);
    else at = tokens[at + 2]?.text === '(' ? pastClosing(tokens, at + 2, '()') - 1 : at + 1;
  }
  return words;
}

const isAssignment = (words: readonly string[]): boolean =>
  words.find((word) => /^([=(]|operator)$/.test(word)) === '=';

/** Where the item that starts at `from` ends, and its opening brace if it has one. */
function extentOf(tokens: readonly Token[], from: number): { to: number; open?: number } {
  const textAt = (at: number) => tokens[at]?.text ?? '';
  const endOfLine = (at: number) => {
    while (tokens[at]?.indent === null) at++;
    return at;
  };
  if (textAt(from) === '#') return { to: endOfLine(from + 1) };
  if (LABEL.test(textAt(from)) && textAt(from + 1) === ':') return { to: from + 2 };
  let open = from;
  while (open < tokens.length && !/^[;{}]$/.test(textAt(open))) open++;
  if (textAt(open) !== '{') return { to: Math.min(open + 1, tokens.length) };
  let to = pastClosing(tokens, open, '{}');
  // The braces were those of a member's initial value, and the constructor's body is still to come.
  while (/^[{,]$/.test(textAt(to)) && to < tokens.length) {
    while (to < tokens.length && !/^[{;]$/.test(textAt(to))) to++;
    if (textAt(to) === '{') to = pastClosing(tokens, to, '{}');
  }
  const semicolon = [to, to + 1].find((at) => textAt(at) === ';' && (at === to || isName(textAt(to))));
  return { to: semicolon === undefined ? to : semicolon + 1, open };
}

/** With its class, where it is defined outside it, as in `Stack::push`. */
function functionName(words: readonly string[], bracket: number): string {
  const operator = words.indexOf('operator');
  let from = operator === -1 ? bracket - 1 : operator;
  if (words[from - 1] === '~') from--;
  while (words[from - 1] === ':' && words[from - 2] === ':' && isName(words[from - 3])) from -= 3;
  return words.slice(Math.max(0, from), bracket).join('');
}

/** The type of each parameter. */
function signatureOf(words: readonly string[], bracket: number): string[] {
  const list = words.slice(bracket + 1, words.indexOf(')', bracket)).join(' ');
  return list === '' ? [] : list.split(' , ').map((parameter) => parameter.replace(/ \w+$/, ''));
}

function itemOf(tokens: readonly Token[], open: number | undefined, depth: number): Item {
  const words = headingOf(tokens.slice(0, open));
  const text = tokens.map((token) => token.text).join(' ');
  const [start, end] = [tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0];
  const item = { signature: [], start, end, members: [], bodyStart: tokens[open ?? 0]?.end ?? end };
  const other: Item = { ...item, kind: IMPORT.test(text) ? 'import' : 'other', name: text };
  if (text.startsWith('# define ')) return { ...item, kind: 'variable', name: words[2] ?? '' };
  if (other.kind === 'import' || words[0] === '#' || STATEMENT.test(words[0] ?? '')) return other;
  const bracket = words.indexOf('(');
  if (isAssignment(words) || (open === undefined && bracket === -1 && words.at(-1) === ';')) {
    const declared = words
      .slice(
        0,
        words.findIndex((word) => /^[=;]$/.test(word)),
      )
      .filter(isName);
    return declared.length > 1 ? { ...item, kind: 'variable', name: declared.at(-1) as string } : other;
  }
  if (open === undefined) return other;
  const keyword = words.findLastIndex((word, at) => TYPE.test(word) && (bracket === -1 || at === bracket - 2));
  const isType = keyword !== -1 && (bracket === -1 || words[keyword] === 'record');
  if (bracket !== -1 && !isType)
    return { ...item, kind: 'function', name: functionName(words, bracket), signature: signatureOf(words, bracket) };
  if (!isType && words[0] !== 'namespace') return other;
  const members = outlineBraces(tokens.slice(open + 1, pastClosing(tokens, open, '{}') - 1), depth - 1);
  if (!isType) return { ...item, kind: 'namespace', name: words.slice(1).join(''), members };
  return { ...item, kind: 'class', name: words[keyword + 1] ?? tokens.at(-2)?.text ?? '', members };
}

export function outlineBraces(tokens: readonly Token[], depth: number): Item[] {
  const items: Item[] = [];
  for (let from = 0; depth > 0 && from < tokens.length; ) {
    const { to, open } = extentOf(tokens, from);
    items.push(itemOf(tokens.slice(from, to), open === undefined ? undefined : open - from, depth));
    from = to;
  }
  return items;
}
