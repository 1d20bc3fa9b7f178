/** What symbols leave open: brackets, blocks and a string. New symbols can replace old ones only if the two agree. */
import { DEDENT, INDENT, kindOf } from './transcript.js';

/** A shape is one number with a digit for each kind of bracket, so the shape of a run is the sum of its symbols'. */
const BASE = 64;
const STEPS = new Map(
  [
    ['(', ')'],
    ['[', ']'],
    ['{', '}'],
    [INDENT, DEDENT],
  ].flatMap(([opening, closing], kind): [string | undefined, number][] => [
    [opening, 2 * BASE ** kind],
    [closing, -2 * BASE ** kind],
  ]),
);

export function shapeOf(symbol: string): number {
  const kind = kindOf(symbol);
  return kind === 'open' ? 1 : kind === 'close' ? -1 : (STEPS.get(symbol) ?? 0);
}

export function isInString(shape: number): boolean {
  return shape % 2 !== 0;
}

export function belongsInString(symbol: string): boolean {
  return ['char', 'close'].includes(kindOf(symbol));
}

/** The shape before each symbol. */
export function shapesBefore(symbols: readonly string[]): number[] {
  let shape = 0;
  return symbols.map((symbol) => {
    shape += shapeOf(symbol);
    return shape - shapeOf(symbol);
  });
}
