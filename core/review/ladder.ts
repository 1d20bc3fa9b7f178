import type { Mask, Problem } from '../course/problem.js';
import { passesAll } from '../grading/mask.js';
import { rung, topLevel } from '../hints/ladder.js';
import { LEVELS, type Level } from '../hints/level.js';
import type { Reply } from '../hints/reply.js';
import type { Analysis } from '../repair/repair.js';

/** A whole fix, a checked step with no fix behind it, no checked hint, or a program that needs none. */
export const OUTCOMES = ['fix', 'step', 'none', 'passes'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** All that a student could be told about one program, for staff: no cap or budget applies. */
export interface Ladder {
  outcome: Outcome;
  mask: Mask | null;
  rungs: { level: Level; reply: Reply }[];
  fix: string | null;
  proposer: string | null;
  seconds: number;
}

function outcomeOf({ grade, repair }: Analysis): Outcome {
  if (passesAll(grade.mask)) return 'passes';
  if (!repair) return 'none';
  return repair.fix === null ? 'step' : 'fix';
}

export function ladderOf(problem: Problem, code: string, analysis: Analysis): Ladder {
  const { grade, repair, seconds } = analysis;
  const top = topLevel(analysis);
  // Above `operation`, a student is told why the step is not shown as code.
  const levels = LEVELS.slice(0, LEVELS.indexOf(top === 'operation' ? 'code' : top) + 1);
  return {
    outcome: outcomeOf(analysis),
    mask: grade.mask,
    rungs: levels.map((level) => ({ level, reply: rung(level, problem, code, analysis) })),
    fix: repair?.fix ?? null,
    proposer: repair?.proposer ?? null,
    seconds,
  };
}
