import { hashOf } from '../../common/index.js';
import { codeTokens, type Step } from '../../diagnosis/index.js';
import { definedFunctions, type Problem } from '../../problem/index.js';
import { essence, GRAMMARS } from '../../program/index.js';
import type { Reveal } from '../../store/index.js';

/** About one line of code. Staff who choose less than the default third get exactly what they chose, with no floor. */
export const FLOOR = { tokens: 14, fromShare: 0.33 };
/** The floor leaves at least a third of the reference's work to the student. */
const MAX_FLOOR_SHARE = 2 / 3;

/** The length of a short solution, for a problem that comes with none. */
const ASSUMED_TOKENS = 60;

/** The tokens of some code beyond those that the starter gives. */
function countBeyond({ language, starter = [] }: Problem, code: string): number {
  const given = new Map<string, number>();
  const tokensOf = (text: string) => codeTokens(GRAMMARS[language], text);
  for (const token of starter.flatMap(({ text }) => tokensOf(text))) given.set(token, (given.get(token) ?? 0) + 1);
  return tokensOf(code).filter((token) => {
    given.set(token, (given.get(token) ?? 0) - 1);
    return (given.get(token) as number) < 0;
  }).length;
}

/**
 * The tokens that one student may be shown. A third of a short reference is less than a line, so the floor makes one
 * up. That counts only the work, not the function headers, or it would cover the whole of a one-line body.
 */
export function allowance(problem: Problem, revealShare: number): number {
  const solution = [problem.reference, ...(problem.referenceFiles ?? []).map(({ text }) => text)].join('\n');
  if (solution.trim() === '') return Math.floor(revealShare * ASSUMED_TOKENS);
  const all = countBeyond(problem, solution);
  const bodies = solution.split('\n').filter((line) => definedFunctions(line).length === 0);
  const work = Math.min(all, codeTokens(GRAMMARS[problem.language], bodies.join('\n')).length);
  const floor = revealShare < FLOOR.fromShare ? 0 : Math.min(FLOOR.tokens, MAX_FLOOR_SHARE * work);
  return Math.floor(Math.max(floor, revealShare * all));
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
