/** Which failing tests wait for a function that is not written yet. */
import type { Test } from '../../problem/index.js';
import { lineAt, type Program, type Routine } from '../../program/index.js';
import { codeOf } from '../files/context.js';
import { Screener } from '../search/screener.js';
import type { RepairTask } from '../search/task.js';
import type { Graded } from './clue.js';
import { reachedFrom } from './compare/calls.js';
import { isConstructor, isStub } from './facts/stubs.js';

/** Only then does a problem say what is the student's to write, and a test use more than it names. */
export const comesInParts = ({ problem }: RepairTask): boolean =>
  problem.suites !== undefined || problem.starter !== undefined;

const hasParameters = ({ variables }: Program, routine: Routine): boolean =>
  variables.some((each) => each.routine === routine && each.binding?.parameter && each.name !== 'self');

/** A constructor that is given nothing may rightly do nothing, unless it throws. */
function mayRightlyBeEmpty(program: Program, routine: Routine): boolean {
  const throws = routine.body.statements.some(({ kind }) => kind === 'jump');
  return isConstructor(routine) && !throws && !hasParameters(program, routine);
}

const isOperator = (routine: Routine): boolean => /^__|\W/.test(routine.name) && !isConstructor(routine);

async function findWaiting(task: RepairTask, program: Program, { mask }: Graded): Promise<Map<Routine, number[]>> {
  const stubs = program.routines.filter(
    (each) => each.name !== '' && isStub(each) && !mayRightlyBeEmpty(program, each),
  );
  const failed = task.official.filter((test) => mask[test] === '0');
  // An operator is not named where it is used, so only a run can tell.
  const isUnnamed = stubs.some(isOperator);
  const covered = isUnnamed ? await new Screener(task, program).cover(failed) : [];
  const reached = failed.map((test, i) => {
    const words = new Set(codeOf(task.problem.tests[test] as Test).split(/\W+/));
    const isUnseen = task.problem.tests[test]?.unit?.checks.length === 0;
    const isNamed = (routine: Routine): boolean => words.has(isConstructor(routine) ? routine.owner : routine.name);
    const hasRun = ({ body }: Routine): boolean =>
      body.statements.some(({ start }) => covered[i]?.includes(lineAt(program.source, start)));
    return program.routines
      .filter((each) => each.name !== '' && (isNamed(each) || hasRun(each) || (isUnseen && isOperator(each))))
      .flatMap((each) => reachedFrom(program, each));
  });
  return new Map(stubs.map((stub) => [stub, failed.filter((_, i) => reached[i]?.includes(stub))]));
}

const known = new WeakMap<Program, Promise<Map<Routine, number[]>>>();

/** For each function that looks unwritten, the failing tests that use it. */
export function testsWaiting(task: RepairTask, program: Program, grade: Graded): Promise<Map<Routine, number[]>> {
  const waiting = known.get(program) ?? findWaiting(task, program, grade);
  known.set(program, waiting);
  return waiting;
}
