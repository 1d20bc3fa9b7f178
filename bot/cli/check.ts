import { InputError } from '../../core/common/index.js';
import {
  assemble,
  type CheckReport,
  checkProblem,
  createSandboxPool,
  describeSkipped,
  type Finding,
  failedReport,
  maskOf,
  type ProblemSource,
  plural,
  prepare,
  REFERENCE_RUNS,
  type SandboxPool,
} from '../../core/course/index.js';
import { passesAll } from '../../core/problem/index.js';
import { selectHistory } from '../../core/store/history.js';
import { selectClosedIds, selectNamedProblems } from '../../core/store/problems.js';
import { type SourceFlags, sourceFrom } from './import.js';
import { print, printJson, warn } from './output.js';
import { createProgress } from './progress.js';
import { storeFrom } from './settings.js';

interface Flags extends SourceFlags {
  json?: boolean;
}

type Check = (pool: SandboxPool) => Promise<CheckReport>;

function storedChecks(flags: Flags): Check[] {
  const store = storeFrom(flags);
  try {
    const excluded = flags.exclude ? selectNamedProblems(store, flags.exclude).map(({ problemId }) => problemId) : [];
    const closed = flags.problem ? new Set() : selectClosedIds(store);
    const chosen = selectNamedProblems(store, flags.problem ?? []).filter(
      ({ problemId }) => !excluded.includes(problemId) && !closed.has(problemId),
    );
    if (chosen.length === 0) throw new InputError('Every problem is closed or excluded. Name one with --problem.');
    return chosen.map(({ problem, problemId }) => {
      const accepted = selectHistory(store, problemId).flatMap(({ code, mask }) => (passesAll(mask) ? [code] : []));
      return (pool) => pool.use(problem.language, (sandbox) => checkProblem(sandbox, problem, accepted));
    });
  } finally {
    store.db.close();
  }
}

async function checkSource(pool: SandboxPool, source: ProblemSource, programs: string[]): Promise<CheckReport> {
  try {
    const problem = assemble(source, await pool.use(source.language, (sandbox) => prepare(sandbox, source)));
    const masks = await Promise.all(programs.map((code) => maskOf(pool, problem, code)));
    const accepted = programs.filter((_, index) => passesAll(masks[index] ?? null));
    return await pool.use(source.language, (sandbox) => checkProblem(sandbox, problem, accepted));
  } catch (error) {
    if (error instanceof InputError) return failedReport(source.id, error.message);
    throw error;
  }
}

async function fileChecks(path: string, flags: Flags): Promise<Check[]> {
  const { problems, history, warnings, skipped } = await sourceFrom(path, flags, true);
  if (problems.length === 0)
    throw new InputError(`${path} holds history alone. Import it, and run \`rung check\` with no path.`);
  for (const warning of [...warnings, ...describeSkipped(skipped).map((line) => `skipped ${line}`)]) warn(warning);
  return problems.map((source) => {
    const programs = new Set(history.flatMap(({ problem, code }) => (problem === source.id ? [code] : [])));
    return (pool) => checkSource(pool, source, [...programs]);
  });
}

function describe({ severity, message, example }: Finding): string[] {
  const shown = (label: string, text: string) =>
    `    ${label.padEnd(11)}${text.trimEnd().replaceAll('\n', `\n${' '.repeat(15)}`) || '(nothing)'}`;
  const details = example
    ? [shown('input', example.input.text), shown('reference', example.expected), shown('one gave', example.given)]
    : [];
  return [`  ${severity}: ${message}`, ...details];
}

function printReport({ problem, findings, inputs, solutions }: CheckReport): void {
  const compared =
    solutions === 0
      ? 'there are no accepted solutions to compare with it'
      : inputs === 0
        ? 'no further inputs could be derived from its tests'
        : `${plural(solutions, 'accepted solution')} agreed with it on ${plural(inputs, 'further input')}`;
  if (findings.length === 0) print(`${problem}: ok. The reference passed ${REFERENCE_RUNS} times, and ${compared}.`);
  else print([`${problem}:`, ...findings.flatMap(describe)].join('\n'));
}

export async function runCheck(path: string | undefined, flags: Flags): Promise<void> {
  const checks = path === undefined ? storedChecks(flags) : await fileChecks(path, flags);
  const [pool, progress] = [createSandboxPool(), createProgress()];
  let done = 0;
  progress.update('Checking problems', done, checks.length);
  const running = checks.map((check) =>
    check(pool).finally(() => progress.update('Checking problems', ++done, checks.length)),
  );
  const reports = await Promise.all(running).finally(() => {
    progress.stop();
    return pool.close();
  });
  for (const report of reports) (flags.json ? printJson : printReport)(report);
  if (reports.some(({ findings }) => findings.some(({ severity }) => severity === 'error'))) process.exitCode = 1;
}
