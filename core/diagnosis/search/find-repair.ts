/** From a wrong program to a checked fix and its first step. */

import { type Grade, passesAll } from '../../problem/index.js';
import { type Program, parse, TooDeepError } from '../../program/index.js';
import { mendCompileErrors } from '../compile/mend.js';
import type { Graded } from '../evidence/clue.js';
import { stepByGrading } from './by-grading.js';
import { repairByCarried } from './carry.js';
import { firstCheckedMend, firstCompilingMend } from './check-mends.js';
import { gatherShortlist } from './gather.js';
import { mendByModel, offerModelFixes } from './last-resort.js';
import { nearerStep } from './nearer-steps.js';
import type { Appraised, Confirmed } from './offer.js';
import { NO_FIX, pieceOf, repairByStep, repairOf, turnsShownTest, wayOn } from './pieces.js';
import type { Repair } from './repair.js';
import { rerank } from './rerank.js';
import { Search, smallCost } from './search.js';
import { maskOnAll, onlyAwaitsWriting, startedPart } from './started-parts.js';
import { firstStep } from './steps.js';
import type { RepairTask } from './task.js';
import { Verifier } from './verifier.js';

/** Some 600 lines, ten times a long exercise. Listing the edits of a longer program would use up the budget. */
const MAX_TOKENS = 4000;
/** Time for simplifying a fix that was found at the last moment. */
const LAST_POLISH_MS = 600;

export async function findRepair(task: RepairTask, program: Program, graded: Grade): Promise<Repair | null> {
  try {
    if (graded.mask === null) return await repairUncompiled(task, program, graded);
    const part = await repairStartedPart(task, program, graded);
    if (part !== undefined) return part;
    return (await repairByCarried(task, program, graded)) ?? (await repairWrong(new Verifier(task, graded, program)));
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
  const repair = await repairByRules(verifier);
  const { calibration, givens } = verifier.task;
  const isWanted = givens.options.ranker !== 'off' || givens.options.shortlist;
  const shortlist = isWanted && gatherShortlist(verifier, repair);
  if (!shortlist) return repair;
  const ranked = await rerank(verifier, shortlist, repair, givens.models);
  Object.assign(calibration, { shortlist, likelyLine: ranked.likelyLine });
  return ranked.repair;
}

export async function repairByRules(verifier: Verifier): Promise<Repair | null> {
  const { task, grade, program } = verifier;
  const fix = await searchForFix(verifier);
  const piece = fix && (await pieceOf(verifier, fix));
  if (piece?.standing === 'natural') return piece.repair;

  const mend = await verifier.checkedMend();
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

/** A step that passes a further test, or else, with `orNearer`, one that gets more of the output right. */
async function partialRepair(verifier: Verifier, orNearer: boolean): Promise<Repair | null> {
  const partial = await verifier.confirmPartial();
  if (partial) return repairByStep(verifier, partial);
  const nearer = orNearer ? await nearerStep(verifier) : null;
  return nearer && repairByStep(verifier, nearer, false);
}

/** The first step is to make the program compile. */
async function repairUncompiled(
  task: RepairTask,
  original: Program,
  graded: Extract<Grade, { mask: null }>,
): Promise<Repair | null> {
  const { sandbox, problem, code, deadline } = task;
  const fitted = await firstCompilingMend(task, original);
  const byTables =
    fitted ?? (await mendCompileErrors(sandbox, problem, code, graded.diagnostics, deadline, task.vetoes));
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
  const confirmBest = () => verifier.confirmWithin(Number.POSITIVE_INFINITY, task.work.spent + LAST_POLISH_MS);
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
