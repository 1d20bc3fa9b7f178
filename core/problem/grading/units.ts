/** Grades by a course's own unit tests. The framework gives each verdict, and a lifted call shows a failure. */

import { withOneTotal } from '../../../sandboxes/allowance.js';
import { type Run, type Sandbox, SandboxError, type Settings } from '../../../sandboxes/sandbox.js';
import type { Suite, SuiteExecution, UnitResult } from '../../../sandboxes/suite.js';
import { checksOf } from '../extra-tests/read-checks.js';
import type { Problem, Suites, Test } from '../problem.js';
import { passes } from './compare.js';
import type { Failure, Grade } from './grade.js';
import { markOwnThrow } from './own-throw.js';

/** Stands in for the compiler's errors, which would quote a hidden test. */
export const HIDDEN_MISFIT =
  'The hidden tests use something that the program does not have. Compare its names and types with the statement';

export function runSuite(
  sandbox: Sandbox,
  code: string,
  suite: Suite,
  ids: readonly string[] | null,
  settings: Settings,
): Promise<SuiteExecution> {
  if (!sandbox.runSuite) throw new SandboxError(`This sandbox cannot run ${suite.framework}.`);
  return sandbox.runSuite(code, suite, ids, settings);
}

const idOf = (test: Test): string => test.unit?.id ?? '';

/** The public tests run with no hidden one in the jail. Of the hidden run, only how each test ended is kept. */
async function runAll(
  sandbox: Sandbox,
  { tests, settings }: Problem,
  suites: Suites,
  code: string,
  isOutOfTime: () => boolean,
): Promise<SuiteExecution> {
  const idsOf = (shown: boolean) => tests.filter((test) => test.public === shown).map(idOf);
  const open = await runSuite(sandbox, code, suites.shown ?? suites.all, idsOf(true), settings);
  if (!open.compiled || !suites.shown) return open;
  const withHidden = (endingOf: (id: string) => UnitResult['ending']): SuiteExecution => ({
    compiled: true,
    results: [...open.results, ...idsOf(false).map((id) => ({ id, name: '', ending: endingOf(id) }))],
  });
  if (isOutOfTime() || open.results.some(({ ending }) => ending === 'skipped')) return withHidden(() => 'skipped');
  const hidden = await runSuite(sandbox, code, suites.all, idsOf(false), settings);
  if (hidden.compiled) return withHidden((id) => hidden.results.find((each) => each.id === id)?.ending ?? 'failed');
  if (idsOf(true).length > 0) return withHidden(() => 'failed');
  // With no public test, nothing else says what is wrong.
  return { compiled: false, diagnostics: [{ message: HIDDEN_MISFIT, line: null, column: null }] };
}

/** The first of the test's checks that the program fails, or else what the framework said. */
async function failureOf(
  sandbox: Sandbox,
  problem: Problem,
  code: string,
  number: number,
  result: UnitResult,
  hasTime: boolean,
): Promise<Failure> {
  const test = problem.tests[number - 1] as Test;
  const checks = checksOf(test).map((check) => ({ ...test, compare: problem.compare, ...check }));
  const inputs = checks.map(({ input }) => input);
  const execution = hasTime && checks.length > 0 ? await sandbox.execute(code, inputs, problem.settings) : null;
  const runs = execution?.compiled ? execution.runs : [];
  const at = runs.findIndex((run, index) => run.ending !== 'skipped' && !passes(checks[index] as Test, run, problem));
  const reported = result.error && { reported: result.error.message };
  if (at >= 0) return { number, test: checks[at] as Test, run: runs[at] as Run, ...reported };
  const { ending, error } = result;
  const isVerdict = ending === 'passed' || ending === 'failed' || ending === 'ignored';
  return {
    number,
    test,
    run: { ending: isVerdict ? 'finished' : ending, output: '', ...(error && { error }) },
    whole: true,
  };
}

async function gradeWithin(
  sandbox: Sandbox,
  problem: Problem,
  suites: Suites,
  code: string,
  isOutOfTime: () => boolean,
): Promise<Grade> {
  const execution = await runAll(sandbox, problem, suites, code, isOutOfTime);
  if (!execution.compiled) return { mask: null, diagnostics: execution.diagnostics };
  const results = problem.tests.map((test, index) => {
    const missing: UnitResult = { id: idOf(test), name: test.name, ending: 'failed' };
    return { number: index + 1, test, result: execution.results.find(({ id }) => id === idOf(test)) ?? missing };
  });
  const mask = results.map(({ result }) => (result.ending === 'passed' ? '1' : '0')).join('');
  const skipped = results.filter(({ result }) => result.ending === 'skipped').map(({ number }) => number);
  const failed = results.filter(({ result }) => result.ending !== 'passed' && result.ending !== 'skipped');
  const shown = failed.filter(({ test }) => test.public);
  const first = shown.find(({ test }) => checksOf(test).length > 0) ?? shown[0];
  const kinds = failed.flatMap(({ test, result: { ending } }) => {
    if (test.public) return [];
    return ending === 'crashed' || ending === 'time' || ending === 'memory' || ending === 'output'
      ? ending
      : ('wrong' as const);
  });
  const hidden = [...new Set(kinds)].sort();
  const failure = first && (await failureOf(sandbox, problem, code, first.number, first.result, !isOutOfTime()));
  return {
    mask,
    failure: failure ? { ...failure, run: markOwnThrow(failure.run, code, problem.settings) } : null,
    ...(skipped.length > 0 && { skipped }),
    ...(hidden.length > 0 && { hidden }),
  };
}

/** The public tests, the hidden ones and the failing check are three runs, which share one program's total time. */
export function gradeUnits(sandbox: Sandbox, problem: Problem, suites: Suites, code: string): Promise<Grade> {
  return withOneTotal(problem.settings.cpuMs, (isUsedUp) => gradeWithin(sandbox, problem, suites, code, isUsedUp));
}
