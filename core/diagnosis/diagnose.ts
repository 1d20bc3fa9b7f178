import type { Sandbox } from '../../sandboxes/sandbox.js';
import { type Grade, grade, type Mask, type Problem, passesAll } from '../problem/index.js';
import { GRAMMARS, isTooLongToParse, loadLanguage, type Program, parse, TooDeepError } from '../program/index.js';
import { detectLanguage } from './compile/detect.js';
import { mendCompileErrors } from './compile/mend.js';
import type { Models } from './proposers/models.js';
import { describeStep } from './search/describe.js';
import { effortFor } from './search/effort.js';
import { mendByModel, offerModelFixes } from './search/last-resort.js';
import type { Analysis, Repair, SearchOptions, Step } from './search/repair.js';
import type { RepairIndex } from './search/repair-index.js';
import { Screener } from './search/screener.js';
import { Search, smallCost } from './search/search.js';
import { firstStep, type Stage } from './search/steps.js';
import { RepairTask } from './search/task.js';
import { firstPassingTrial } from './search/trials.js';
import { type Confirmed, Verifier } from './search/verifier.js';

export interface Request {
  sandbox: Sandbox;
  problem: Problem;
  index: RepairIndex;
  code: string;
  options: SearchOptions;
  /** The problem's trained models. By default it has none. */
  models?: Models;
  /** The outcome of the tests, if they have been run already. The time that they took counts against the budget. */
  graded?: { grade: Grade; seconds: number } | undefined;
}

/** The share of the budget that is kept for confirming the fix and cutting it into steps. */
const FINISHING_SHARE = 0.15;
/** The share that the search gets even when an endless loop has used up the budget in grading. */
const MIN_SEARCH_SHARE = 0.4;
/** Some 600 lines, ten times a long exercise. Listing the edits of a longer program would use up the budget. */
const MAX_TOKENS = 4000;
/** Time for simplifying a fix that was found at the last moment. */
const LAST_POLISH_MS = 600;
/** New tokens that any step may show, about one line, and that none may. */
const ALWAYS_A_HINT = 16;
const NEVER_A_HINT = 28;
/** A step may show up to this share of the same function in the reference. */
const MAX_STEP_SHARE = 0.25;

type Compiled = Extract<Grade, { mask: Mask }>;

/** Grades a submission, and looks for the smallest checked change that makes it pass. */
export async function analyse(request: Request): Promise<Analysis> {
  const started = performance.now() - 1000 * (request.graded?.seconds ?? 0);
  const { sandbox, problem, index, options } = request;
  const code = request.code.replace(/\r\n?/g, '\n');
  const grading = request.graded?.grade ?? grade(sandbox, problem, code);
  const [graded] = await Promise.all([grading, loadLanguage(problem.language)]);

  const budget = 1000 * options.budgetSeconds * effortFor(GRAMMARS[problem.language]).patience;
  const deadline = Math.max(started + budget * (1 - FINISHING_SHARE), performance.now() + budget * MIN_SEARCH_SHARE);
  // A program that does not compile has one possible next step, whatever is wanted.
  const want = graded.mask === null ? undefined : options.want;
  const task = new RepairTask(sandbox, problem, index, code, { ...options, want }, deadline, request.models);
  const writtenIn = graded.mask === null ? await detectLanguage(code, problem.language) : null;
  const repair = writtenIn ? null : await findRepair(task, graded);
  return { grade: graded, repair, writtenIn, seconds: (performance.now() - started) / 1000 };
}

async function findRepair(task: RepairTask, graded: Grade): Promise<Repair | null> {
  if (graded.mask === task.goal || isTooLongToParse(task.problem.language, task.code)) return null;
  try {
    if (graded.mask === null) return await repairUncompiled(task, graded);
    return await (passesAll(task.goal) ? repairWrong(task, graded) : stepTowardsGoal(task, graded));
  } catch (error) {
    if (error instanceof TooDeepError) return null;
    throw error;
  }
}

async function repairWrong(task: RepairTask, graded: Compiled): Promise<Repair | null> {
  const { mask } = graded;
  const program = parse(task.problem.language, task.code);
  const verifier = new Verifier(task, mask);
  const fix = await findFix(task, verifier, program, graded);
  const reached = fix ?? (await verifier.confirmPartial());
  if (!reached) return null;
  const rewrite = fix !== null && task.isRewrite(fix);
  const { step, count } = rewrite
    ? { step: reached, count: 1 }
    : await firstStep(new Screener(task, program), mask, reached);
  return repairOf(task, program, step, {
    fix: fix?.code ?? null,
    stepsLeft: fix && count,
    rewrite,
    proposer: reached.proposer,
  });
}

/** The smallest change that gives the wanted mask, as one step with no fix behind it. */
async function stepTowardsGoal(task: RepairTask, graded: Compiled): Promise<Repair | null> {
  const program = parse(task.problem.language, task.code);
  const step = await findFix(task, new Verifier(task, graded.mask), program, graded);
  if (!step) return null;
  return repairOf(task, program, step, { fix: null, stepsLeft: null, rewrite: false, proposer: step.proposer });
}

/** The first step is to make the program compile. */
async function repairUncompiled(task: RepairTask, graded: Extract<Grade, { mask: null }>): Promise<Repair | null> {
  const { sandbox, problem, code, deadline } = task;
  const original = parse(problem.language, code);
  const byTables = await mendCompileErrors(sandbox, problem, code, graded.diagnostics, deadline);
  const mended = byTables ?? (await mendByModel(task, original, graded));
  if (!mended || mended.grade.mask === null || !task.mayShow(mended.code)) return null;
  const step = { code: mended.code, mask: mended.grade.mask, slow: mended.grade.skipped !== undefined };
  const mendOnly = { fix: step.code, stepsLeft: 1, rewrite: false, proposer: byTables ? 'compiler' : 'llm' };
  if (passesAll(step.mask)) return repairOf(task, original, step, mendOnly);

  const program = parse(problem.language, step.code);
  const fix = await findFix(task, new Verifier(task, step.mask), program, mended.grade);
  if (!fix || task.isRewrite(fix)) return repairOf(task, original, step, { ...mendOnly, fix: null, stepsLeft: null });
  const { count } = await firstStep(new Screener(task, program), step.mask, fix);
  return repairOf(task, original, step, {
    fix: fix.code,
    stepsLeft: 1 + count,
    rewrite: false,
    proposer: fix.proposer,
  });
}

async function findFix(
  task: RepairTask,
  verifier: Verifier,
  program: Program,
  graded: Grade,
): Promise<Confirmed | null> {
  if (task.tokens.length > MAX_TOKENS) return null;
  const trial = task.uses('ccm') && task.options.ccm !== 'beam' && (await firstPassingTrial(task, program));
  if (trial) verifier.offerProgram(trial);
  await new Search(task, verifier, program).run();
  await confirmBest(task, verifier);
  if (task.uses('llm') && !(verifier.best && verifier.best.cost <= smallCost(task))) {
    await offerModelFixes(task, verifier, program, graded);
    await confirmBest(task, verifier);
  }
  task.deadline = Number.POSITIVE_INFINITY;
  if (!verifier.best && task.uses('peer')) await verifier.fallBackOnReference();
  return verifier.best;
}

async function confirmBest(task: RepairTask, verifier: Verifier): Promise<void> {
  task.deadline = performance.now() + LAST_POLISH_MS;
  await verifier.confirmWithin(Number.POSITIVE_INFINITY);
}

function repairOf(task: RepairTask, program: Program, stage: Stage, found: Omit<Repair, 'step' | 'lines'>): Repair {
  const described = describeStep(program, stage.code);
  const reference = parse(program.language, task.problem.reference);
  const { first, last } = reference.routines.find(({ name }) => name === described.within)?.node ?? reference.root;
  const allowed = Math.min(NEVER_A_HINT, Math.max(ALWAYS_A_HINT, MAX_STEP_SHARE * (last - first)));
  const tooLarge = found.rewrite || described.newTokens > allowed;
  const step: Step = { code: stage.code, mask: stage.mask, ...(stage.slow && { slow: true }), ...described, tooLarge };
  const touched = [...step.changes, ...(found.fix === null ? [] : describeStep(program, found.fix).changes)];
  return { ...found, step, lines: [...new Set(touched.map(({ line }) => line))] };
}
