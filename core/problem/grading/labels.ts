import type { Test } from '../problem.js';

/**
 * What follows the word "Test" wherever one is named. `place` is its place in the mask, from 1. Names sort as text, so
 * the place alone would call `2.in` the fourth of eleven. A hidden test's name may say what it holds, so unless that is
 * a number it goes by its place, marked as such.
 */
export function testLabel({ name, public: shown }: Test, place: number): string {
  if (!/^\d+$/.test(name)) return shown ? name : `#${place}`;
  return Number(name) === place ? String(place) : name;
}

/** The labels of the tests at these places, from 1, in the order in which a person counts. */
export function testLabels(tests: readonly Test[], places: readonly number[]): string[] {
  return places
    .map((place) => (tests[place - 1] ? testLabel(tests[place - 1] as Test, place) : `#${place}`))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}
