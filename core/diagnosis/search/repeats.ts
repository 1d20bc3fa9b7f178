/** A student who has understood a slip mends it everywhere at once. */
import { diffArrays } from 'diff';
import { distance, type Program } from '../../program/index.js';
import { type Hunk, tokensOf } from './hunks.js';

/** Tokens changed by the repeats that make one step. */
const MAX_COST = 16;

const isString = (token: string): boolean => /^\w*["']/.test(token);

function changesIn(from: string[], to: string[]): { sign: string; items: string[] }[] {
  return diffArrays(from, to).flatMap(({ added, removed, value }) =>
    added || removed ? { sign: added ? '+' : '-', items: value } : [],
  );
}

function sidesOf({ grammar }: Program, hunks: readonly Hunk[]): [string[], string[]] {
  const side = (lines: string[]): string[] => lines.flatMap((line) => tokensOf(grammar, [line.trim()]));
  return [side(hunks.flatMap(({ removed }) => removed)), side(hunks.flatMap(({ added }) => added))];
}

/** Equal for the same change, whatever variables it is about. Empty for one of layout or braces alone. */
function slipOf(program: Program, hunks: readonly Hunk[]): string {
  const changes = changesIn(...sidesOf(program, hunks));
  const tokens = changes.flatMap(({ items }) => items);
  if (tokens.every((token) => /^[{}]$/.test(token))) return '';
  const [old, fresh] = tokens;
  if (old && fresh && changes.length === 2 && tokens.length === 2 && tokens.every(isString))
    return JSON.stringify(changesIn([...old], [...fresh]));
  const isVariable = (token: string): boolean => program.variables.some(({ name }) => name === token);
  const blank = (token: string): string =>
    isString(token) ? '""' : isVariable(token) && !tokens.every(isVariable) ? '$' : token;
  return [...new Set(changes.map(({ sign, items }) => sign + items.map(blank).join(' ')))].join(' ');
}

export function joinRepeats(program: Program, parts: readonly Hunk[][]): Hunk[][] {
  const groups: { slip: string; cost: number; hunks: Hunk[] }[] = [];
  for (const hunks of parts) {
    const [slip, cost] = [slipOf(program, hunks), distance(...sidesOf(program, hunks))];
    const group = groups.find((each) => slip !== '' && each.slip === slip && each.cost + cost <= MAX_COST);
    if (group) Object.assign(group, { cost: group.cost + cost, hunks: [...group.hunks, ...hunks] });
    else groups.push({ slip, cost, hunks });
  }
  return groups.map(({ hunks }) => hunks);
}
