/**
 * Splits any text, even a fragment or a broken program, in linear time. `lexemes` reads it as the search counts it,
 * where a quote that is never closed is a token. `scan` reads it as it was typed, where that quote opens a string.
 */

import type { Language } from '../../../sandboxes/sandbox.js';
import type { Grammar } from './grammar.js';
import { GRAMMARS } from './languages/index.js';
import { DOUBLE_QUOTES, LITERAL, quoted, SINGLE_QUOTES } from './literals.js';

// An escaped quote starts no string, or an unclosed line of them would be scanned again from each.
const TOKEN = String.raw`"""[^]*?"""|'''[^]*?'''|(?<!\\)(?:${LITERAL})|\d+\.\d*\w*|[\p{L}\w$]+|[-+*/%<>=!&|^]=|&&|\|\||\+\+|--|<<|>>|->|//|\*\*|\S`;

const lexers = new WeakMap<Grammar, RegExp>();

export interface Lexeme {
  text: string;
  start: number;
}

/** Splits any text, even a fragment or a broken program, into tokens. Comments and layout are left out. */
export function lexemes(grammar: Grammar, text: string): Lexeme[] {
  let lexer = lexers.get(grammar);
  if (!lexer) {
    lexer = new RegExp(`${grammar.comment.source}|(${TOKEN})`, 'gu');
    lexers.set(grammar, lexer);
  }
  const found: Lexeme[] = [];
  // Comments that never close are disguised, or the rest of the text would be scanned again from each.
  const closed = text.lastIndexOf('*/') + 1;
  const scanned = text.slice(0, closed) + text.slice(closed).replaceAll('/*', '/@');
  // `matchAll` would copy the expression for each text, which takes longer than reading a line.
  for (let match = lexer.exec(scanned); match; match = lexer.exec(scanned)) {
    if (match[1]) found.push({ text: text.slice(match.index, lexer.lastIndex), start: match.index });
  }
  return found;
}

export interface Fragment {
  kind: 'comment' | 'string' | 'space' | 'token';
  text: string;
}

// Every closer is optional, so that nothing is scanned twice.
// A string with plain quotes is read as the compiler reads it, whatever it holds.
const long = (quote: string, closers = quote) => String.raw`${quote}{3}(?:\\[\s\S]|[\s\S])*?(?:${closers}{3}|$)`;
const short = (quote: string) => `${quoted(quote, '\\n', '[^]')}?`;
const SHORT_STRINGS = [
  short('"'),
  short("'"),
  `(?!")${quoted(`"${DOUBLE_QUOTES}`)}?`,
  // An apostrophe within a word does not end a string that a phone opened.
  String.raw`[${SINGLE_QUOTES}](?:\\.|(?<=\w)’(?=\w)|[^'${SINGLE_QUOTES}\\\n])*['${SINGLE_QUOTES}]?`,
];
const LONG_STRINGS: Record<Language, string[]> = {
  python: [long('"'), long("'"), long('[“”]', '["“”]'), long('[‘’]', "['‘’]")],
  java: [long('"'), long('[“”]', '["“”]')],
  cpp: [String.raw`(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|$)`],
  c: [],
};
/** In C++ a number may have apostrophes between its digits. */
const GROUPED_NUMBER = String.raw`\d\w*(?:'\w+)*|`;

const STRING_START = new RegExp(`^(["'${DOUBLE_QUOTES}${SINGLE_QUOTES}]|\\w{1,3}")`);

function kindOf(text: string, language: Language): Fragment['kind'] {
  if (language === 'python' ? text.startsWith('#') : text.length > 1 && text.startsWith('/')) return 'comment';
  return STRING_START.test(text) ? 'string' : text.trim() === '' ? 'space' : 'token';
}

export function scan(code: string, language: Language): Fragment[] {
  const comment = GRAMMARS[language].comment.source + (language === 'python' ? '' : String.raw`|/\*[^]*`);
  const strings = [...LONG_STRINGS[language], ...SHORT_STRINGS].join('|');
  const word = String.raw`${language === 'cpp' ? GROUPED_NUMBER : ''}[\p{L}\p{N}_]+`;
  const pattern = new RegExp(String.raw`${comment}|${strings}|\s+|${word}|.`, 'gu');
  // Telling the kinds by groups would take a match object for each lexeme, and cost several times as much.
  return (code.match(pattern) ?? []).map((text) => ({ kind: kindOf(text, language), text }));
}

/** What is left of a program without its comments and layout. Python's indentation is more than layout, and stays. */
export function essence(code: string, language: Language): string {
  const kept: string[] = [];
  let indentation: string | undefined = '';
  for (const { kind, text } of scan(`\n${code}`, language)) {
    if (kind === 'space' && text.includes('\n')) indentation = text.slice(text.lastIndexOf('\n'));
    if (kind === 'space' || kind === 'comment') continue;
    kept.push(language === 'python' && indentation ? indentation + text : text);
    indentation = undefined;
  }
  return kept.join(' ');
}
