import { definedFunctions } from '../course/listing.js';
import type { Problem } from '../course/problem.js';
import { hashOf } from '../hash.js';
import { countTokens, essence } from '../paste/lexemes.js';
import type { Step } from '../repair/repair.js';
import type { Reveal } from '../store/reveals.js';

/** The floor under the budget: about one line of code. */
const ONE_LINE_TOKENS = 14;
/** The floor leaves at least a third of the reference's work to the student. */
const MAX_FLOOR_SHARE = 2 / 3;

/**
 * The tokens that one student may be shown. A share of a short reference is less than a line, so it may be doubled to
 * make one up. That counts only the work, not the function headers, or it would cover the whole of a one-line body.
 */
export function allowance({ reference, language }: Problem, revealShare: number): number {
  const work = reference.split('\n').filter((line) => definedFunctions(line).length === 0);
  const floorShare = Math.min(2 * revealShare, MAX_FLOOR_SHARE);
  const floor = Math.min(ONE_LINE_TOKENS, floorShare * countTokens(work.join('\n'), language));
  return Math.floor(Math.max(floor, revealShare * countTokens(reference, language)));
}

/** What showing a step as code would give away. A change of comments or layout leaves it the same step. */
export function revealOf({ language }: Problem, code: string, step: Step): Reveal {
  return { stepHash: hashOf(essence(code, language), essence(step.code, language)), tokens: step.newTokens };
}

/** Whether a student who has had `earlier` may see this too. What they have seen once is free. */
export function canAfford(problem: Problem, revealShare: number, earlier: readonly Reveal[], reveal: Reveal): boolean {
  if (earlier.some(({ stepHash }) => stepHash === reveal.stepHash)) return true;
  return reveal.tokens <= remaining(problem, revealShare, earlier);
}

export function remaining(problem: Problem, revealShare: number, earlier: readonly Reveal[]): number {
  const spent = earlier.reduce((sum, { tokens }) => sum + tokens, 0);
  return Math.max(0, allowance(problem, revealShare) - spent);
}
