import { LEVELS, type Level, type Reply } from '../common/index.js';
import { type Diagnosis, exampleOf, type Trace } from '../diagnosis/index.js';
import { describeInput, type Mask, type Problem, passesAll } from '../problem/index.js';
import { clipped } from './clip.js';
import { emptyRungs, rung, topOf } from './ladder.js';
import type { Annotated } from './notes/show.js';

/**
 * - `fix`, `step`: a checked hint, with or without a whole fix behind it
 * - `place`: a place is named, with no change that is checked and trusted
 * - `none`: nothing was found
 * - `passes`, `language`: there was nothing to look for, since it is right or is in another language
 */
export const OUTCOMES = ['fix', 'step', 'place', 'none', 'passes', 'language'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** A trace with the input that it is of, for staff to step through. */
export interface Replay {
  input: string;
  trace: Trace;
}

export function replayOf(diagnosis: Diagnosis): Replay | undefined {
  const { trace } = diagnosis;
  const input = exampleOf(diagnosis)?.input;
  if (!trace || !input) return undefined;
  return { input: clipped(describeInput(input)), trace };
}

/** All that a student could be told about one program, for staff: no cap or budget applies. */
export interface Ladder {
  outcome: Outcome;
  mask: Mask | null;
  rungs: { level: Level; reply: Reply }[];
  fix: string | null;
  proposer: string | null;
  seconds: number;
  replay?: Replay | undefined;
}

export function outcomeOf(diagnosis: Diagnosis): Outcome {
  const { grade, repair, writtenIn } = diagnosis;
  if (passesAll(grade.mask)) return 'passes';
  if (writtenIn) return 'language';
  if (!repair || repair.step.doubtful) return diagnosis.finding ? 'place' : 'none';
  return repair.fix === null ? 'step' : 'fix';
}

export const isHinted = (outcome: Outcome | null): boolean => outcome === 'fix' || outcome === 'step';

export function ladderOf(problem: Problem, code: string, diagnosis: Annotated): Ladder {
  const { grade, repair, seconds } = diagnosis;
  const [top, empty] = [topOf(diagnosis), emptyRungs(diagnosis)];
  // Above `operation`, a student is told why the step is not shown as code.
  const levels = LEVELS.slice(0, LEVELS.indexOf(top === 'operation' ? 'code' : top) + 1);
  return {
    outcome: outcomeOf(diagnosis),
    mask: grade.mask,
    rungs: levels
      .filter((level) => !empty.includes(level))
      .map((level) => ({ level, reply: rung(level, problem, code, diagnosis) })),
    fix: repair?.fix ?? null,
    proposer: repair?.proposer ?? null,
    seconds,
    replay: replayOf(diagnosis),
  };
}
