/** Homework in parts: while some functions are unwritten, the others are judged by their own tests. */
import { grade, improves, listingOf, passesAll, type Test } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import type { Graded } from '../evidence/clue.js';
import { RepairTask } from './task.js';

function unwrittenFunctions({ problem, clues }: RepairTask, program: Program): string[] {
  const isStub = (name: string) => clues.some(({ cause, place }) => cause === 'not-started' && place.within === name);
  const isNamed = (name: string) => program.tokens.some(({ text }) => text === name);
  return listingOf(problem).functions.filter((name) => isStub(name) || !isNamed(name));
}

/** The same task with only the tests that call no unwritten function. Null unless some of those fail. */
export function startedPart(
  task: RepairTask,
  program: Program,
  { mask }: Graded,
): { task: RepairTask; grade: Graded } | null {
  const { problem, index } = task;
  const unwritten = unwrittenFunctions(task, program);
  const isStarted = ({ input }: Test): boolean => !input.text.split(/\W+/).some((word) => unwritten.includes(word));
  const keeps = [...problem.tests, ...index.extraTests].map(isStarted);
  const kept = <T>(byTest: readonly T[]): T[] => byTest.filter((_, test) => keeps[test]);
  const ownMask = kept([...mask]).join('');
  if (ownMask.length === mask.length || passesAll(ownMask)) return null;

  const givens = {
    ...task.givens,
    problem: { ...problem, tests: kept(problem.tests) },
    index: {
      ...index,
      extraTests: index.extraTests.filter(isStarted),
      stepLimits: kept(index.stepLimits),
      transitions: [],
    },
  };
  return { task: new RepairTask(givens), grade: { mask: ownMask, failure: null } };
}

/** The mask on all the tests of a step that was found for some. Null if it may not be shown, or breaks a test. */
export async function maskOnAll(task: RepairTask, before: Graded, code: string): Promise<string | null> {
  const after = task.mayShow(code) ? await grade(task.sandbox, task.problem, code) : null;
  return after?.mask && (after.mask === before.mask || improves(before.mask, after.mask)) ? after.mask : null;
}
