import type { Sandbox } from '../../sandboxes/sandbox.js';
import { type SearchOptions, unixLines } from '../common/index.js';
import { type Grade, grade, type Problem, passesAll, type SubmittedFiles } from '../problem/index.js';
import { GRAMMARS, loadLanguage, type Program, tryParse } from '../program/index.js';
import { detectLanguage } from './compile/detect.js';
import { misfitsOf } from './compile/misfits.js';
import { abridged, type Diagnosis, undiagnosed } from './diagnosis.js';
import type { EvidenceSource } from './evidence/clue.js';
import { whereItGoesWrong } from './evidence/compare/index.js';
import { gatherClues } from './evidence/sources.js';
import { explain } from './explaining/index.js';
import { givenLines } from './files/starter.js';
import { type View, viewsOf } from './files/views.js';
import { PROPOSER_LIST } from './proposers/list.js';
import { type Models, NO_MODELS } from './proposers/models.js';
import { placeCrash, resolve } from './resolve.js';
import { aimedAt } from './search/checks.js';
import { budgetOf, expectedMs } from './search/effort.js';
import { findRepair } from './search/find-repair.js';
import type { Repair } from './search/repair.js';
import type { RepairIndex } from './search/repair-index.js';
import { RepairTask } from './search/task.js';
import { showFailure } from './showing/index.js';
import { traceExample } from './tracing/index.js';

export interface Request {
  sandbox: Sandbox;
  problem: Problem;
  index: RepairIndex;
  code: string;
  /** The whole submission, whose first file is `code`. Any of them may turn out to hold the bug. */
  files?: SubmittedFiles;
  options: SearchOptions;
  /** The problem's trained models. By default it has none. */
  models?: Models;
  /** The outcome of the tests, if they have been run already. The time that they took is part of `seconds`. */
  graded?: { grade: Grade; seconds: number } | undefined;
}

/** The share of the budget that is kept for confirming the fix and cutting it into steps. */
const FINISHING_SHARE = 0.15;
/** Of the work that is left, what a file gets while others wait. */
const FILE_SHARE = { least: 0.5, most: 0.8 };
/** Of what may be found in a file. The diagnosis is that of the file with the most. */
const WORTH = { nothing: 0, otherLanguage: 1, place: 2, cause: 3, step: 4, turnsTest: 5 };
/** A mend of its clues is checked by compiling, so it is never asked again. */
const COMPILER: EvidenceSource = { examine: async () => [] };

/** The task for a request, whose budget begins once it is graded. */
export async function prepare(request: Request): Promise<{ task: RepairTask; graded: Grade; seconds(): number }> {
  const started = performance.now() - 1000 * (request.graded?.seconds ?? 0);
  const { sandbox, problem, index, options, models = NO_MODELS } = request;
  const code = unixLines(request.code);
  const grading = request.graded?.grade ?? grade(sandbox, problem, code);
  const [graded] = await Promise.all([grading, loadLanguage(problem.language)]);

  const budget = budgetOf(options, GRAMMARS[problem.language]);
  sandbox.work.expectWithin(expectedMs(budget));
  const deadline = sandbox.work.spent + budget * (1 - FINISHING_SHARE);
  const proposers = PROPOSER_LIST.filter(({ name }) => options.proposers.includes(name));
  const task = new RepairTask({ sandbox, problem, index, code, options, models, proposers, deadline });
  return { task, graded, seconds: () => (performance.now() - started) / 1000 };
}

/** Weighs a checked step, if there is one, against the task's clues, and settles on one bug. */
export async function settle(
  task: RepairTask,
  program: Program,
  graded: Grade,
  repair: Repair | null,
): Promise<Diagnosis> {
  const { clues, vetoes } = task;
  // A search that has only used up its work would end the same way again.
  const timedOut = task.work.isOverdue && !passesAll(graded.mask);
  let conclusion = resolve(graded, vetoes.allowed(clues), repair && !vetoes.barsRepair(repair) ? repair : null);
  // Comparison costs runs and mends nothing, so it waits until there is nothing else to tell.
  if (!conclusion.finding && graded.mask !== null && !passesAll(graded.mask)) {
    const given = givenLines(task.problem, program);
    const thrown = clues.filter(({ cause }) => cause === 'own-exception').map((clue) => ({ ...clue, certain: true }));
    const differences = thrown.length > 0 ? thrown : await whereItGoesWrong(task, program, graded);
    conclusion = resolve(
      graded,
      vetoes.allowed(differences).filter(({ place }) => !given.has(place.line)),
      null,
    );
  }
  return {
    ...undiagnosed(graded, 0),
    ...conclusion,
    ...placeCrash(graded, clues),
    ...(timedOut && { effort: 'timed-out' }),
  };
}

/** The diagnosis of one file, before a failure has been chosen to show it. */
interface Examined {
  task: RepairTask;
  program: Program | null;
  diagnosis: Diagnosis;
}

async function examine(task: RepairTask, { file, grade: graded }: View): Promise<Examined> {
  const { problem, code } = task;
  const named = file === undefined ? {} : { file };
  const writtenIn = graded.mask === null ? await detectLanguage(code, problem.language) : null;
  const program = writtenIn ? null : tryParse(problem.language, code);
  if (!program) return { task, program, diagnosis: { ...undiagnosed(graded, 0), writtenIn, ...named } };

  const clues =
    graded.mask === null
      ? misfitsOf(problem, program, graded.diagnostics).map((clue) => ({ ...clue, source: COMPILER }))
      : await gatherClues(task, program, graded);
  const aimed = new RepairTask({ ...task.givens, clues }, task.calibration);
  const repair = passesAll(graded.mask) ? null : await findRepair(aimed, program, graded);
  return { task: aimed, program, diagnosis: { ...(await settle(aimed, program, graded, repair)), ...named } };
}

/** A step that turns a test leaves nothing to look for in other files. */
function worthOf({ diagnosis: { grade, finding, repair, writtenIn } }: Examined): number {
  if (!finding) return writtenIn ? WORTH.otherLanguage : WORTH.nothing;
  if (repair && !repair.step.doubtful) return repair.step.mask === grade.mask ? WORTH.step : WORTH.turnsTest;
  if (repair || finding.evidence?.kind === 'difference') return WORTH.place;
  return WORTH.cause;
}

/** Goes from file to file while there is time, and until one has a step that turns a test. */
async function examineFiles(whole: RepairTask, views: View[]): Promise<Examined> {
  const examined: Examined[] = [];
  for (const [rank, view] of views.entries()) {
    const { problem, code, grade, weight } = view;
    if (rank > 0 && whole.outOfTime) break;
    const left = views.slice(rank).reduce((sum, each) => sum + each.weight, 0);
    const share = rank === views.length - 1 ? 1 : Math.min(FILE_SHARE.most, Math.max(FILE_SHARE.least, weight / left));
    const deadline = whole.deadline - (1 - share) * Math.max(0, whole.deadline - whole.work.spent);
    const aimed = aimedAt(problem, grade.mask === null ? null : grade.failure);
    const latest = await examine(new RepairTask({ ...whole.givens, problem: aimed, code, deadline }), view);
    examined.push(latest);
    // A pass is inspected as a whole program, whichever file it is seen from.
    if (worthOf(latest) === WORTH.turnsTest || passesAll(grade.mask)) break;
  }
  return examined.reduce((best, each) => (worthOf(each) > worthOf(best) ? each : best));
}

/** Chooses a run that shows the bug, traces that run, and says why. */
export async function tell(task: RepairTask, program: Program, found: Diagnosis): Promise<Diagnosis> {
  let diagnosis = found;
  for (const stage of [showFailure, traceExample, explain]) diagnosis = await stage(task, program, diagnosis);
  return abridged(diagnosis);
}

/** Grades a submission, finds its bug, and works out all that the ladder will say of it. */
export async function diagnose(request: Request): Promise<Diagnosis> {
  const { task: whole, graded, seconds } = await prepare(request);
  const views = viewsOf({ problem: whole.problem, code: whole.code, grade: graded }, request.files);
  const { task, program, diagnosis: found } = await examineFiles(whole, views);
  if (request.options.shortlist) return { ...abridged(found), shortlist: task.calibration.shortlist };
  return { ...(program ? await tell(task, program, found) : found), seconds: seconds() };
}
