import fc from 'fast-check';
import { expect, test } from 'vitest';
import { challengers, type Rated, shownOf } from './choice.js';

const rated = (chance: number, more: Partial<Rated> = {}) =>
  ({ chance, placeChance: 0.5, solves: true, vouched: false, ...more }) as Rated;

test("the rules' choice gives way only to a fix that is clearly likelier, and likelier than not", () => {
  const [ruled, weak] = [rated(0.6, { ruled: 'code' }), rated(0.25, { ruled: 'code' })];
  const [close, likelier, step] = [rated(0.63), rated(0.7), rated(0.9, { solves: false })];
  expect(shownOf([ruled, close, step])).toBe(ruled);
  expect(shownOf([ruled, close, step, likelier])).toBe(likelier);
  expect(shownOf([weak, rated(0.45)])).toBe(weak);
});

test('where the rules show no code, a fix must convince by itself', () => {
  expect(shownOf([rated(0.9, { ruled: 'location' }), rated(0.4)])).toBeUndefined();
  expect(shownOf([rated(0.9, { ruled: 'location' }), rated(0.6)])?.chance).toBe(0.6);
});

test('an unlikely change in an unlikely place is not shown, unless a clue vouches for it', () => {
  const unlikely = { ruled: 'code', placeChance: 0.05 } as const;
  expect(shownOf([rated(0.05, unlikely)])).toBeUndefined();
  expect(shownOf([rated(0.05, { ...unlikely, vouched: true })])).toBeDefined();
  expect(shownOf([rated(0.05, { ...unlikely, placeChance: 0.8 })])).toBeDefined();
});

test("no challenger is less likely than the rules' code", () => {
  const chance = fc.double({ min: 0, max: 1, noNaN: true });
  const contender = fc.tuple(chance, fc.boolean()).map(([value, solves]) => rated(value, { solves }));
  fc.assert(
    fc.property(contender, fc.array(contender), (first, others) => {
      const better = challengers([{ ...first, ruled: 'code' }, ...others]);
      expect(better.filter((each) => each.chance <= first.chance || !others.includes(each))).toEqual([]);
    }),
    { seed: 1 },
  );
});
