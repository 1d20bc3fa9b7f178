import fc from 'fast-check';
import { expect, it } from 'vitest';
import { LEVELS } from '../../common/level.js';
import { decide, height, type Situation } from './policy.js';

const level = fc.constantFrom(...LEVELS);
const situations: fc.Arbitrary<Situation> = fc.record({
  move: fc.constantFrom('start', 'edit', 'more', 'again'),
  seen: fc.option(level),
  secondsSinceClimb: fc.integer({ min: -10, max: 70 }),
  waitSeconds: fc.constantFrom(0, 30),
  start: fc.constant('tests'),
  cap: level,
  top: level,
  affordable: fc.boolean(),
});

function always(holds: (situation: Situation) => void): void {
  fc.assert(fc.property(situations, holds), { seed: 1, numRuns: 1000 });
}

const OPEN = { start: 'tests', cap: 'code', top: 'code', affordable: true } as const;

it('never goes above the cap, the top rung or the budget', () =>
  always((situation) => {
    const { level } = decide(situation);
    expect(height(level)).toBeLessThanOrEqual(Math.min(height(situation.cap), height(situation.top)));
    expect(level !== 'code' || situation.affordable).toBe(true);
  }));

it('climbs at most one rung, and none for the same code again', () =>
  always((situation) => {
    const { seen, move } = situation;
    const limit = seen === null ? 0 : height(seen) + (move === 'again' ? 0 : 1);
    expect(height(decide(situation).level)).toBeLessThanOrEqual(limit);
  }));

it('starts at the bottom after progress', () =>
  always((situation) => {
    expect(decide({ ...situation, move: 'start' }).level).toBe('tests');
  }));

it('starts a student who needs more support higher, and still under the cap and the budget', () =>
  always((situation) => {
    const supported = { ...situation, move: 'start', start: 'code', top: 'code' } as const;
    const limit = Math.min(height(situation.cap), height(situation.affordable ? 'code' : 'operation'));
    expect(decide(supported).level).toBe(LEVELS[limit]);
  }));

it('shows a rung again without starting a new wait', () =>
  always((situation) => {
    fc.pre(situation.seen !== null);
    expect(decide({ ...situation, ...OPEN, move: 'again' })).toMatchObject({ level: situation.seen, climbed: false });
  }));

it('keeps its word on what more will bring, and when', () =>
  always((situation) => {
    const { level, climbed, next } = decide(situation);
    fc.pre(climbed || level === situation.seen);
    const elapsed = climbed ? 0 : Math.max(0, situation.secondsSinceClimb);
    const climbsAfter = (seconds: number) =>
      decide({ ...situation, move: 'more', seen: level, secondsSinceClimb: elapsed + seconds }).climbed;
    if (next.kind === 'wait') expect([climbsAfter(next.seconds - 1), climbsAfter(next.seconds)]).toEqual([false, true]);
    else if (next.kind === 'ready') expect(climbsAfter(0)).toBe(true);
    else expect(climbsAfter(1000)).toBe(false);
  }));

it('gives the location at once, and later rungs for an edit or a wait', () => {
  const fresh = { ...OPEN, waitSeconds: 30, secondsSinceClimb: 0 };
  expect(decide({ ...fresh, move: 'more', seen: 'tests' }).level).toBe('location');
  expect(decide({ ...fresh, move: 'more', seen: 'location' }).next).toEqual({ kind: 'wait', seconds: 30 });
  expect(decide({ ...fresh, move: 'edit', seen: 'location' }).level).toBe('operation');
});

it('never stops on an empty rung, and gets past it from any start', () =>
  always((situation) => {
    const gapped = { ...situation, ...OPEN, start: situation.cap, empty: ['location', 'operation'] } as const;
    expect(['tests', 'code']).toContain(decide(gapped).level);
    expect(decide({ ...gapped, move: 'more', seen: 'tests', secondsSinceClimb: 30 }).level).toBe('code');
  }));

it('makes a student wait for code, even straight from the tests', () => {
  const gapped = { ...OPEN, waitSeconds: 30, secondsSinceClimb: 0, move: 'more', seen: 'tests' } as const;
  expect(decide({ ...gapped, empty: ['location'] }).level).toBe('operation');
  expect(decide({ ...gapped, empty: ['location', 'operation'] }).next).toEqual({ kind: 'wait', seconds: 30 });
});
