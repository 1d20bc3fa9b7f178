import type { Run } from '../../../sandboxes/sandbox.js';
import { normalise } from '../../problem/index.js';
import { type Edit, together } from '../../program/index.js';
import type { Wording } from '../proposers/mutation/wording.js';
import { type Candidate, spread, total } from './candidate.js';
import { rewordingCheck } from './secrets.js';
import type { RepairTask } from './task.js';

/** The credit on the active tests that shows a program's logic to be right but for rare cases. */
const MIN_SHARE = 0.6;

/** Edits of the output text that fit what the marked program printed on each test. */
export function rewordings(task: RepairTask, wording: Wording, markedRuns: readonly Run[]): Edit[] {
  const outputs = task.tests.flatMap(({ expected, public: isPublic }, test) => {
    const run = markedRuns[test];
    return run?.ending === 'finished' ? [{ marked: run.output, expected, isPublic, test }] : [];
  });
  const mayReword = rewordingCheck(task.problem);
  const solve = (some: typeof outputs): Edit[] => {
    const edits = wording.solve(some, (text) => normalise(text, task.problem.compare), mayReword);
    const whole = edits && together(edits);
    return whole ? [whole] : [];
  };
  const everywhere = solve(outputs);
  if (everywhere.length > 0) return everywhere;
  // If the logic is wrong too, the wording can still be had from the tests on which it is right.
  const official = outputs.filter(({ test }) => test < task.problem.tests.length);
  return [official, ...spread(official, 4).map((each) => [each])].flatMap(solve);
}

/** The task's own words cannot be fitted to a test's data. If they pass every test, what the extra ones find is another bug. */
export function settlesTests(task: RepairTask, reworded: Candidate): boolean {
  const passed = task.official.every((test) => reworded.credits[test] === 1);
  return passed && total(reworded, task.active) >= MIN_SHARE * task.active.length;
}
