/** Compares two submissions to a problem whose tests may have changed between them. */
import { countPassed, type Mask, passesAll } from '../../problem/index.js';
import { type Graded, prepareSameCode, type Store, selectSuites } from '../../store/index.js';

export type Compared = Pick<Graded, 'id' | 'mask' | 'suiteId'> & Partial<Pick<Graded, 'textId'>>;

export interface Comparer {
  /** Both masks, cut down to the tests that both were run on. Nothing if none is known to be shared. */
  shared(before: Compared, after: Compared): [Mask | null, Mask | null] | undefined;
  /** How many more of those tests `after` passes. Compiling counts for one more. */
  gain(before: Compared, after: Compared): number | undefined;
  /** Whether `before` was run on every test that `after` was. */
  covers(before: Compared, after: Compared): boolean;
}

/** A mask's marks for the tests `wanted`, each of which is among its own `tests`. */
export function marksFor(mask: Mask, tests: readonly string[], wanted: readonly string[]): Mask {
  const marks = new Map(tests.map((test, place) => [test, mask[place]]));
  return wanted.map((test) => marks.get(test)).join('');
}

const scoreOf = (mask: Mask | null): number => (mask === null ? -1 : countPassed(mask));

/** Where each test that two suites share lies in the earlier one's masks and in the later one's. */
interface Overlap {
  before: number[];
  after: number[];
  /** The later suite has no other test. */
  isWhole: boolean;
}

function overlapOf(was: readonly string[], now: readonly string[]): Overlap {
  const placesIn = (tests: readonly string[]) => new Map(tests.map((test, place) => [test, place]));
  const [earlier, later] = [placesIn(was), placesIn(now)];
  const both = now.filter((test) => earlier.has(test));
  return {
    before: both.map((test) => earlier.get(test) as number),
    after: both.map((test) => later.get(test) as number),
    isWhole: both.length === now.length,
  };
}

const marksAt = (mask: Mask, places: readonly number[]): Mask =>
  places.reduce((marks, place) => marks + mask.charAt(place), '');

/** Nothing where either's tests were not recorded. A term has few pairs of suites, so each is worked out once. */
function openOverlaps(store: Store, problemId: number | null) {
  const suites = new Map(
    [...selectSuites(store, problemId)].map(([id, { tests }]) => [id, { tests, overlaps: new Map<object, Overlap>() }]),
  );
  return (before: Compared, after: Compared): Overlap | undefined => {
    const [was, now] = [suites.get(before.suiteId ?? 0), suites.get(after.suiteId ?? 0)];
    if (!was?.tests || !now?.tests) return undefined;
    if (!was.overlaps.has(now)) was.overlaps.set(now, overlapOf(was.tests, now.tests));
    return was.overlaps.get(now);
  };
}

export function openComparer(store: Store, problemId: number | null): Comparer {
  const overlapFor = openOverlaps(store, problemId);
  const isSameCode = prepareSameCode(store);
  const isSameText = (a: Compared, b: Compared) =>
    a.textId === undefined || b.textId === undefined ? isSameCode(a.id, b.id) : a.textId === b.textId;
  const inOneSuite = (a: Compared, b: Compared) => a.suiteId !== null && a.suiteId === b.suiteId;

  function align(before: Compared, after: Compared): ReturnType<Comparer['shared']> {
    if (inOneSuite(before, after) || before.mask === null || after.mask === null) return [before.mask, after.mask];
    const overlap = overlapFor(before, after);
    // With no record of the tests, their number is all there is to go by.
    if (!overlap) return before.mask.length === after.mask.length ? [before.mask, after.mask] : undefined;
    if (overlap.after.length === 0) return undefined;
    return [marksAt(before.mask, overlap.before), marksAt(after.mask, overlap.after)];
  }

  /** A new limit, a new comparison or chance can turn a test too, and that is not the student's doing. */
  function shared(before: Compared, after: Compared): ReturnType<Comparer['shared']> {
    const unchanged = before.mask !== after.mask && isSameText(before, after);
    return unchanged ? [after.mask, after.mask] : align(before, after);
  }

  return {
    shared,
    gain(before, after) {
      const masks = shared(before, after);
      if (masks) return scoreOf(masks[1]) - scoreOf(masks[0]);
      return passesAll(after.mask) && !passesAll(before.mask) ? 1 : undefined;
    },
    covers(before, after) {
      if (inOneSuite(before, after)) return true;
      return overlapFor(before, after)?.isWhole ?? (after.mask?.length ?? 0) <= (before.mask?.length ?? 0);
    },
  };
}
