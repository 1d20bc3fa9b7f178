import { distance } from 'fastest-levenshtein';
import type { Run } from '../../../sandboxes/sandbox.js';
import { normalise, passes, type Rules, type Test } from '../../problem/index.js';

/** Characters compared. What differs later than this is credited when the start is right. */
const COMPARED = 600;
/** Characters that are read at all. A test of speed may have a very long output. */
const READ = 1500;

function similarity(a: string, b: string): number {
  const [x, y] = [a.slice(0, COMPARED), b.slice(0, COMPARED)];
  return x === y ? 1 : 1 - distance(x, y) / Math.max(x.length, y.length);
}

const withoutBlanks = (text: string): string => text.replace(/\s+/g, '');
const numbersIn = (text: string): string => text.match(/-?\d+/g)?.join(' ') ?? '';
const wordsIn = (text: string): string[] => text.match(/\S+/g) ?? [];

/** How many words of an output are right before its first mistake. */
export function rightWords(actual: string, expected: string): number {
  const [got, wanted] = [wordsIn(actual), wordsIn(expected)];
  const wrong = wanted.findIndex((word, i) => word !== got[i]);
  return wrong < 0 ? wanted.length : wrong;
}

/**
 * How near a run came, from 0 to 1; only a pass earns 1. Most wrong programs fail every test, so the mask alone cannot
 * tell the search that it is getting warmer. The right values in the wrong layout are worth the most. A longer right
 * start counts too, since with several bugs that is all that mending the first one shows.
 */
export function creditFor(test: Test, run: Run, rules: Rules): number {
  if (passes(test, run, rules)) return 1;
  if (test.input.kind === 'call') {
    if (run.ending !== 'finished') return 0;
    if (run.output === 'None' || run.output === 'null') return 0.05;
    return /^["'[({]/.test(test.expected) ? 0.1 + 0.4 * similarity(run.output, test.expected) : 0.1;
  }
  // Layout that the comparison ignores must earn nothing, or a final newline would count as progress.
  const comparison = test.compare ?? rules.compare;
  const read = (text: string): string => normalise(text.slice(0, READ), comparison);
  const [actual, expected] = [read(run.output), read(test.expected)];
  const [bare, bareExpected] = [withoutBlanks(actual), withoutBlanks(expected)];
  const values = /\d/.test(expected)
    ? similarity(numbersIn(actual), numbersIn(expected))
    : Number(bare.includes(bareExpected));
  const start = rightWords(actual, expected) / Math.max(1, wordsIn(expected).length);
  const nearness = 0.2 * (values + similarity(bare, bareExpected)) + 0.15 * (similarity(actual, expected) + start);
  return run.ending === 'finished' ? 0.05 + nearness + (values === 1 ? 0.1 : 0) : nearness / 2;
}
