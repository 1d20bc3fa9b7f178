/** A unit test is screened by its checks, of which it may have several or none. Its verdict is still its framework's. */
import type { Check, Failure, Mask, Problem, Test } from '../../problem/index.js';

/** A check that is not its test's `input`. */
export interface OtherCheck {
  test: Test;
  /** The index of the test that it belongs to. */
  owner: number;
}

const isSame = (a: Check, b: Check): boolean =>
  a.input.text === b.input.text && JSON.stringify(a.input) === JSON.stringify(b.input);

const known = new WeakMap<Problem['tests'], OtherCheck[]>();

export function otherChecksOf({ tests, compare }: Problem): OtherCheck[] {
  const others =
    known.get(tests) ??
    tests.flatMap((test, owner) =>
      (test.unit?.checks ?? [])
        .filter((check) => !isSame(check, test))
        .map((check) => ({ test: { ...test, compare, ...check }, owner })),
    );
  known.set(tests, others);
  return others;
}

/** The problem in which the failing test stands for the check that the student is shown. */
export function aimedAt(problem: Problem, failure: Failure | null): Problem {
  const test = failure && problem.tests[failure.number - 1];
  if (!test?.unit || !failure || isSame(test, failure.test)) return problem;
  return { ...problem, tests: problem.tests.with(failure.number - 1, failure.test) };
}

/** The problem for a grading of which only the mask is read, which spares a build to find the failing check. */
export function withoutChecks(problem: Problem): Problem {
  if (!problem.suites) return problem;
  const bare = (test: Test): Test => (test.unit ? { ...test, unit: { ...test.unit, checks: [] } } : test);
  return { ...problem, tests: problem.tests.map(bare) };
}

/** Where screening and the framework disagree about the student's own program. */
export interface Doubts {
  /** Checks that it fails although their test passes. They ask for more than the test does, and count as passed. */
  distrusted: number[];
  /** Tests that it fails although it passes all their checks. Only grading can tell when they are mended. */
  unseen: number[];
}

export const NO_DOUBTS: Doubts = { distrusted: [], unseen: [] };

/** `owners` has the test of each check, and `passed` whether the program passes that check. */
export function doubtsOf(mask: Mask, owners: readonly number[], passed: readonly boolean[]): Doubts {
  const failing = owners.flatMap((_, check) => (passed[check] ? [] : check));
  const shown = new Set(failing.map((check) => owners[check]));
  return {
    distrusted: failing.filter((check) => mask[owners[check] as number] === '1'),
    unseen: [...mask].flatMap((mark, test) => (mark === '0' && !shown.has(test) ? test : [])),
  };
}
