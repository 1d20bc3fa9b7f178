/** From a wrong program to a checked fix and its first step. */

import { type Grade, gained, passesAll } from '../../problem/index.js';
import { type Program, parse, TooDeepError } from '../../program/index.js';
import { mendCompileErrors } from '../compile/mend.js';
import type { Clue, Graded } from '../evidence/clue.js';
import { referenceFor } from '../files/context.js';
import { keepsWork } from '../ranking/bypass.js';
import { stepByGrading } from './by-grading.js';
import { firstCheckedMend, firstCompilingMend } from './check-mends.js';
import { describeStep } from './describe.js';
import { IDLE_CODE_MS, withoutIdleCode } from './idle-code.js';
import { mendByModel, offerModelFixes } from './last-resort.js';
import { nearerStep } from './nearer-steps.js';
import type { Appraised, Confirmed } from './offer.js';
import type { Repair, Step } from './repair.js';
import { Search, smallCost } from './search.js';
import { maskOnAll, onlyAwaitsWriting, startedPart } from './started-parts.js';
import { firstStep, ONE_LINE, type Stage } from './steps.js';
import type { RepairTask } from './task.js';
import { Verifier } from './verifier.js';

/** Some 600 lines, ten times a long exercise. Listing the edits of a longer program would use up the budget. */
const MAX_TOKENS = 4000;
/** Time for simplifying a fix that was found at the last moment. */
const LAST_POLISH_MS = 600;
/** A step may always show 16 new tokens, about one line, and never more than 28. */
const ALWAYS_A_HINT = 16;
const NEVER_A_HINT = 28;
/** A step may show up to this share of the same function in the reference. */
const MAX_STEP_SHARE = 0.25;

const NO_FIX = { fix: null, stepsLeft: null };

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

export async function findRepair(task: RepairTask, program: Program, graded: Grade): Promise<Repair | null> {
  try {
    if (graded.mask === null) return await repairUncompiled(task, program, graded);
    const part = await repairStartedPart(task, program, graded);
    if (part !== undefined) return part;
    return await repairWrong(new Verifier(task, graded, program));
  } catch (error) {
    if (error instanceof TooDeepError) return null;
    throw error;
  }
}

/** A fix of the written functions is no fix of the program. Undefined if there is no such part to work on. */
async function repairStartedPart(
  task: RepairTask,
  program: Program,
  graded: Graded,
): Promise<Repair | null | undefined> {
  if (await onlyAwaitsWriting(task, program, graded)) {
    const mend = await firstCheckedMend(task, program, graded);
    return mend && repairOf(task, program, mend, { ...mend, ...NO_FIX });
  }
  const part = await startedPart(task, program, graded);
  if (!part) return undefined;
  const repair = await repairWrong(new Verifier(part.task, part.grade, program));
  const mask = repair && (await maskOnAll(task, graded, repair.step.code));
  return repair && mask ? { ...repair, ...NO_FIX, step: { ...repair.step, mask } } : null;
}

/** The best step that there is for a program that compiles. */
export async function repairWrong(verifier: Verifier): Promise<Repair | null> {
  const { task, grade, program } = verifier;
  const piece = await pieceOfFix(verifier);
  if (piece?.standing === 'natural') return piece.repair;

  const mend = await firstCheckedMend(task, program, grade);
  const mended =
    mend && repairOf(task, program, mend, { ...mend, ...(task.problem.suites ? wayOn(task, mend, 1) : NO_FIX) });
  if (mended && turnsShownTest(grade, mended.step)) return mended;
  // A piece of another approach is at least known to lie on the road to a right program.
  if (piece?.standing === 'borrowed') return mended ?? piece.repair;

  const graded = await stepByGrading(verifier);
  if (graded) return repairOf(task, program, graded, { ...graded, ...wayOn(task, graded, 1) });
  const partial = await partialRepair(verifier, mended === null);
  // The bug behind the failure that the student is shown comes before a fault that shows only elsewhere.
  if (partial && turnsShownTest(grade, partial.step)) return partial;
  return mended ?? partial ?? piece?.repair ?? null;
}

/** Where only hidden tests fail, any of them is the failure that the student knows of. */
function turnsShownTest({ failure, mask: before }: Graded, { mask }: Step): boolean {
  return failure ? mask?.[failure.number - 1] === '1' : gained(before, mask).length > 0;
}

/** What the search takes for a fix may still fail a test that has no check. */
function wayOn({ goal }: RepairTask, { code, mask }: Stage, stepsLeft: number): Pick<Repair, 'fix' | 'stepsLeft'> {
  return mask === goal ? { fix: code, stepsLeft } : NO_FIX;
}

function doubted(repair: Repair): Repair {
  return { ...repair, ...NO_FIX, step: { ...repair.step, doubtful: true } };
}

async function pieceOfFix(verifier: Verifier): Promise<Piece | null> {
  const fix = await searchForFix(verifier);
  if (!fix) return null;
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
  const checking = task.until(performance.now() + IDLE_CODE_MS);
  return mask !== grade.mask && (await withoutIdleCode(checking, appraiser.revisionTo(code))) !== null;
}

/** A step that passes a further test, or else, with `orNearer`, one that gets more of the output right. */
async function partialRepair(verifier: Verifier, orNearer: boolean): Promise<Repair | null> {
  const partial = await verifier.confirmPartial();
  const found = partial ?? (orNearer ? await nearerStep(verifier) : null);
  if (!found) return null;
  const step = partial ? (await firstStep(verifier, partial, false)).step : found;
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

/** The first step is to make the program compile. */
async function repairUncompiled(
  task: RepairTask,
  original: Program,
  graded: Extract<Grade, { mask: null }>,
): Promise<Repair | null> {
  const { sandbox, problem, code, deadline } = task;
  const fitted = await firstCompilingMend(task, original);
  const byTables = fitted ?? (await mendCompileErrors(sandbox, problem, code, graded.diagnostics, deadline));
  const mended = byTables ?? (await mendByModel(task, original, graded));
  if (!mended || mended.grade.mask === null || !task.mayShow(mended.code)) return null;
  const step = { code: mended.code, mask: mended.grade.mask, slow: mended.grade.skipped !== undefined };
  const found = { fix: step.code, stepsLeft: 1, proposer: byTables ? 'compiler' : 'llm', rule: fitted?.rule ?? null };
  if (passesAll(step.mask)) return repairOf(task, original, step, found);

  const program = parse(problem.language, step.code);
  const verifier = new Verifier(task, mended.grade, program);
  const fix = await findFix(verifier);
  if (!fix || fix.ruledOut) return repairOf(task, original, step, { ...found, ...NO_FIX });
  const { count } = await firstStep(verifier, fix);
  return repairOf(task, original, step, { ...found, ...wayOn(task, fix, 1 + count), proposer: fix.proposer });
}

/** A fix that keeps little of the program is another solution, and would hide every step towards mending this one. */
export async function findFix(verifier: Verifier): Promise<Appraised<Confirmed> | null> {
  const fix = await searchForFix(verifier);
  return fix && !verifier.task.isRewrite(fix) ? fix : null;
}

async function searchForFix(verifier: Verifier): Promise<Appraised<Confirmed> | null> {
  const { task, program } = verifier;
  const confirmBest = () => verifier.confirmWithin(Number.POSITIVE_INFINITY, performance.now() + LAST_POLISH_MS);
  if (task.tokens.length > MAX_TOKENS) return null;
  const search = new Search(task, verifier, program);
  await search.run();
  await confirmBest();
  const isSettled = search.isSettledByWording || (verifier.best && verifier.best.cost <= smallCost(task));
  if (task.uses('llm') && !isSettled) {
    await offerModelFixes(verifier);
    await confirmBest();
  }
  return verifier.best;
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
