import type { Sandbox } from '../../sandboxes/sandbox.js';
import { type SearchOptions, unixLines } from '../common/index.js';
import { type Grade, grade, type Problem, passesAll } from '../problem/index.js';
import { GRAMMARS, loadLanguage, type Program, tryParse } from '../program/index.js';
import { detectLanguage } from './compile/detect.js';
import { abridged, type Diagnosis, undiagnosed } from './diagnosis.js';
import { whereItGoesWrong } from './evidence/compare/index.js';
import { gatherClues } from './evidence/sources.js';
import { explain } from './explaining/index.js';
import { PROPOSER_LIST } from './proposers/list.js';
import { type Models, NO_MODELS } from './proposers/models.js';
import { placeCrash, resolve } from './resolve.js';
import { effortFor } from './search/effort.js';
import { findRepair } from './search/find-repair.js';
import type { RepairIndex } from './search/repair-index.js';
import { RepairTask } from './search/task.js';
import { showFailure } from './showing/index.js';
import { traceExample } from './tracing/index.js';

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

/** The task for a request, whose budget of time began with its grading. */
export async function prepare(request: Request): Promise<{ task: RepairTask; graded: Grade; seconds(): number }> {
  const started = performance.now() - 1000 * (request.graded?.seconds ?? 0);
  const { sandbox, problem, index, options, models = NO_MODELS } = request;
  const code = unixLines(request.code);
  const grading = request.graded?.grade ?? grade(sandbox, problem, code);
  const [graded] = await Promise.all([grading, loadLanguage(problem.language)]);

  const budget = 1000 * options.budgetSeconds * effortFor(GRAMMARS[problem.language]).patience;
  const deadline = Math.max(started + budget * (1 - FINISHING_SHARE), performance.now() + budget * MIN_SEARCH_SHARE);
  const proposers = PROPOSER_LIST.filter(({ name }) => options.proposers.includes(name));
  const task = new RepairTask({ sandbox, problem, index, code, options, models, proposers, deadline });
  return { task, graded, seconds: () => (performance.now() - started) / 1000 };
}

/** Looks for a checked step, weighs it against the task's clues, and settles on one bug. */
async function findBug(task: RepairTask, program: Program, graded: Grade): Promise<Diagnosis> {
  const { clues } = task;
  const repair = passesAll(graded.mask) ? null : await findRepair(task, program, graded);
  const timedOut = task.outOfTime && !passesAll(graded.mask) && !repair?.fix;
  let conclusion = resolve(graded, clues, repair);
  // Comparison costs runs and mends nothing, so it waits until there is nothing else to tell.
  if (!conclusion.finding && graded.mask !== null && !passesAll(graded.mask))
    conclusion = resolve(graded, await whereItGoesWrong(task, program, graded), null);
  return {
    ...undiagnosed(graded, 0),
    ...conclusion,
    ...placeCrash(graded, clues),
    ...(timedOut && { effort: 'timed-out' }),
  };
}

/** Grades a submission and finds its bug. Then it chooses a run that shows the bug, traces that run, and says why. */
export async function diagnose(request: Request): Promise<Diagnosis> {
  const { task, graded, seconds } = await prepare(request);
  const writtenIn = graded.mask === null ? await detectLanguage(task.code, task.problem.language) : null;
  const program = writtenIn ? null : tryParse(task.problem.language, task.code);
  if (!program) return { ...undiagnosed(graded, seconds()), writtenIn };

  const clues = graded.mask === null ? [] : await gatherClues(task, program, graded);
  const aimed = new RepairTask({ ...task.givens, clues }, task.calibration);
  let diagnosis = await findBug(aimed, program, graded);
  for (const stage of [showFailure, traceExample, explain]) diagnosis = await stage(aimed, program, diagnosis);
  return { ...abridged(diagnosis), seconds: seconds() };
}
