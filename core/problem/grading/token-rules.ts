/** Kattis's default output validator. */
import type { TokenRules } from '../problem.js';

/** Narrower than `\s`. */
const BLANKS = /([ \t\n\r\v\f]+)/;
/** No infinity, NaN or hexadecimal. */
const FLOAT = /^[+-]?(\d+(\.\d*)?|\.\d+)([Ee][+-]?\d+)?$/;

export function isFloat(token: string): boolean {
  return FLOAT.test(token);
}

export function lowerAscii(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** The tokens, and the blanks between them where those count. */
export function piecesOf(text: string, { caseSensitive, spaceSensitive }: TokenRules): string[] {
  const pieces = (caseSensitive ? text : lowerAscii(text)).split(BLANKS);
  return pieces.filter((piece, index) => piece !== '' && (spaceSensitive || index % 2 === 0));
}

function isClose(given: string, answer: string, { absolute, relative }: TokenRules): boolean {
  if (!isFloat(given) || !isFloat(answer)) return false;
  const error = Math.abs(Number(given) - Number(answer));
  if (!Number.isFinite(error)) return false;
  return (
    (absolute !== null && error <= absolute) || (relative !== null && error <= relative * Math.abs(Number(answer)))
  );
}

export function tokensAgree(output: string, expected: string, rules: TokenRules): boolean {
  const [given, answers] = [piecesOf(output, rules), piecesOf(expected, rules)];
  return (
    given.length === answers.length &&
    answers.every((answer, index) => given[index] === answer || isClose(given[index] as string, answer, rules))
  );
}
