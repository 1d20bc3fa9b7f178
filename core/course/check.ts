/** What `rung check` finds wrong with a problem. */
import { NotInstalled } from '../../sandboxes/libraries.js';
import type { Input, Run, Sandbox } from '../../sandboxes/sandbox.js';
import type { Suite, UnitResult } from '../../sandboxes/suite.js';
import {
  findWeakness,
  forReference,
  type Gap,
  JudgeError,
  judge,
  type Problem,
  passes,
  requireVerdicts,
  runSuite,
  type Test,
} from '../problem/index.js';
import { describeFailure, nameOf } from './prepare.js';

/** A reference that fails one run in three is then caught nearly nine times in ten. */
export const REFERENCE_RUNS = 5;
/** Outputs that no validator should accept or crash on. */
const NONSENSE = { 'an empty output': '', 'the output "? ?"': '? ?\n' };

export interface Finding {
  kind: 'failing' | 'flaky' | 'undefined-behaviour' | 'judge-error' | 'weak-tests' | 'no-public-test' | 'no-reference';
  /** An error makes hints or verdicts wrong. A warning makes them poorer. */
  severity: 'error' | 'warning';
  message: string;
  /** A test worth adding, and what a solution that disagrees gave. */
  example?: { input: Input; expected: string; given: string };
}

export interface CheckReport {
  problem: string;
  findings: Finding[];
  /** How far the search for weak tests went. */
  inputs: number;
  solutions: number;
}

const error = (kind: Finding['kind'], message: string): Finding => ({ kind, severity: 'error', message });
const warning = (kind: Finding['kind'], message: string): Finding => ({ kind, severity: 'warning', message });

export function failedReport(problem: string, message: string): CheckReport {
  return { problem, findings: [error('failing', message)], inputs: 0, solutions: 0 };
}

const FLAKY_ADVICE = 'Look for randomness, the clock, unset variables or a tight time limit.';

/** `failures` says how it failed, for each run in which it did. */
function findingsOf(name: string, failures: string[]): Finding[] {
  const [how] = failures;
  if (how === undefined) return [];
  if (failures.length === REFERENCE_RUNS) return [error('failing', `The reference fails ${name}: ${how}.`)];
  const message = `The reference is flaky: it failed ${name} in ${failures.length} of ${REFERENCE_RUNS} runs: ${how}.`;
  return [error('flaky', `${message} ${FLAKY_ADVICE}`)];
}

async function checkSuite(sandbox: Sandbox, { reference, settings, tests }: Problem, suite: Suite): Promise<Finding[]> {
  const ids = tests.flatMap(({ unit }) => unit?.id ?? []);
  const failed: UnitResult[] = [];
  for (let round = 0; round < REFERENCE_RUNS; round++) {
    const execution = await runSuite(sandbox, reference, suite, ids, settings);
    if (!execution.compiled)
      return [error('failing', `The reference does not compile: ${execution.diagnostics[0]?.message}`)];
    failed.push(...execution.results.filter(({ ending }) => ending !== 'passed'));
  }
  return tests.flatMap(({ name, unit }) =>
    findingsOf(
      `test ${name}`,
      failed.filter(({ id }) => id === unit?.id).map((result) => result.error?.message ?? result.ending),
    ),
  );
}

async function checkReference(sandbox: Sandbox, problem: Problem): Promise<Finding[]> {
  const { reference, settings, tests, suites } = problem;
  if (!reference)
    return [
      warning(
        'no-reference',
        'It has no reference solution, so nothing shows that its tests can be passed. Import it with --reference.',
      ),
    ];
  if (suites) return checkSuite(sandbox, problem, suites.all);
  const inputs = tests.map(({ input }) => input);
  const rounds: Run[][] = [];
  for (let round = 0; round < REFERENCE_RUNS; round++) {
    const execution = await sandbox.execute(reference, inputs, settings);
    if (!execution.compiled)
      return [error('failing', `The reference does not compile: ${execution.diagnostics[0]?.message}`)];
    await judge(sandbox, problem, tests, [execution.runs]);
    requireVerdicts(problem, tests, execution.runs);
    rounds.push(execution.runs);
  }
  const clean = await sandbox.sanitize?.(reference, inputs, settings);

  const findings = tests.flatMap((test, index) => {
    const failures = rounds.map((runs) => runs[index] as Run).filter((run) => !passes(test, run, problem));
    return findingsOf(
      nameOf(test),
      failures.map((run) => describeFailure(test, run)),
    );
  });
  const unsound = tests.filter((_, index) => clean?.[index] === false).map(({ name }) => name);
  if (findings.length > 0 || unsound.length === 0) return findings;
  const message = `The reference reads unset memory or has other undefined behaviour on test ${unsound.join(', ')}.`;
  return [warning('undefined-behaviour', `${message} It may fail on another machine.`)];
}

async function checkValidator(sandbox: Sandbox, problem: Problem): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [what, output] of problem.validator ? Object.entries(NONSENSE) : []) {
    const runs = problem.tests.map((): Run => ({ ending: 'finished', output }));
    await judge(sandbox, problem, problem.tests, [runs]);
    const [fault] = runs.flatMap(({ verdict }) => (verdict && 'fault' in verdict ? verdict.fault : []));
    if (fault) {
      findings.push(
        error(
          'judge-error',
          `The validator fails on ${what} (${fault}), so such a program gets no verdict. It must exit with 43.`,
        ),
      );
    } else if (runs.every((run, index) => passes(problem.tests[index] as Test, run, problem))) {
      findings.push(warning('weak-tests', `The validator accepts ${what} on every test.`));
    }
  }
  return findings;
}

function checkTests({ tests, validator, suites }: Problem): Finding[] {
  const findings: Finding[] = [];
  if (!validator && !suites && tests.length > 1 && new Set(tests.map(({ expected }) => expected.trim())).size === 1) {
    findings.push(
      warning('weak-tests', 'Every test expects the same answer, so a program that always gives it passes.'),
    );
  }
  if (!tests.some((test) => test.public || test.shownAfter)) {
    findings.push(warning('no-public-test', 'No test is public, so students are never shown one that they fail.'));
  }
  return findings;
}

function describeGap({ test, dissenters, run }: Gap, solutions: number): Finding {
  const who = dissenters === 1 ? '1 accepted solution disagrees' : `${dissenters} accepted solutions disagree`;
  const advice =
    dissenters > 1 && dissenters > solutions / 2
      ? 'That is most of them, so the reference may be the one that is wrong.'
      : 'If the assignment allows it, add it as a test.';
  const given = run.ending === 'finished' ? run.output : `(${run.error?.message ?? `over the limit on ${run.ending}`})`;
  return {
    ...warning('weak-tests', `${who} with your reference on this input, of ${solutions} tried. ${advice}`),
    example: { input: test.input, expected: test.expected, given },
  };
}

/** `accepted` holds the past programs that pass every test. */
export async function checkProblem(
  sandbox: Sandbox,
  problem: Problem,
  accepted: readonly string[],
): Promise<CheckReport> {
  const report: CheckReport = { problem: problem.id, findings: [], inputs: 0, solutions: 0 };
  try {
    report.findings = await checkReference(sandbox, forReference(problem));
  } catch (cause) {
    if (cause instanceof NotInstalled) return failedReport(problem.id, cause.message);
    if (!(cause instanceof JudgeError)) throw cause;
    report.findings = [error('judge-error', cause.message)];
  }
  // There is no telling who is right while the reference is not.
  if (!problem.reference || report.findings.some(({ severity }) => severity === 'error')) return report;

  const { inputs, solutions, gaps } = await findWeakness(sandbox, forReference(problem), accepted);
  const findings = [
    ...(await checkValidator(sandbox, problem)),
    ...gaps.map((gap) => describeGap(gap, solutions)),
    ...checkTests(problem),
  ];
  return { ...report, findings: [...report.findings, ...findings], inputs, solutions };
}
