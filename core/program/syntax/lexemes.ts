/** A rough split of code, good enough to tell strings and comments from the rest even where nothing parses. */
import type { Language } from '../../../sandboxes/sandbox.js';

export interface Fragment {
  kind: 'comment' | 'string' | 'space' | 'token';
  text: string;
}

// Every closer is optional, so that nothing is scanned twice.
const COMMENTS = { hash: String.raw`#[^\n]*`, slash: String.raw`//[^\n]*|/\*[\s\S]*?(?:\*/|$)` };
/** What keyboards of various languages put for `"` and for `'`. */
export const DOUBLE_QUOTES = '“”„‟«»″＂「」';
export const SINGLE_QUOTES = '‘’‚‛′´＇';

// A string with plain quotes is read as the compiler reads it, whatever it holds.
const long = (quote: string, closers = quote) => String.raw`${quote}{3}(?:\\[\s\S]|[\s\S])*?(?:${closers}{3}|$)`;
const short = (quote: string) => String.raw`${quote}(?:\\[\s\S]|[^${quote}\\\n])*${quote}?`;
const SHORT_STRINGS = [
  short('"'),
  short("'"),
  String.raw`[${DOUBLE_QUOTES}](?:\\.|[^"${DOUBLE_QUOTES}\\\n])*["${DOUBLE_QUOTES}]?`,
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
  const comment = language === 'python' ? COMMENTS.hash : COMMENTS.slash;
  const strings = [...LONG_STRINGS[language], ...SHORT_STRINGS].join('|');
  const word = String.raw`${language === 'cpp' ? GROUPED_NUMBER : ''}[\p{L}\p{N}_]+`;
  const pattern = new RegExp(String.raw`${comment}|${strings}|\s+|${word}|.`, 'gu');
  // Telling the kinds by groups would take a match object for each lexeme, and cost several times as much.
  return (code.match(pattern) ?? []).map((text) => ({ kind: kindOf(text, language), text }));
}

export function countTokens(code: string, language: Language): number {
  return scan(code, language).filter(({ kind }) => kind === 'token' || kind === 'string').length;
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
