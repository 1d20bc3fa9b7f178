/** Chooses the few tests that a new candidate is first run on. */
import type { Test } from '../../problem/index.js';
import { type Candidate, failing, spread } from './candidate.js';
import type { RepairTask } from './task.js';

const MAX_PROBE_CHARS = 600;
/** How many times the steps of the quickest check a probe may take. Many edits loop until the limit. */
const MAX_SLOWER = 4;
/** Tests that sort out the candidates which gain on the probes, when there are too many to score. */
const FURTHER_PROBES = 4;

/** A long test takes far longer to run and to compare, and mostly shows nothing that the short ones do not. */
function shortOf(task: RepairTask, tests: number[]): number[] {
  const short = tests.filter((test) => {
    const { input, expected } = task.tests[test] as Test;
    return input.text.length + expected.length <= MAX_PROBE_CHARS;
  });
  const usable = short.length > 0 ? short : tests;
  if (!task.extrasAdvise) return usable;
  const least = Math.min(...usable.map((test) => task.stepLimit(test)));
  return usable.filter((test) => task.stepLimit(test) <= MAX_SLOWER * least);
}

/** The checks of a suite each try another thing, so the probes are spread over all that fail. */
function toMend(task: RepairTask, parent: Candidate, count: number): number[] {
  if (!task.extrasAdvise) return spread(shortOf(task, failing(parent)).slice(0, 12), count);
  const failed = failing(parent).filter((test) => test < task.owners.length);
  return spread(shortOf(task, failed), Math.min(task.effort.probes, count + 2));
}

/** Tests that tell whether a child has gained on its parent: some that it fails, and some that it must keep. */
export function probesFor(task: RepairTask, parents: Candidate[]): number[] {
  const failed = parents.flatMap((parent) => toMend(task, parent, parents.length === 1 ? 3 : 1));
  const passed = task.active.filter(
    (test) => !failed.includes(test) && parents.every(({ credits }) => credits[test] === 1),
  );
  return [...new Set([...failed, ...spread(shortOf(task, passed), 2)])].slice(0, task.effort.probes);
}

/** Tests besides the probes that all the parents pass. Those with different answers come first. */
export function furtherProbes(task: RepairTask, parents: Candidate[], probes: readonly number[]): number[] {
  const isKept = (test: number): boolean => parents.every(({ credits }) => credits[test] === 1);
  const passed = shortOf(
    task,
    task.active.filter((test) => !probes.includes(test) && isKept(test)),
  );
  const unlike = [...new Map(passed.map((test) => [task.tests[test]?.expected, test])).values()];
  return [...new Set([...spread(unlike, FURTHER_PROBES), ...spread(passed, FURTHER_PROBES)])].slice(0, FURTHER_PROBES);
}
