import type { Sandbox } from '../../sandboxes/sandbox.js';
import { detectLanguage } from '../compile/detect.js';
import { mendCompileErrors } from '../compile/mend.js';
import type { Mask, Problem } from '../course/problem.js';
import { type Grade, grade } from '../grading/grade.js';
import { passesAll } from '../grading/mask.js';
import type { Models } from '../proposers/models.js';
import { GRAMMARS } from '../syntax/languages/index.js';
import { isTooLongToParse, loadLanguage, type Program, parse } from '../syntax/program.js';
import { TooDeepError } from '../syntax/tree.js';
import { Bench } from './bench.js';
import { describeStep } from './describe.js';
import { effortFor } from './effort.js';
import { Job } from './job.js';
import { mendByModel, offerModelFixes } from './last-resort.js';
import type { Analysis, Repair, SearchOptions, Step } from './repair.js';
import type { RepairIndex } from './repair-index.js';
import { Search, smallCost } from './search.js';
import { firstStep, type Stage } from './steps.js';
import { firstPassingTrial } from './trials.js';
import { type Confirmed, Verifier } from './verifier.js';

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
  const job = new Job(sandbox, problem, index, code, { ...options, want }, deadline, request.models);
  const writtenIn = graded.mask === null ? await detectLanguage(code, problem.language) : null;
  const repair = writtenIn ? null : await findRepair(job, graded);
  return { grade: graded, repair, writtenIn, seconds: (performance.now() - started) / 1000 };
}

async function findRepair(job: Job, graded: Grade): Promise<Repair | null> {
  if (graded.mask === job.goal || isTooLongToParse(job.problem.language, job.code)) return null;
  try {
    if (graded.mask === null) return await repairUncompiled(job, graded);
    return await (passesAll(job.goal) ? repairWrong(job, graded) : stepTowardsGoal(job, graded));
  } catch (error) {
    if (error instanceof TooDeepError) return null;
    throw error;
  }
}

async function repairWrong(job: Job, graded: Compiled): Promise<Repair | null> {
  const { mask } = graded;
  const program = parse(job.problem.language, job.code);
  const verifier = new Verifier(job, mask);
  const fix = await findFix(job, verifier, program, graded);
  const reached = fix ?? (await verifier.confirmPartial());
  if (!reached) return null;
  const rewrite = fix !== null && job.isRewrite(fix);
  const { step, count } = rewrite
    ? { step: reached, count: 1 }
    : await firstStep(new Bench(job, program), mask, reached);
  return repairOf(job, program, step, {
    fix: fix?.code ?? null,
    stepsLeft: fix && count,
    rewrite,
    proposer: reached.proposer,
  });
}

/** The smallest change that gives the wanted mask, as one step with no fix behind it. */
async function stepTowardsGoal(job: Job, graded: Compiled): Promise<Repair | null> {
  const program = parse(job.problem.language, job.code);
  const step = await findFix(job, new Verifier(job, graded.mask), program, graded);
  if (!step) return null;
  return repairOf(job, program, step, { fix: null, stepsLeft: null, rewrite: false, proposer: step.proposer });
}

/** The first step is to make the program compile. */
async function repairUncompiled(job: Job, graded: Extract<Grade, { mask: null }>): Promise<Repair | null> {
  const { sandbox, problem, code, deadline } = job;
  const original = parse(problem.language, code);
  const byTables = await mendCompileErrors(sandbox, problem, code, graded.diagnostics, deadline);
  const mended = byTables ?? (await mendByModel(job, original, graded));
  if (!mended || mended.grade.mask === null || !job.mayShow(mended.code)) return null;
  const step = { code: mended.code, mask: mended.grade.mask, slow: mended.grade.skipped !== undefined };
  const mendOnly = { fix: step.code, stepsLeft: 1, rewrite: false, proposer: byTables ? 'compiler' : 'llm' };
  if (passesAll(step.mask)) return repairOf(job, original, step, mendOnly);

  const program = parse(problem.language, step.code);
  const fix = await findFix(job, new Verifier(job, step.mask), program, mended.grade);
  if (!fix || job.isRewrite(fix)) return repairOf(job, original, step, { ...mendOnly, fix: null, stepsLeft: null });
  const { count } = await firstStep(new Bench(job, program), step.mask, fix);
  return repairOf(job, original, step, { fix: fix.code, stepsLeft: 1 + count, rewrite: false, proposer: fix.proposer });
}

async function findFix(job: Job, verifier: Verifier, program: Program, graded: Grade): Promise<Confirmed | null> {
  if (job.tokens.length > MAX_TOKENS) return null;
  const trial = job.uses('ccm') && job.options.ccm !== 'beam' && (await firstPassingTrial(job, program));
  if (trial) verifier.offerProgram(trial);
  await new Search(job, verifier, program).run();
  await confirmBest(job, verifier);
  if (job.uses('llm') && !(verifier.best && verifier.best.cost <= smallCost(job))) {
    await offerModelFixes(job, verifier, program, graded);
    await confirmBest(job, verifier);
  }
  job.deadline = Number.POSITIVE_INFINITY;
  if (!verifier.best && job.uses('peer')) await verifier.fallBackOnReference();
  return verifier.best;
}

async function confirmBest(job: Job, verifier: Verifier): Promise<void> {
  job.deadline = performance.now() + LAST_POLISH_MS;
  await verifier.confirmWithin(Number.POSITIVE_INFINITY);
}

function repairOf(job: Job, program: Program, stage: Stage, found: Omit<Repair, 'step' | 'lines'>): Repair {
  const described = describeStep(program, stage.code);
  const reference = parse(program.language, job.problem.reference);
  const { first, last } = reference.routines.find(({ name }) => name === described.within)?.node ?? reference.root;
  const allowed = Math.min(NEVER_A_HINT, Math.max(ALWAYS_A_HINT, MAX_STEP_SHARE * (last - first)));
  const tooLarge = found.rewrite || described.newTokens > allowed;
  const step: Step = { code: stage.code, mask: stage.mask, ...(stage.slow && { slow: true }), ...described, tooLarge };
  const touched = [...step.changes, ...(found.fix === null ? [] : describeStep(program, found.fix).changes)];
  return { ...found, step, lines: [...new Set(touched.map(({ line }) => line))] };
}
