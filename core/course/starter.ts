/** Keeps a solution from being handed out as starter code. */

import type { Sandbox } from '../../sandboxes/sandbox.js';
import { grade, type Problem, withFilesOf } from '../problem/index.js';
import type { ProblemSource } from './read-problem.js';

async function isSolved(sandbox: Sandbox, problem: Problem): Promise<boolean> {
  const text = problem.starter?.find(({ name }) => name === problem.settings.name)?.text;
  // With no reference, the starter has been tried for one already.
  if (!text || !problem.reference) return false;
  const { mask } = await grade(sandbox, withFilesOf(problem, [{ name: '', text }]), text);
  return mask !== null && !mask.includes('0');
}

/** Those files start empty that students have never seen, and all do if they are in doubt and pass every test. */
export async function withSafeStarter(sandbox: Sandbox, source: ProblemSource, problem: Problem): Promise<Problem> {
  const { unseen = [], mayBeSolved } = source;
  if (!problem.starter) return problem;
  const isWhole = mayBeSolved && (await isSolved(sandbox, problem));
  const starter = problem.starter.map((file) => (isWhole || unseen.includes(file.name) ? { ...file, text: '' } : file));
  return { ...problem, starter };
}
