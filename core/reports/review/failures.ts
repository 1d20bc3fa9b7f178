import { hintingHash, type Mask, passesAll, testLabel } from '../../problem/index.js';
import {
  type MaskCount,
  type Store,
  selectMaskCounts,
  selectProblem,
  selectSuites,
  testKeys,
} from '../../store/index.js';
import { marksFor } from './comparison.js';

export interface Failures {
  /** The wrong programs that ran, and for each test how many of them fail it. */
  wrong: number;
  byTest: number[];
  /** What each test is called. */
  labels: string[];
  uncompiled: number;
}

const total = (counts: readonly MaskCount[]): number => counts.reduce((sum, { programs }) => sum + programs, 0);

/** Tests are numbered as they are today. A program that was not run on all of them is left out. */
export function failuresOf(store: Store, { problemId }: { problemId: number }): Failures {
  const { problem } = selectProblem(store, problemId);
  const [today, problemHash] = [testKeys(problem), hintingHash(problem)];
  const suites = selectSuites(store, problemId);

  function renumbered(mask: Mask, suiteId: number | null): Mask {
    const suite = suites.get(suiteId ?? 0);
    return !suite || suite.problemHash === problemHash ? mask : marksFor(mask, suite.tests ?? [], today);
  }

  const counts = selectMaskCounts(store, problemId);
  const wrong = counts
    .map((count) => ({ ...count, mask: count.mask && renumbered(count.mask, count.suiteId) }))
    .filter(({ mask }) => mask?.length === today.length && !passesAll(mask));
  return {
    wrong: total(wrong),
    byTest: today.map((_, test) => total(wrong.filter(({ mask }) => mask?.[test] === '0'))),
    labels: problem.tests.map((test, place) => String(testLabel(test, place + 1))),
    uncompiled: total(counts.filter(({ mask }) => mask === null)),
  };
}
