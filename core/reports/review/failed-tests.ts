import type { Mask, Problem } from '../../problem/index.js';
import { type Suite, testKeys } from '../../store/index.js';

/** Tells which of today's tests a stored mask fails, by their places from 0. They may have been reordered or added to. */
export function failedToday(problem: Problem, suites: Map<number, Suite>) {
  const keys = testKeys(problem);
  /** For each of today's tests, its place in a suite. Tests that share a key keep their order. */
  const placesIn = (then: readonly string[]): number[] => {
    const left: (string | null)[] = [...then];
    return keys.map((key) => {
      const place = left.indexOf(key);
      if (place >= 0) left[place] = null;
      return place;
    });
  };
  const places = new Map([...suites].map(([id, { tests }]) => [id, tests && placesIn(tests)]));

  return ({ mask, suiteId }: { mask: Mask | null; suiteId: number | null }): number[] => {
    // Where the tests were not recorded, the same number of them is all that there is to go by.
    const at = (suiteId !== null && places.get(suiteId)) || (mask?.length === keys.length ? [...keys.keys()] : []);
    return [...at.keys()].filter((now) => mask?.[at[now] ?? -1] === '0');
  };
}
