import type { Problem } from '../course/problem.js';
import { hashOf } from '../hash.js';
import { countTokens, essence } from '../paste/lexemes.js';
import type { Step } from '../repair/repair.js';
import type { Reveal } from '../store/reveals.js';

/** What showing a step as code would give away. A change of comments or layout leaves it the same step. */
export function revealOf({ language }: Problem, code: string, step: Step): Reveal {
  return { stepHash: hashOf(essence(code, language), essence(step.code, language)), tokens: step.newTokens };
}

/** Whether a student who has had `earlier` may see this too. What they have seen once is free. */
export function canAfford(problem: Problem, revealShare: number, earlier: readonly Reveal[], reveal: Reveal): boolean {
  if (earlier.some(({ stepHash }) => stepHash === reveal.stepHash)) return true;
  const spent = earlier.reduce((sum, { tokens }) => sum + tokens, 0);
  return spent + reveal.tokens <= Math.floor(revealShare * countTokens(problem.reference, problem.language));
}
