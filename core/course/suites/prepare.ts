/** Turns a course's unit tests into a problem's tests, by running them on the reference. */

import type { Sandbox, Settings } from '../../../sandboxes/sandbox.js';
import type { Suite, UnitResult } from '../../../sandboxes/suite.js';
import { InputError } from '../../common/index.js';
import { type Check, forReference, type Problem, runSuite, type Test } from '../../problem/index.js';
import { loadLanguage } from '../../program/index.js';
import { MAX_CPU_MS } from '../manifest.js';
import { checksOf } from './checks.js';
import type { Reading } from './reader.js';
import { SUITE_READERS } from './readers.js';

/** A suite as a course's files give it. */
export interface SuiteSource extends Suite {
  /** Whole files of `tests` by their paths, and single tests by their names. */
  hidden: readonly string[];
}

/** The input of a test with no check, which every program passes in screening. */
const NOTHING: Check = { input: { kind: 'call', text: '0' }, expected: '0' };
const SLOWDOWN_ALLOWED = 3;

async function runReference(
  sandbox: Sandbox,
  problem: Problem,
  suite: Suite,
  settings: Settings,
): Promise<UnitResult[]> {
  const execution = await runSuite(sandbox, problem.reference, suite, null, settings);
  if (execution.compiled) return execution.results.filter(({ ending }) => ending !== 'ignored');
  const [first] = execution.diagnostics;
  const place = [first?.file, first?.line && `line ${first.line}`].filter(Boolean).join(', ');
  throw new InputError(
    `the reference solution does not compile with its tests (${place && `${place}: `}${first?.message}). Correct one of them.`,
  );
}

/** Doubles the time limit until the reference needs only a small part of it, unless the course has set one. */
async function runInTime(sandbox: Sandbox, problem: Problem, suite: Suite, isFixed: boolean) {
  const { settings } = forReference(problem);
  for (let { cpuMs } = settings; ; cpuMs = Math.min(cpuMs * 4, MAX_CPU_MS)) {
    const isLast = isFixed || cpuMs === MAX_CPU_MS;
    const share = isLast ? cpuMs : Math.round(cpuMs / SLOWDOWN_ALLOWED);
    const results = await runReference(sandbox, problem, suite, { ...settings, cpuMs: share });
    if (isLast || results.every(({ ending }) => ending !== 'time' && ending !== 'skipped')) return { results, cpuMs };
  }
}

function requirePasses(results: UnitResult[], { framework }: Suite): void {
  if (results.length === 0) throw new InputError(`${framework} finds no test to run. Check the tests' names.`);
  const [first, ...others] = results.filter(({ ending }) => ending !== 'passed');
  if (!first) return;
  const also = others.length > 0 ? ` It fails ${others.length} more.` : '';
  throw new InputError(
    `the reference solution fails the test ${first.name}: ${first.error?.message ?? first.ending}.${also} Correct the solution or the test.`,
  );
}

function testOf({ id, name }: UnitResult, { source }: Reading, checks: Check[], isHidden: boolean): Test {
  return { name, public: !isHidden, ...(checks.at(-1) ?? NOTHING), unit: { id, source, checks } };
}

/** `problem` has no tests yet. An `InputError` from here is worded to follow the problem's place. */
export async function prepareSuite(
  sandbox: Sandbox,
  problem: Problem,
  { hidden, ...given }: SuiteSource,
  hasFixedTime: boolean,
): Promise<Required<Pick<Problem, 'settings' | 'tests' | 'suites'>>> {
  await loadLanguage(problem.language);
  const reader = SUITE_READERS[problem.language];
  const all = reader.enable(given);
  const { results, cpuMs } = await runInTime(sandbox, problem, all, hasFixedTime);
  requirePasses(results, all);

  const settings = { ...forReference(problem).settings, cpuMs };
  const readings = reader.read(
    all,
    results.map(({ id }) => id),
    settings,
  );
  const checks = await checksOf(
    sandbox,
    problem.reference,
    readings.map(({ lifted }) => lifted),
    settings,
  );
  const tests = results.map((result, at) => {
    const reading = readings[at] as Reading;
    const isHidden = reading.hidden || hidden.includes(result.name) || hidden.includes(reading.file);
    return testOf(result, reading, checks[at] ?? [], isHidden);
  });
  const hiddenIds = results.filter((_, at) => !tests[at]?.public).map(({ id }) => id);
  const suites = { all, ...(hiddenIds.length > 0 && { shown: reader.without(all, hiddenIds) }) };
  return { settings: { ...problem.settings, cpuMs }, tests, suites };
}
