/** Homework in parts: while some functions are unwritten, the others are judged by their own tests. */

import { improves, listingOf, passesAll, type Test } from '../../problem/index.js';
import type { Program } from '../../program/index.js';
import type { Graded } from '../evidence/clue.js';
import { comesInParts, testsWaiting } from '../evidence/waiting.js';
import { codeOf, otherSources } from '../files/context.js';
import { RepairTask } from './task.js';

function unwrittenFunctions({ problem, clues }: RepairTask, program: Program): string[] {
  const isStub = (name: string) => clues.some(({ cause, place }) => cause === 'not-started' && place.within === name);
  const words = new Set([program.source, ...otherSources(problem)].join('\n').split(/\W+/));
  const isNamed = (name: string) => words.has(name);
  return listingOf(problem).functions.filter((name) => isStub(name) || !isNamed(name));
}

/** Tells whether a test can do without the unwritten functions. */
async function startedTests(task: RepairTask, program: Program, grade: Graded): Promise<(test: Test) => boolean> {
  const unwritten = unwrittenFunctions(task, program);
  const stubs = task.clues.flatMap(({ cause, place }) => (cause === 'not-started' && place.within) || []);
  const all = comesInParts(task) && stubs.length > 0 ? [...(await testsWaiting(task, program, grade))] : [];
  const waiting = all.flatMap(([{ name }, tests]) =>
    stubs.includes(name) ? tests.map((test) => task.problem.tests[test]) : [],
  );
  const names = comesInParts(task) ? [...unwritten, ...stubs] : unwritten;
  return (test) =>
    !waiting.includes(test) &&
    !codeOf(test)
      .split(/\W+/)
      .some((word) => names.includes(word));
}

/** Whether every failing test needs a function that is not written yet, so that a search could only write it. */
export async function onlyAwaitsWriting(task: RepairTask, program: Program, grade: Graded): Promise<boolean> {
  if (!comesInParts(task) || !task.clues.some(({ cause }) => cause === 'not-started')) return false;
  const isStarted = await startedTests(task, program, grade);
  return task.problem.tests.every((test, at) => grade.mask[at] === '1' || !isStarted(test));
}

/** The same task with only the tests that call no unwritten function. Null unless some of those fail. */
export async function startedPart(
  task: RepairTask,
  program: Program,
  grade: Graded,
): Promise<{ task: RepairTask; grade: Graded } | null> {
  const { problem, index } = task;
  const { mask } = grade;
  const isStarted = await startedTests(task, program, grade);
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
  const after = task.mayShow(code) ? await task.verdictsOn(code) : null;
  return after?.mask && (after.mask === before.mask || improves(before.mask, after.mask)) ? after.mask : null;
}
