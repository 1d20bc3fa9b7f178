import fc from 'fast-check';
import { expect, test } from 'vitest';
import { challengers, type Rated, shownOf } from './choice.js';

const rated = (chance: number, more: Partial<Rated> = {}) =>
  ({ chance, placeChance: 0.5, solves: true, vouched: false, ...more }) as Rated;

test("the rules' choice gives way only to a clearly likelier one, and less readily to a step with no fix", () => {
  const ruled = rated(0.4, { ruled: 'code' });
  const [close, likelier, step] = [rated(0.43), rated(0.55), rated(0.56, { solves: false })];
  expect(shownOf([ruled, close])).toBe(ruled);
  expect(shownOf([ruled, step])).toBe(ruled);
  expect(shownOf([ruled, close, step, likelier])).toBe(likelier);
});

test('where the rules show no code, a step must convince by itself', () => {
  expect(shownOf([rated(0.9, { ruled: 'location' }), rated(0.3, { solves: false })])).toBeUndefined();
  expect(shownOf([rated(0.7, { solves: false })])?.chance).toBe(0.7);
});

test('an unlikely change in an unlikely place is not shown, unless a clue vouches for it', () => {
  const unlikely = { ruled: 'code', placeChance: 0.05 } as const;
  expect(shownOf([rated(0.05, unlikely)])).toBeUndefined();
  expect(shownOf([rated(0.05, { ...unlikely, vouched: true })])).toBeDefined();
  expect(shownOf([rated(0.05, { ...unlikely, placeChance: 0.8 })])).toBeDefined();
});

test('a change that would itself be doubted does not displace one that a clue vouches for', () => {
  const mend = rated(0.05, { ruled: 'code', vouched: true });
  expect(shownOf([mend, rated(0.18, { placeChance: 0.1 })])).toBe(mend);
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
