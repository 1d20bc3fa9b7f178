/** From a wrong program to a checked fix and its first step. */

import { type Grade, type Mask, passesAll } from '../../problem/index.js';
import { type Program, parse, TooDeepError } from '../../program/index.js';
import { mendCompileErrors } from '../compile/mend.js';
import { firstCheckedMend } from './check-mends.js';
import { describeStep } from './describe.js';
import { mendByModel, offerModelFixes } from './last-resort.js';
import type { Repair, Step } from './repair.js';
import { Screener } from './screener.js';
import { Search, smallCost } from './search.js';
import { firstStep, type Stage } from './steps.js';
import type { RepairTask } from './task.js';
import { type Confirmed, Verifier } from './verifier.js';

/** Some 600 lines, ten times a long exercise. Listing the edits of a longer program would use up the budget. */
const MAX_TOKENS = 4000;
/** Time for simplifying a fix that was found at the last moment. */
const LAST_POLISH_MS = 600;
/** A step may always show 16 new tokens, about one line, and never more than 28. */
const ALWAYS_A_HINT = 16;
const NEVER_A_HINT = 28;
/** A step may show up to this share of the same function in the reference. */
const MAX_STEP_SHARE = 0.25;

export async function findRepair(task: RepairTask, program: Program, graded: Grade): Promise<Repair | null> {
  try {
    if (graded.mask === null) return await repairUncompiled(task, program, graded);
    return await repairWrong(new Verifier(task, graded), program);
  } catch (error) {
    if (error instanceof TooDeepError) return null;
    throw error;
  }
}

export async function repairWrong(verifier: Verifier, program: Program): Promise<Repair | null> {
  const { task, grade } = verifier;
  const fix = await findFix(verifier, program);
  const cut = fix && (await cutIntoSteps(task, program, grade.mask, fix));
  const whole = cut && repairOf(task, program, cut.step, { ...fix, fix: fix.code, stepsLeft: cut.count });
  if (whole && !whole.step.tooLarge) return whole;
  const step = (await firstCheckedMend(task, program, grade)) ?? (whole ? null : await verifier.confirmPartial());
  return step ? repairOf(task, program, step, { ...step, fix: null, stepsLeft: null }) : whole;
}

/** The first step is to make the program compile. */
async function repairUncompiled(
  task: RepairTask,
  original: Program,
  graded: Extract<Grade, { mask: null }>,
): Promise<Repair | null> {
  const { sandbox, problem, code, deadline } = task;
  const byTables = await mendCompileErrors(sandbox, problem, code, graded.diagnostics, deadline);
  const mended = byTables ?? (await mendByModel(task, original, graded));
  if (!mended || mended.grade.mask === null || !task.mayShow(mended.code)) return null;
  const step = { code: mended.code, mask: mended.grade.mask, slow: mended.grade.skipped !== undefined };
  const found = { fix: step.code, stepsLeft: 1, proposer: byTables ? 'compiler' : 'llm', rule: null };
  if (passesAll(step.mask)) return repairOf(task, original, step, found);

  const program = parse(problem.language, step.code);
  const fix = await findFix(new Verifier(task, mended.grade), program);
  if (!fix) return repairOf(task, original, step, { ...found, fix: null, stepsLeft: null });
  const { count } = await cutIntoSteps(task, program, step.mask, fix);
  return repairOf(task, original, step, { ...found, fix: fix.code, stepsLeft: 1 + count, proposer: fix.proposer });
}

/** A fix that has been found is worth the little time that this takes, however late it is. */
function cutIntoSteps(task: RepairTask, program: Program, mask: Mask, fix: Stage) {
  return firstStep(new Screener(task.until(Number.POSITIVE_INFINITY), program), mask, fix);
}

export async function findFix(verifier: Verifier, program: Program): Promise<Confirmed | null> {
  const { task } = verifier;
  const confirmBest = () => verifier.confirmWithin(Number.POSITIVE_INFINITY, performance.now() + LAST_POLISH_MS);
  if (task.tokens.length > MAX_TOKENS) return null;
  await new Search(task, verifier, program).run();
  await confirmBest();
  if (task.uses('llm') && !(verifier.best && verifier.best.cost <= smallCost(task))) {
    await offerModelFixes(verifier, program);
    await confirmBest();
  }
  // A fix that keeps little of the program is another solution, and would hide every step towards mending this one.
  return verifier.best && !task.isRewrite(verifier.best) ? verifier.best : null;
}

export function repairOf(
  task: RepairTask,
  program: Program,
  stage: Stage,
  found: Omit<Repair, 'step' | 'lines'>,
): Repair {
  const described = describeStep(program, stage.code);
  const reference = parse(program.language, task.problem.reference);
  const { first, last } = reference.routines.find(({ name }) => name === described.within)?.node ?? reference.root;
  const allowed = Math.min(NEVER_A_HINT, Math.max(ALWAYS_A_HINT, MAX_STEP_SHARE * (last - first)));
  const tooLarge = described.newTokens > allowed;
  const step: Step = { code: stage.code, mask: stage.mask, ...(stage.slow && { slow: true }), ...described, tooLarge };
  const touched = [...step.changes, ...(found.fix === null ? [] : describeStep(program, found.fix).changes)];
  const { fix, stepsLeft, proposer, rule } = found;
  return { fix, stepsLeft, proposer, rule, step, lines: [...new Set(touched.map(({ line }) => line))] };
}
