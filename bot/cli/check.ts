import { counted, InputError } from '../../core/common/index.js';
import {
  type CheckReport,
  describeSkipped,
  type Finding,
  REFERENCE_RUNS,
  runChecks,
  sourceChecks,
  storedChecks,
} from '../../core/course/index.js';
import { describeInput } from '../../core/problem/index.js';
import { type SourceFlags, sourceFrom } from './import.js';
import { print, printJson, warn } from './output.js';
import { createProgress } from './progress.js';
import { inCourse } from './settings.js';

interface Flags extends SourceFlags {
  json?: boolean;
}

async function fileChecks(path: string, flags: Flags) {
  const source = await sourceFrom(path, flags, true);
  const { problems, warnings, skipped } = source;
  if (problems.length === 0)
    throw new InputError(`${path} holds history alone. Import it, and run \`rung check\` with no path.`);
  for (const warning of [...warnings, ...describeSkipped(skipped).map((line) => `skipped ${line}`)]) warn(warning);
  return sourceChecks(source);
}

function describe({ severity, message, example }: Finding): string[] {
  const shown = (label: string, text: string) =>
    `    ${label.padEnd(11)}${text.trimEnd().replaceAll('\n', `\n${' '.repeat(15)}`) || '(nothing)'}`;
  const details = example
    ? [
        shown('input', describeInput(example.input)),
        shown('reference', example.expected),
        shown('one gave', example.given),
      ]
    : [];
  return [`  ${severity}: ${message}`, ...details];
}

function printReport({ problem, findings, inputs, solutions }: CheckReport): void {
  const compared =
    solutions === 0
      ? 'there are no accepted solutions to compare with it'
      : inputs === 0
        ? 'no further inputs could be derived from its tests'
        : `${counted(solutions, 'accepted solution')} agreed with it on ${counted(inputs, 'further input')}`;
  if (findings.length === 0) print(`${problem}: ok. The reference passed ${REFERENCE_RUNS} times, and ${compared}.`);
  else print([`${problem}:`, ...findings.flatMap(describe)].join('\n'));
}

export async function runCheck(path: string | undefined, flags: Flags): Promise<void> {
  const stored = () => inCourse(flags, (store) => storedChecks(store, flags.problem, flags.exclude));
  const checks = await (path === undefined ? stored() : fileChecks(path, flags));
  const progress = createProgress();
  const reports = await runChecks(checks, progress.update).finally(progress.stop);
  for (const report of reports) (flags.json ? printJson : printReport)(report);
  if (reports.some(({ findings }) => findings.some(({ severity }) => severity === 'error'))) process.exitCode = 1;
}
