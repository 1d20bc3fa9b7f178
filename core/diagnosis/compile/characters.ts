/** Characters that word processors, web pages and East Asian keyboards put into code. */
import type { Language, Splice } from '../../../sandboxes/sandbox.js';
import { plainSignOf, scan } from '../../program/index.js';

const QUOTES_AND_BLANKS: [RegExp, string][] = [
  [/[“”„]/, '"'],
  [/[‘’´]/, "'"],
  [/\p{Z}/u, ' '],
  [/[\p{Cf}\p{Cc}]/u, ''],
];
const UNUSUAL = /[^\t\n\r\f -~]/g;
const CURLY_QUOTE = /[“”‘’]/g;

function plainFormOf(character: string): string | undefined {
  return QUOTES_AND_BLANKS.find(([pattern]) => pattern.test(character))?.[1] ?? plainSignOf(character);
}

/** What each odd character should be. Comments and the text inside strings may hold anything. */
export function oddCharacters(code: string, language: Language): Splice[] {
  let offset = 0;
  return scan(code, language).flatMap(({ kind, text: fragment }) => {
    const from = offset;
    offset += fragment.length;
    if (kind === 'comment' || (kind === 'string' && /^\w*(["']).*\1$/s.test(fragment))) return [];
    return [...fragment.matchAll(kind === 'string' ? CURLY_QUOTE : UNUSUAL)].flatMap(({ 0: character, index }) => {
      const [start, text] = [from + index, plainFormOf(character)];
      const isTrailing = text === ' ' && code[start + 1] === '\n';
      return text === undefined ? [] : { start, end: start + 1, text: isTrailing ? '' : text };
    });
  });
}

/** Names an odd character and its column, since it may be invisible or look like the right one. */
export function describeCharacter(code: string, { start, text }: Splice): string {
  const point = code.charCodeAt(start).toString(16).toUpperCase().padStart(4, '0');
  const column = start - code.slice(0, start).lastIndexOf('\n');
  const what = text.trim() === '' ? 'one that cannot be seen' : code.charAt(start);
  return `Here it is ${what} (U+${point}), in column ${column}.`;
}
