/** Undoes what phones, word processors and web pages do to the characters of code. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { DOUBLE_QUOTES, type Fragment, plainSignOf, SINGLE_QUOTES, scan } from '../../program/index.js';

const DOUBLE = new RegExp(`[${DOUBLE_QUOTES}]`, 'g');
const SINGLE = new RegExp(`[${SINGLE_QUOTES}]`, 'g');

const NOT_ASCII = /\P{ASCII}/u;
const ODD_SPACE = /(?! )[\p{Zs}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\u0085\u2028\u2029]/u;
const INVISIBLE = /[\p{Cf}\p{Default_Ignorable_Code_Point}]/gu;

function plainQuotes(quotes: string): string {
  return quotes.replace(DOUBLE, '"').replace(SINGLE, "'");
}

/** Only the quotes around a string change. What it holds is the student's own. */
function straightenString(text: string, language: Language): string {
  if (/^("""|'''|\w)/.test(text)) return text;
  if (/^([“”]{3}|[‘’]{3})/.test(text)) return text.replace(/^.{3}|.{3}$/g, plainQuotes);
  if (/^["']/.test(text)) {
    // One that a plain quote opened and none closed may have been closed by a curly one.
    const isClosed = text.length > 1 && text.endsWith(text.charAt(0));
    return isClosed ? text : text.replace(text.startsWith('"') ? /[“”](?=[^“”]*$)/ : /[‘’](?=[^‘’]*$)/, plainQuotes);
  }
  const isCharacter = language !== 'python' && plainQuotes(text).startsWith("'") && text.length === 3;
  return isCharacter ? plainQuotes(text) : text.replace(/^.|\\.|.$/g, plainQuotes);
}

function straightenSign({ kind, text }: Fragment, next: Fragment | undefined, language: Language): string {
  if (kind === 'comment' || !NOT_ASCII.test(text)) return text;
  if (kind === 'string') return straightenString(text, language);
  // Word makes one short dash of two hyphens.
  if (text === '–' && /^[;)]$/.test(next?.text ?? '')) return '--';
  return plainSignOf(text) ?? text;
}

/** Curly quotes, dashes, mathematical signs and full-width punctuation. */
export function plainSigns(code: string, language: Language): string {
  if (!NOT_ASCII.test(code)) return code;
  const lexemes = scan(code, language);
  return lexemes.map((lexeme, i) => straightenSign(lexeme, lexemes[i + 1], language)).join('');
}

/** Invisible marks, odd spaces and odd line breaks. */
export function plainSpaces(code: string, language: Language): string {
  if (!ODD_SPACE.test(code)) return code;
  const lexemes = scan(code, language);
  // Some scripts need a joiner between the letters of a name.
  const isJoiner = (i: number) =>
    /^\p{Join_Control}$/u.test(lexemes[i]?.text ?? '') &&
    /(?![a-z])\p{L}$/iu.test(lexemes[i - 1]?.text.slice(-2) ?? '');
  const plain = (text: string) =>
    text
      .replace(/[\p{Zs}\u2800\u3164]/gu, ' ')
      .replace(INVISIBLE, '')
      .replace(/[\u0085\u2028\u2029]/g, '\n');
  const mended = lexemes
    .map(({ kind, text }, i) =>
      kind === 'comment' || kind === 'string' || !NOT_ASCII.test(text) || isJoiner(i) ? text : plain(text),
    )
    .join('');
  if (mended === code) return code;
  // Whatever did this to the code did it to the margins of long strings too, or to every space if it left none plain.
  const everySpace = !code.includes(' ') && mended.includes(' ');
  return mended.replace(everySpace ? /\u00a0+/g : /^[\u00a0\u200b ]+/gm, plain);
}
