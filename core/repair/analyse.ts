import type { Diagnostic, Sandbox } from '../../sandboxes/sandbox.js';
import { detectLanguage } from '../compile/detect.js';
import { mendCompileErrors } from '../compile/mend.js';
import type { Mask, Problem } from '../course/problem.js';
import { type Grade, grade } from '../grading/grade.js';
import { passesAll } from '../grading/mask.js';
import { GRAMMARS } from '../syntax/languages/index.js';
import { loadLanguage, type Program, parse } from '../syntax/program.js';
import { TooDeepError } from '../syntax/tree.js';
import { Bench } from './bench.js';
import { describeStep } from './describe.js';
import { Job } from './job.js';
import type { Analysis, Repair, SearchOptions, Step } from './repair.js';
import type { RepairIndex } from './repair-index.js';
import { Search } from './search.js';
import { firstStep, type Stage } from './steps.js';
import { type Confirmed, Verifier } from './verifier.js';

export interface Request {
  sandbox: Sandbox;
  problem: Problem;
  index: RepairIndex;
  code: string;
  options: SearchOptions;
  /** Called as soon as the tests have run, ahead of the search. */
  onGrade?: (grade: Grade) => void;
}

/** The share of the budget that is kept for confirming the fix and cutting it into steps. */
const FINISHING_SHARE = 0.15;
/** The share that the search gets even when an endless loop has used up the budget in grading. */
const MIN_SEARCH_SHARE = 0.4;
/** Time for simplifying a fix that was found at the last moment. */
const LAST_POLISH_MS = 600;
/** New tokens that any step may show, about one line, and that none may. */
const ALWAYS_A_HINT = 16;
const NEVER_A_HINT = 28;
/** A step may show up to this share of the same function in the reference, and a fix may change this share of the student's. */
const MAX_STEP_SHARE = 0.25;
const MAX_FIX_SHARE = 0.5;

/** Grades a submission, and looks for the smallest checked change that makes it pass. */
export async function analyse(request: Request): Promise<Analysis> {
  const started = performance.now();
  const { sandbox, problem, index, options } = request;
  const code = request.code.replace(/\r\n?/g, '\n');
  const [graded] = await Promise.all([grade(sandbox, problem, code), loadLanguage(problem.language)]);
  request.onGrade?.(graded);

  const budget = (1000 * options.budgetSeconds) / Math.min(1, GRAMMARS[problem.language].pace);
  const deadline = Math.max(started + budget * (1 - FINISHING_SHARE), performance.now() + budget * MIN_SEARCH_SHARE);
  const job = new Job(sandbox, problem, index, code, options.proposers, deadline);
  const writtenIn = graded.mask === null ? await detectLanguage(code, problem.language) : null;
  let repair: Repair | null = null;
  try {
    if (graded.mask === null) repair = writtenIn ? null : await repairUncompiled(job, graded.diagnostics);
    else if (!passesAll(graded.mask)) repair = await repairWrong(job, graded.mask);
  } catch (error) {
    if (!(error instanceof TooDeepError)) throw error;
  }
  return { grade: graded, repair, writtenIn, seconds: (performance.now() - started) / 1000 };
}

async function repairWrong(job: Job, mask: Mask): Promise<Repair | null> {
  const program = parse(job.problem.language, job.code);
  const verifier = new Verifier(job, mask);
  const fix = await findFix(job, verifier, program);
  const reached = fix ?? (await verifier.confirmPartial());
  if (!reached) return null;
  const whole = { step: reached, count: 1 };
  const { step, count } = isRewrite(job, reached.code)
    ? whole
    : await firstStep(new Bench(job, program), mask, reached);
  return repairOf(job, program, step, fix && { code: fix.code, count }, reached.proposer);
}

/** The first step is to make the program compile. */
async function repairUncompiled(job: Job, diagnostics: Diagnostic[]): Promise<Repair | null> {
  const { sandbox, problem, code, deadline } = job;
  const mended = await mendCompileErrors(sandbox, problem, code, diagnostics, deadline);
  if (!mended || mended.grade.mask === null || job.addsForbidden(mended.code)) return null;
  const step = { code: mended.code, mask: mended.grade.mask };
  const original = parse(problem.language, code);
  if (passesAll(step.mask)) return repairOf(job, original, step, { code: step.code, count: 1 }, 'compiler', true);

  const program = parse(problem.language, step.code);
  const fix = await findFix(job, new Verifier(job, step.mask), program);
  const rest = fix && { code: fix.code, count: 1 + (await firstStep(new Bench(job, program), step.mask, fix)).count };
  return repairOf(job, original, step, rest, fix?.proposer ?? 'compiler', true);
}

async function findFix(job: Job, verifier: Verifier, program: Program): Promise<Confirmed | null> {
  await new Search(job, verifier, program).run();
  job.deadline = performance.now() + LAST_POLISH_MS;
  await verifier.confirmWithin(Number.POSITIVE_INFINITY);
  job.deadline = Number.POSITIVE_INFINITY;
  if (!verifier.best && job.proposers.includes('peer')) {
    const { reference } = job.problem;
    await verifier.confirmLastResort({
      code: reference,
      cost: job.costOf(reference),
      proposer: 'peer',
      rough: false,
    });
  }
  return verifier.best;
}

function isRewrite(job: Job, fix: string): boolean {
  return job.costOf(fix) > Math.max(ALWAYS_A_HINT, MAX_FIX_SHARE * job.tokens.length);
}

function repairOf(
  job: Job,
  program: Program,
  stage: Stage,
  fix: { code: string; count: number } | null,
  proposer: string,
  compileStep = false,
): Repair {
  const described = describeStep(program, stage.code);
  const reference = parse(program.language, job.problem.reference);
  const { first, last } = reference.routines.find(({ name }) => name === described.within)?.node ?? reference.root;
  const tooMuch =
    described.newTokens > Math.min(NEVER_A_HINT, Math.max(ALWAYS_A_HINT, MAX_STEP_SHARE * (last - first)));
  const rewrite = fix !== null && !compileStep && isRewrite(job, fix.code);
  const step: Step = { code: stage.code, mask: stage.mask, ...described, tooLarge: tooMuch || rewrite };
  const touched = [...step.changes, ...(fix ? describeStep(program, fix.code).changes : [])].map(({ line }) => line);
  return {
    fix: fix?.code ?? null,
    step,
    stepsLeft: fix?.count ?? null,
    rewrite,
    lines: [...new Set(touched)],
    proposer,
  };
}
