/** How much code a step gives away. The budget for code is counted in the same tokens. */
import { distance, type Grammar, lexemes } from '../../program/index.js';
import type { Hunk } from './hunks.js';

/** Marks that follow from where a statement stands, and so may come or go when it moves. */
const FRAMING = /^([{}:]|else)$/;

/** Names, literals and symbols, without comments and layout. */
export function codeTokens(grammar: Grammar, code: string): string[] {
  return lexemes(grammar, code).map(({ text }) => text);
}

/**
 * What lies between the first and the last difference is charged whole, unless fewer edits make it. Deletions count
 * among those edits: otherwise a row of dummy tokens could be whittled down to the solution for nothing.
 */
function charge(old: readonly string[], fresh: readonly string[]): number {
  let [head, tail] = [0, 0];
  const most = Math.min(old.length, fresh.length);
  while (head < most && old[head] === fresh[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  return Math.min(fresh.length - head - tail, distance(old, fresh));
}

export function countNewTokens(grammar: Grammar, hunks: readonly Hunk[]): number {
  const sides = hunks.map(({ removed, added }) => ({
    old: codeTokens(grammar, removed.join('\n')),
    fresh: codeTokens(grammar, added.join('\n')),
  }));
  const [old, fresh] = [sides.flatMap((side) => side.old), sides.flatMap((side) => side.fresh)];
  const content = (tokens: string[]): string => tokens.filter((token) => !FRAMING.test(token)).join(' ');
  const apart = sides.reduce((sum, side) => sum + charge(side.old, side.fresh), 0);
  const isMove = sides.length > 1 && content(old) !== '' && content(old) === content(fresh);
  // A diff of lines may cut one change in two, at a brace or a blank line.
  return Math.min(apart, isMove ? 1 : distance(old, fresh));
}
