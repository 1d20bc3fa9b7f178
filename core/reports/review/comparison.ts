/** Compares two submissions to a problem whose tests may have changed between them. */
import { countPassed, type Mask, passesAll } from '../../problem/index.js';
import { type Graded, prepareSameCode, type Store, selectSuites } from '../../store/index.js';

export type Compared = Pick<Graded, 'id' | 'mask' | 'suiteId'> & Partial<Pick<Graded, 'mayRepeat'>>;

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

export function openComparer(store: Store, problemId: number | null): Comparer {
  const suites = selectSuites(store, problemId);
  const isSameCode = prepareSameCode(store);
  const testsOf = ({ suiteId }: Compared) => suites.get(suiteId ?? 0)?.tests;
  const inOneSuite = (a: Compared, b: Compared) => a.suiteId !== null && a.suiteId === b.suiteId;

  function align(before: Compared, after: Compared): ReturnType<Comparer['shared']> {
    if (inOneSuite(before, after) || before.mask === null || after.mask === null) return [before.mask, after.mask];
    const [was, now] = [testsOf(before), testsOf(after)];
    // With no record of the tests, their number is all there is to go by.
    if (!was || !now) return before.mask.length === after.mask.length ? [before.mask, after.mask] : undefined;
    const earlier = new Set(was);
    const both = now.filter((test) => earlier.has(test));
    return both.length > 0 ? [marksFor(before.mask, was, both), marksFor(after.mask, now, both)] : undefined;
  }

  /** A new limit, a new comparison or chance can turn a test too, and that is not the student's doing. */
  function shared(before: Compared, after: Compared): ReturnType<Comparer['shared']> {
    const unchanged = after.mayRepeat !== false && before.mask !== after.mask && isSameCode(before.id, after.id);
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
      const [was, now] = [testsOf(before), testsOf(after)];
      if (inOneSuite(before, after)) return true;
      if (!was || !now) return (after.mask?.length ?? 0) <= (before.mask?.length ?? 0);
      const earlier = new Set(was);
      return now.every((test) => earlier.has(test));
    },
  };
}
