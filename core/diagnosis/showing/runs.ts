/** Running whole programs on inputs that are not among a task's tests. */
import type { Input, Run, Splice } from '../../../sandboxes/sandbox.js';
import { checksOf, isJudged, judge, markOwnThrow, passes, type Test } from '../../problem/index.js';
import { type Program, slotsOf } from '../../program/index.js';
import { rightWords } from '../search/credit.js';
import type { RepairTask } from '../search/task.js';
import type { Effect } from './example.js';

/** Far more than a batch takes. What bounds the work is the steps of each run, and the number of rounds. */
const PATIENCE_MS = 20_000;

export const isCutOff = ({ ending }: Run): boolean => ending !== 'finished' && ending !== 'crashed';

/** Screens edits of the student's program. The base is the search's, so what that has compiled is not compiled again. */
export function screenEdits(
  { sandbox, problem, outputLimit }: RepairTask,
  program: Program,
  candidates: readonly (readonly Splice[])[],
  inputs: readonly Input[],
  steps: number,
): Promise<(Run[] | null)[]> {
  const screening = {
    base: { source: program.source, slots: slotsOf(program) },
    candidates,
    inputs,
    stepLimits: inputs.map(() => steps),
    outputLimit,
    deadline: sandbox.work.spent + PATIENCE_MS,
  };
  return sandbox.screen(screening, problem.settings);
}

/** The edit that puts another program in the student's place, so that several can be screened in one batch. */
export function asEdit({ source }: Program, text: string): Splice[] {
  return text === source ? [] : [{ start: 0, end: source.length, text }];
}

/** A test's checks, each as a test of its own. */
export function asChecks(test: Test): Test[] {
  const { compare: _, ...rest } = test;
  return test.unit ? checksOf(test).map((check) => ({ ...rest, ...check })) : [test];
}

/** With the real toolchain. No test here may be a hidden one, since a student may read these runs. */
export async function runForReal(
  { sandbox, problem }: RepairTask,
  source: string,
  tests: Test[],
): Promise<Run[] | null> {
  if (tests.length === 0) return [];
  const execution = await sandbox.execute(
    source,
    tests.map(({ input }) => input),
    problem.settings,
  );
  if (!execution.compiled) return null;
  await judge(sandbox, problem, tests, [execution.runs]);
  return execution.runs.map((run) => markOwnThrow(run, source, problem.settings));
}

/** A run that was skipped, or on which the validator gave no verdict, neither passes nor fails. */
export function fails({ problem }: RepairTask, test: Test, run: Run | undefined): run is Run {
  return run !== undefined && run.ending !== 'skipped' && isJudged(problem, [run]) && !passes(test, run, problem);
}

export function effectOf({ problem }: RepairTask, test: Test, before: Run, after: Run | undefined): Effect {
  if (!after) return 'none';
  if (passes(test, after, problem)) return 'right';
  if (after.ending !== 'finished') return 'none';
  if (before.ending !== 'finished') return 'better';
  // A value is right or wrong as a whole, and a validator may accept other outputs than the expected one.
  if (test.input.kind === 'call' || problem.validator) return 'none';
  return rightWords(after.output, test.expected) > rightWords(before.output, test.expected) ? 'better' : 'none';
}
