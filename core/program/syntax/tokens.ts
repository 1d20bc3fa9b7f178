import { distance as levenshtein } from 'fastest-levenshtein';
import type { Grammar } from './grammar.js';
import { lexemes } from './lexemes.js';

/** Stand for a change of indentation, which is a token where it makes blocks. */
const INDENT = '→';
const DEDENT = '←';

/** The tokens by which the size of a change is measured. */
export function lex(grammar: Grammar, text: string): string[] {
  const found = lexemes(grammar, text);
  if (grammar.braces || !text.includes('\n')) return found.map((lexeme) => lexeme.text);

  const tokens: string[] = [];
  const indents: number[] = [];
  let [depth, previousEnd] = [0, 0];
  for (const { text: token, start } of found) {
    const lineStart = previousEnd + text.slice(previousEnd, start).lastIndexOf('\n') + 1;
    if (depth === 0 && lineStart > previousEnd) {
      const indent = start - lineStart;
      if (tokens.at(-1) === ':') {
        indents.push(indent);
        tokens.push(INDENT);
      }
      while (indent < (indents.at(-1) ?? 0)) {
        indents.pop();
        tokens.push(DEDENT);
      }
    }
    if ('([{'.includes(token)) depth++;
    if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
    tokens.push(token);
    previousEnd = start + token.length;
  }
  return [...tokens, ...indents.map(() => DEDENT)];
}

/** The fewest insertions, deletions and replacements of tokens that turn one list into the other. */
export function distance(a: readonly string[], b: readonly string[]): number {
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < endA && start < endB && a[start] === b[start]) start++;
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];
  if (endA === start || endB === start) return endA + endB - 2 * start;

  // The library compares characters, 32 at a time, so each different token is given one.
  const characters = new Map<string, string>();
  function spelt(tokens: readonly string[], end: number): string {
    let text = '';
    for (let at = start; at < end; at++) {
      const token = tokens[at] as string;
      if (!characters.has(token)) characters.set(token, String.fromCharCode(characters.size));
      text += characters.get(token);
    }
    return text;
  }
  return levenshtein(spelt(a, endA), spelt(b, endB));
}
