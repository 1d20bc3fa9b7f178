import type { Diagnostic, Run, Sandbox } from '../../../sandboxes/sandbox.js';
import type { Mask, Problem, Test } from '../problem.js';
import { passes } from './compare.js';
import { type FailureKind, failureKind } from './failure-kind.js';
import { judge, requireVerdicts } from './judge.js';
import { markOwnThrow } from './own-throw.js';
import { gradeUnits } from './units.js';

/** A failing test that the student may see, with what the program did. Of a hidden test's run, only the kind of failure leaves this module. */
export interface Failure {
  /** The test's place in the mask, from 1. */
  number: number;
  test: Test;
  run: Run;
  /** A unit test that no lifted call shows to fail. `run` has only its ending and the framework's message. */
  whole?: true;
  /** The framework's own message, where a call shows the failure. */
  reported?: string;
}

/**
 * `skipped` numbers the tests that were not run, because the others had used up the time. Each is a 0 in the mask.
 * `hidden` has the ways in which hidden tests fail, if any do, in an order that says nothing of which test fails how.
 */
export type Grade =
  | { mask: Mask; failure: Failure | null; skipped?: number[]; hidden?: FailureKind[] }
  | { mask: null; diagnostics: Diagnostic[] };

/** A test that was run among the hidden ones could have read theirs, so it is run again to be shown. */
async function runAlone(sandbox: Sandbox, problem: Problem, code: string, failure: Failure): Promise<Failure | null> {
  const execution = await sandbox.execute(code, [failure.test.input], problem.settings, 1);
  const [run] = execution.compiled ? execution.runs : [];
  return run && !passes(failure.test, run, problem) ? { ...failure, run } : null;
}

/** Runs a program on a problem's tests with the course's real toolchain. Throws `JudgeError` if its validator fails. */
export async function grade(sandbox: Sandbox, problem: Problem, code: string): Promise<Grade> {
  if (problem.suites) return gradeUnits(sandbox, problem, problem.suites, code);
  // Public tests go first, so that a program cannot carry a hidden input into an output that is shown.
  const ordered = problem.tests.toSorted((a, b) => Number(b.public) - Number(a.public));
  const inputs = ordered.map((test) => test.input);
  const execution = await sandbox.execute(code, inputs, problem.settings, ordered.filter((test) => test.public).length);
  if (!execution.compiled) return { mask: null, diagnostics: execution.diagnostics };
  await judge(sandbox, problem, ordered, [execution.runs]);
  requireVerdicts(problem, ordered, execution.runs);

  const results = problem.tests.map((test, index) => {
    const run = execution.runs[ordered.indexOf(test)] as Run;
    return { number: index + 1, test, run };
  });
  const failed = results.filter(({ test, run }) => !passes(test, run, problem));
  const mask = results.map((result) => (failed.includes(result) ? '0' : '1')).join('');
  const skipped = failed.filter(({ run }) => run.ending === 'skipped').map(({ number }) => number);
  const seenToFail = failed.filter(({ run }) => run.ending !== 'skipped');
  const unlocked = seenToFail.find(({ test }) => test.shownAfter?.every((place) => mask[place - 1] === '1'));
  const failure =
    seenToFail.find(({ test }) => test.public) ?? (unlocked && (await runAlone(sandbox, problem, code, unlocked)));
  const kinds = seenToFail.flatMap(({ test, run }) => (test.public ? [] : failureKind(test, run, problem)));
  const hidden = [...new Set(kinds)].sort();
  return {
    mask,
    failure: failure ? { ...failure, run: markOwnThrow(failure.run, code, problem.settings) } : null,
    ...(skipped.length > 0 && { skipped }),
    ...(hidden.length > 0 && { hidden }),
  };
}
