import { passesAll } from '../grading/mask.js';
import { selectMaskCounts } from '../store/activity.js';
import type { Store } from '../store/store.js';

export interface Failures {
  /** The wrong programs that ran, and for each test how many of them fail it. */
  wrong: number;
  byTest: number[];
  uncompiled: number;
}

/** A mask from when the problem had another number of tests is left out. */
export function failuresOf(store: Store, { problemId, tests }: { problemId: number; tests: number }): Failures {
  const counts = selectMaskCounts(store, problemId);
  const wrong = counts.filter(({ mask }) => mask?.length === tests && !passesAll(mask));
  const total = (some: typeof counts) => some.reduce((sum, { programs }) => sum + programs, 0);
  return {
    wrong: total(wrong),
    byTest: Array.from({ length: tests }, (_, test) => total(wrong.filter(({ mask }) => mask?.[test] === '0'))),
    uncompiled: total(counts.filter(({ mask }) => mask === null)),
  };
}
