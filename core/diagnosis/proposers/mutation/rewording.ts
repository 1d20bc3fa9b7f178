import type { Run } from '../../../../sandboxes/sandbox.js';
import { normalise } from '../../../problem/index.js';
import { type Edit, together } from '../../../program/index.js';
import { spread } from '../../search/candidate.js';
import { rewordingCheck } from '../../search/secrets.js';
import type { RepairTask } from '../../search/task.js';
import type { Propose } from '../proposer.js';
import { Wording } from './wording.js';

/** Tries the output text that the tests imply. */
export const proposeWording: Propose = async ({ task, program, run }, suggest) => {
  const wording = task.tests[0]?.input.kind === 'call' ? null : new Wording(program);
  const marked = wording?.marked();
  const runs = marked && (await run(marked));
  if (!wording || !runs) return;
  for (const edit of rewordings(task, wording, runs)) suggest.under('wording').edit(2, () => edit);
};

/** Edits of the output text that fit what the marked program printed on each test. */
function rewordings(task: RepairTask, wording: Wording, markedRuns: readonly Run[]): Edit[] {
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
