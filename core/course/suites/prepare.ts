/** Turns a course's unit tests into a problem's tests, by running them on the reference. */

import type { Sandbox, Settings } from '../../../sandboxes/sandbox.js';
import type { Suite, UnitResult } from '../../../sandboxes/suite.js';
import { InputError } from '../../common/index.js';
import { type Check, forReference, type Problem, runSuite, type Test } from '../../problem/index.js';
import { loadLanguage } from '../../program/index.js';
import { MAX_CPU_MS, SLOWDOWN_ALLOWED } from '../manifest.js';
import { checksOf } from './checks.js';
import { readApart, requireIntact, requireKnown, withoutTheirFiles } from './hidden.js';
import { MAX_CHECKS, type Reading } from './reader.js';
import { SUITE_READERS } from './readers.js';
import { checksAsWritten } from './unsolved.js';

/** A suite as a course's files give it. */
export interface SuiteSource extends Suite {
  /** Whole files of `tests` by their paths, and single tests by their names. */
  hidden: readonly string[];
}

/** The input of a test with no check, which every program passes in screening. */
const NOTHING: Check = { input: { kind: 'call', text: '0' }, expected: '0' };
/** Lets Python's tests import what a starter does not define yet. */
const ANY_NAME = '\ndef __getattr__(name):\n    return getattr(None, name) if name[0] == "_" else Exception\n';

async function runReference(
  sandbox: Sandbox,
  problem: Problem,
  suite: Suite,
  settings: Settings,
  ids: readonly string[] | null = null,
): Promise<UnitResult[]> {
  const execution = await runSuite(sandbox, problem.reference, suite, ids, settings);
  if (execution.compiled) return execution.results.filter(({ ending }) => ending !== 'ignored');
  const [first] = execution.diagnostics;
  const place = [first?.file, first?.line && `line ${first.line}`].filter(Boolean).join(', ');
  throw new InputError(
    `the reference solution does not compile with its tests (${place && `${place}: `}${first?.message}). Correct one of them.`,
  );
}

const isLate = ({ ending }: UnitResult): boolean => ending === 'time' || ending === 'skipped';

/** Runs only the tests that were late, unless one of them then fails, as it may without those before it. */
async function runAgain(sandbox: Sandbox, problem: Problem, suite: Suite, settings: Settings, before: UnitResult[]) {
  const ids = before.filter(isLate).map(({ id }) => id);
  const again = await runReference(sandbox, problem, suite, settings, ids);
  const isSound = ids.every((id) => again.some((each) => each.id === id && (each.ending === 'passed' || isLate(each))));
  if (!isSound) return runReference(sandbox, problem, suite, settings);
  return before.map((result) => again.find(({ id }) => id === result.id) ?? result);
}

/** Raises the time limit until the reference needs only a small part of it, unless the course has set one. */
async function runInTime(sandbox: Sandbox, problem: Problem, suite: Suite, isFixed: boolean) {
  const { settings } = forReference(problem);
  let results: UnitResult[] | undefined;
  for (let { cpuMs } = settings; ; cpuMs = Math.min(cpuMs * 4, MAX_CPU_MS)) {
    const isLast = isFixed || cpuMs === MAX_CPU_MS;
    const limited = { ...settings, cpuMs: isLast ? cpuMs : Math.round(cpuMs / SLOWDOWN_ALLOWED) };
    results = await (results
      ? runAgain(sandbox, problem, suite, limited, results)
      : runReference(sandbox, problem, suite, limited));
    if (isLast || !results.some(isLate)) return { results, cpuMs };
  }
}

/** With no solution, the starter is run to find the tests. It may fail them all. */
async function runStarter(sandbox: Sandbox, problem: Problem, starter: string, suite: Suite) {
  const { settings } = forReference(problem);
  for (const program of [starter, ...(problem.language === 'python' ? [starter + ANY_NAME] : [])]) {
    const execution = await runSuite(sandbox, program, suite, null, settings);
    const results = execution.compiled ? execution.results.filter(({ ending }) => ending !== 'ignored') : [];
    // A file that cannot be loaded stands in for its tests, and no program could pass that.
    const isLoaded = !results.some(({ id }) => suite.tests.some(({ name }) => name === id));
    if (results.length > 0 && isLoaded) return { results, cpuMs: settings.cpuMs };
  }
  throw new InputError('there is no solution, and the tests do not run on the starter. Give one with --reference.');
}

function requirePasses(results: UnitResult[], { framework }: Suite): void {
  if (results.length === 0) throw new InputError(`${framework} finds no test to run. Check the tests' names.`);
  const failed = results.filter(({ ending }) => ending !== 'passed');
  // A test is skipped only because another took the time.
  const first = failed.find(({ ending }) => ending !== 'skipped') ?? failed[0];
  if (!first) return;
  const also = failed.length > 1 ? ` It fails ${failed.length - 1} more.` : '';
  throw new InputError(
    `the reference solution fails the test ${first.name}: ${first.error?.message ?? first.ending}.${also} Correct the solution or the test.`,
  );
}

function testOf({ id, name }: UnitResult, { source, hidden }: Reading, checks: Check[]): Test {
  return { name, public: !hidden, ...(checks.at(-1) ?? NOTHING), unit: { id, source, checks } };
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
  const { reference, language } = problem;
  const starter = problem.starter?.find(({ name }) => name === problem.settings.name)?.text ?? '';
  const { results, cpuMs } = reference
    ? await runInTime(sandbox, problem, all, hasFixedTime)
    : await runStarter(sandbox, problem, starter, all);
  if (reference) requirePasses(results, all);

  const settings = { ...forReference(problem).settings, cpuMs };
  requireKnown(hidden, results, all);
  const programs = [{ name: settings.name ?? '', text: reference || starter }, ...(settings.files ?? [])];
  const without = (suite: Suite, ids: readonly string[]) =>
    withoutTheirFiles(reader.without(suite, ids), suite, programs, language);
  const { readings, shown } = readApart({ ...reader, without }, all, results, hidden, settings);
  const open = results.filter((_, at) => !readings[at]?.hidden);
  if (shown) await requireIntact(sandbox, reference || starter, shown, settings, open);
  const lifted = readings.map((reading) => reading.lifted.slice(0, MAX_CHECKS));
  const checks = reference
    ? await checksOf(sandbox, reference, lifted, settings)
    : await checksAsWritten(sandbox, language, starter, lifted, settings);
  const tests = results.map((result, at) => testOf(result, readings[at] as Reading, checks[at] ?? []));
  const suites = { all, ...(shown && { shown }) };
  return { settings: { ...problem.settings, cpuMs }, tests, suites };
}
