import { LEVELS, type Level, plainText } from '../common/index.js';
import type { Diagnosis } from '../diagnosis/index.js';
import { diagnosedFile, type Outcome, outcomeOf, rung } from '../hints/index.js';
import type { Mask, Problem, SubmittedFiles } from '../problem/index.js';

/** What `rung hint` and `rung rehearse` report of one program. Outside scripts rely on these fields. */
export interface ResultRow {
  id: string | number;
  mask: Mask | null;
  /** The tests, from 1, that were not run for want of time, if any. Each is a 0 in the mask. */
  skipped?: number[];
  outcome: Outcome | null;
  /** The file that `fix`, `step` and `lines` are of. Null if the problem gives it no name. */
  file: string | null;
  fix: string | null;
  step: string | null;
  stepMask: Mask | null;
  lines: number[];
  cause: string | null;
  /** The text of each rung. */
  hints: Partial<Record<Level, string>>;
  proposer: string | null;
  /** The ranker's confidence in the step, from 0 to 1. */
  chance: number | null;
  seconds: number;
  /** Set when Rung itself failed, and then the other fields say nothing about the program. */
  error?: string;
}

export function resultRow(id: ResultRow['id'], given: Problem, files: SubmittedFiles, found: Diagnosis): ResultRow {
  const { problem, code, diagnosis } = diagnosedFile(given, files, found);
  const hints = LEVELS.map((level) => [level, plainText(rung(level, problem, code, diagnosis))]);
  const { grade, finding, seconds } = diagnosis;
  // A step that is in doubt is never shown, so it is not reported either.
  const repair = diagnosis.repair?.step.doubtful ? null : diagnosis.repair;
  return {
    id,
    mask: grade.mask,
    ...('skipped' in grade && { skipped: grade.skipped }),
    outcome: outcomeOf(diagnosis),
    file: problem.settings.name ?? null,
    fix: repair?.fix ?? null,
    step: repair?.step.code ?? null,
    stepMask: repair?.step.mask ?? null,
    lines: repair?.lines ?? (finding ? [finding.place.line] : []),
    cause: finding?.cause ?? null,
    hints: Object.fromEntries(hints),
    proposer: repair?.proposer ?? null,
    chance: repair?.chance === undefined ? null : Number(repair.chance.toFixed(3)),
    seconds: Number(seconds.toFixed(3)),
  };
}

export function faultRow(id: ResultRow['id'], error: string): ResultRow {
  return {
    id,
    mask: null,
    outcome: null,
    file: null,
    fix: null,
    step: null,
    stepMask: null,
    lines: [],
    cause: null,
    hints: {},
    proposer: null,
    chance: null,
    seconds: 0,
    error,
  };
}
