/** Looks for inputs that a problem's tests lack: those on which programs that pass them all disagree with the reference. */
import type { Run, Sandbox } from '../../../sandboxes/sandbox.js';
import { passes } from '../grading/compare.js';
import { isJudged, judge } from '../grading/judge.js';
import type { Problem, Test } from '../problem.js';
import { sample, shortlistOf } from './extra-tests.js';
import { dissentsOf, type Observation } from './observe.js';
import { byLength } from './select.js';

/** Each costs a compilation. With this many, a fault that one student in fifty has is nearly always seen. */
const MAX_SOLUTIONS = 200;
/** More would mostly repeat the same few faults. */
const MAX_GAPS = 3;

export interface Gap {
  /** With the reference's answer as what it expects. */
  test: Test;
  /** Accepted solutions that fail it. */
  dissenters: number;
  /** What one of them did. */
  run: Run;
}

export interface Weakness {
  /** The inputs that were tried, and the accepted solutions that were run on them. */
  inputs: number;
  solutions: number;
  gaps: Gap[];
}

/** The runs of those that fail with the real toolchain too. Screening counts a slow program as a wrong one. */
async function confirmedFailures(sandbox: Sandbox, problem: Problem, test: Test, sources: string[]): Promise<Run[]> {
  const failures: Run[] = [];
  for (const source of sources) {
    const execution = await sandbox.execute(source, [test.input], problem.settings);
    const runs = execution.compiled ? execution.runs : [];
    await judge(sandbox, problem, [test], [runs]);
    if (isJudged(problem, runs)) failures.push(...runs.filter((run) => !passes(test, run, problem)));
  }
  return failures;
}

/** Each gap is the input that exposes the most solutions that the earlier gaps do not, and the shortest such. */
export async function findWeakness(sandbox: Sandbox, problem: Problem, accepted: readonly string[]): Promise<Weakness> {
  const solutions = sample(
    [...new Set(accepted)].filter((source) => source !== problem.reference),
    MAX_SOLUTIONS,
  );
  // Only inputs like the tests' own: programs may fairly differ on one that the assignment rules out.
  const inputs = solutions.length > 0 ? await shortlistOf(sandbox, problem, false) : [];
  const dissents = await dissentsOf(sandbox, problem, solutions, inputs);

  const failing = (observation: Observation, among: string[]) =>
    among.filter((source) => dissents.get(source)?.has(observation));
  const shortestFirst = inputs.toSorted(byLength);
  const gaps: Gap[] = [];
  let unexposed = solutions;
  for (let round = 0; round < MAX_GAPS; round++) {
    const [best] = shortestFirst
      .map((each) => ({ each, count: failing(each, unexposed).length }))
      .sort((a, b) => b.count - a.count);
    if (!best?.count) break;
    const suspects = failing(best.each, solutions);
    unexposed = unexposed.filter((source) => !suspects.includes(source));
    const failures = await confirmedFailures(sandbox, problem, best.each.test, suspects);
    if (failures[0]) gaps.push({ test: best.each.test, dissenters: failures.length, run: failures[0] });
  }
  return { inputs: inputs.length, solutions: solutions.length, gaps };
}
