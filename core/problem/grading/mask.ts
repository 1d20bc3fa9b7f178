import type { Mask } from '../problem.js';

export function passesAll(mask: Mask | null): boolean {
  return mask !== null && !mask.includes('0');
}

export function countPassed(mask: Mask | null): number {
  let passed = 0;
  for (let place = 0; mask !== null && place < mask.length; place++) if (mask[place] === '1') passed++;
  return passed;
}

/** The numbers, from 1, of the tests that pass in `after` but not in `before`. Swap the two for those broken. */
export function gained(before: Mask | null, after: Mask | null): number[] {
  return [...(after ?? '')].flatMap((mark, test) => (mark === '1' && before?.[test] !== '1' ? [test + 1] : []));
}

/** Passes a further test and breaks none. */
export function improves(before: Mask | null, after: Mask | null): boolean {
  return gained(before, after).length > 0 && gained(after, before).length === 0;
}

/** The number of tests on which two masks disagree. */
export function differing(a: Mask, b: Mask): number {
  let count = 0;
  for (let test = 0; test < a.length; test++) if (a[test] !== b[test]) count++;
  return count;
}
