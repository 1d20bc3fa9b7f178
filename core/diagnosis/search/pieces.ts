/** From a confirmed change to the step that a ladder reveals, and how far that step can be trusted. */

import { gained } from '../../problem/index.js';
import { type Program, parse } from '../../program/index.js';
import type { Clue, Graded } from '../evidence/clue.js';
import { referenceFor } from '../files/context.js';
import { keepsWork } from '../ranking/bypass.js';
import { describeStep } from './describe.js';
import { IDLE_CODE_MS, withoutIdleCode } from './idle-code.js';
import type { Appraised, Confirmed } from './offer.js';
import type { Repair, Step } from './repair.js';
import { firstStep, ONE_LINE, type Stage } from './steps.js';
import type { RepairTask } from './task.js';
import type { Verifier } from './verifier.js';

/** A step may always show 16 new tokens, about one line, and never more than 28. */
const ALWAYS_A_HINT = 16;
const NEVER_A_HINT = 28;
/** A step may show up to this share of the same function in the reference. */
const MAX_STEP_SHARE = 0.25;

export const NO_FIX = { fix: null, stepsLeft: null };

/** The first step of a fix, and how far it can be trusted. */
interface Piece {
  /**
   * - `natural`: of a hint's size, and in the student's own approach.
   * - `borrowed`: a small part of another approach, or one that turns no test of a long fix.
   * - `large`: too much to show as code.
   * - `salvaged`: a sound part of a fix that only fits the tests, or is mostly new code.
   * - `doubtful`: not what a TA would suggest.
   */
  standing: 'natural' | 'borrowed' | 'large' | 'salvaged' | 'doubtful';
  repair: Repair;
}

/** Where only hidden tests fail, any of them is the failure that the student knows of. */
export function turnsShownTest({ failure, mask: before }: Graded, { mask }: Step): boolean {
  return failure ? mask?.[failure.number - 1] === '1' : gained(before, mask).length > 0;
}

/** What the search takes for a fix may still fail a test that has no check. */
export function wayOn(
  { goal }: RepairTask,
  { code, mask }: Stage,
  stepsLeft: number,
): Pick<Repair, 'fix' | 'stepsLeft'> {
  return mask === goal ? { fix: code, stepsLeft } : NO_FIX;
}

export function doubted(repair: Repair): Repair {
  return { ...repair, ...NO_FIX, step: { ...repair.step, doubtful: true } };
}

export async function pieceOf(verifier: Verifier, fix: Appraised<Confirmed>): Promise<Piece | null> {
  if (fix.bypasses) {
    const whole = repairOf(verifier.task, verifier.program, fix, { ...fix, ...NO_FIX });
    return { standing: 'doubtful', repair: doubted(whole) };
  }
  const isRewrite = verifier.task.isRewrite(fix);
  // A program that is only begun needs much more, and the first of that is still a step.
  if (isRewrite && !keepsWork(verifier.appraiser.revisionTo(fix.code))) return null;
  const { step, count, doubtful } = await firstStep(verifier, { ...fix, foreign: fix.foreign || isRewrite });
  // A doubtful piece that turns no test is not even a place to look, unless it is much of a short borrowed fix.
  const isStray = step.mask === verifier.grade.mask && (fix.rule !== 'peer' || fix.cost > 2 * ONE_LINE);
  if (doubtful && (isRewrite || isStray)) return null;
  // What the fix does beyond the tests is then only the reference's own way.
  const isAll = verifier.task.extrasAdvise && step.mask === fix.mask;
  const repair = repairOf(verifier.task, verifier.program, step, {
    ...fix,
    ...wayOn(verifier.task, isAll ? step : fix, isAll ? 1 : count),
  });
  const isBorrowed = fix.ruledOut || fix.foreign || isRewrite;
  if (doubtful || (isBorrowed && (await gainsBySwitchingOff(verifier, step))))
    return { standing: 'doubtful', repair: doubted(repair) };
  if (fix.ruledOut || isRewrite) return { standing: 'salvaged', repair: { ...repair, ...NO_FIX } };
  if (repair.step.tooLarge) return { standing: 'large', repair };
  const isUnproven = step.mask === verifier.grade.mask && fix.cost > ONE_LINE && !verifier.isVouched(fix);
  return { standing: fix.foreign || isUnproven ? 'borrowed' : 'natural', repair };
}

async function gainsBySwitchingOff({ task, appraiser, grade }: Verifier, { code, mask }: Stage): Promise<boolean> {
  const checking = task.within(IDLE_CODE_MS);
  return mask !== grade.mask && (await withoutIdleCode(checking, appraiser.revisionTo(code))) !== null;
}

/** For a change with no fix behind it. Null if it may only hide a fault. */
export async function repairByStep(
  verifier: Verifier,
  found: Appraised<Confirmed>,
  cut = true,
): Promise<Repair | null> {
  const step = cut ? (await firstStep(verifier, found, false)).step : found;
  const repair = repairOf(verifier.task, verifier.program, step, { ...found, ...NO_FIX });
  return sidesteps(verifier, repair) ? null : repair;
}

/** Beside a certain fault, a change that merely gains a test more often hides the fault than mends it. */
function sidesteps({ task, grade }: Verifier, { rule, step }: Repair): boolean {
  const faults = task.clues.filter(({ certain, cause }) => certain && cause !== 'not-started');
  // Output text can hide nothing.
  if (rule === 'wording' || faults.some(({ cause }) => cause === rule)) return false;
  const { failure } = grade;
  const isElsewhere = ({ evidence }: Clue): boolean =>
    evidence?.kind === 'crash' &&
    failure?.run.ending === 'finished' &&
    failure.test.public &&
    evidence.test !== failure.number;
  // Where a suite is thorough, a test that crashed and now passes has had its fault mended.
  const isPassed = ({ evidence }: Clue): boolean =>
    task.extrasAdvise && evidence?.kind === 'crash' && step.mask?.[(evidence.test ?? 0) - 1] === '1';
  return faults.some((fault) => !isPassed(fault) && !(isElsewhere(fault) && turnsShownTest(grade, step)));
}

export function repairOf(
  task: RepairTask,
  program: Program,
  stage: Stage,
  found: Omit<Repair, 'step' | 'lines'>,
): Repair {
  const described = describeStep(program, stage.code, task.clues);
  const reference = parse(program.language, referenceFor(task.problem));
  const { first, last } = reference.routines.find(({ name }) => name === described.within)?.node ?? reference.root;
  const allowed = Math.min(NEVER_A_HINT, Math.max(ALWAYS_A_HINT, MAX_STEP_SHARE * (last - first)));
  const tooLarge = described.newTokens > allowed;
  const step: Step = {
    code: stage.code,
    mask: stage.mask,
    ...(stage.slow && { slow: true }),
    ...(stage.nearer && { nearer: true }),
    ...described,
    tooLarge,
  };
  const touched = [...step.changes, ...(found.fix === null ? [] : describeStep(program, found.fix).changes)];
  const { fix, stepsLeft, proposer, rule } = found;
  return { fix, stepsLeft, proposer, rule, step, lines: [...new Set(touched.map(({ line }) => line))] };
}
