import { distance } from 'fastest-levenshtein';
import type { Run } from '../../../sandboxes/sandbox.js';
import { passes, type Rules, type Test } from '../../problem/index.js';

/** Characters compared. What differs later than this is credited when the start is right. */
const COMPARED = 600;

function similarity(a: string, b: string): number {
  const [x, y] = [a.slice(0, COMPARED), b.slice(0, COMPARED)];
  return x === y ? 1 : 1 - distance(x, y) / Math.max(x.length, y.length);
}

const withoutBlanks = (text: string): string => text.replace(/\s+/g, '');
const numbersIn = (text: string): string => text.match(/-?\d+/g)?.join(' ') ?? '';

/**
 * How near a run came, from 0 to 1; only a pass earns 1. Most wrong programs fail every test, so the mask alone cannot
 * tell the search that it is getting warmer. The right values in the wrong layout are worth the most.
 */
export function creditFor(test: Test, run: Run, rules: Rules): number {
  if (passes(test, run, rules)) return 1;
  const [actual, { expected }] = [run.output, test];
  if (test.input.kind === 'call') {
    if (run.ending !== 'finished') return 0;
    if (actual === 'None' || actual === 'null') return 0.05;
    return /^["'[({]/.test(expected) ? 0.1 + 0.4 * similarity(actual, expected) : 0.1;
  }
  const [bare, bareExpected] = [withoutBlanks(actual), withoutBlanks(expected)];
  const values = /\d/.test(expected)
    ? similarity(numbersIn(actual), numbersIn(expected))
    : Number(bare.includes(bareExpected));
  const nearness = 0.25 * values + 0.25 * similarity(bare, bareExpected) + 0.2 * similarity(actual, expected);
  return run.ending === 'finished' ? 0.05 + nearness + (values === 1 ? 0.1 : 0) : nearness / 2;
}
