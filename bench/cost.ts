/** What a candidate and a whole hint cost, against grading one program naively. */
import { availableParallelism, cpus } from 'node:os';
import { print, printError, printTable } from '../bot/cli/output.js';
import { DEFAULT_SEARCH } from '../core/common/index.js';
import { type CourseSource, EXAMPLE_COURSE, type ProblemSource, readCourse, type Trial } from '../core/course/index.js';
import { buildIndex, diagnose, type RepairIndex } from '../core/diagnosis/index.js';
import { grade, type Mask, type Problem } from '../core/problem/index.js';
import { sum } from '../sandboxes/collections.js';
import { toolchainOf } from '../sandboxes/index.js';
import { LANGUAGES, type Language, type Sandbox } from '../sandboxes/sandbox.js';
import { exampleTrials, inFreshSandbox, loadProblem } from './course.js';
import { inTurn, median, repeatedly, timed } from './measure.js';
import { gradeNaively } from './naive.js';
import { type Screened, screenEdits } from './screening.js';

/** Naive gradings in one repeat. With three, the median ignores a first one that waits for the disk. */
const NAIVE_SAMPLES = 3;

interface Flags {
  language?: Language[];
  candidates: number;
  repeats: number;
}

/** The wrong program whose edits are screened. */
interface Subject {
  code: string;
  mask: Mask;
}

interface Hint {
  found: boolean;
  ms: number;
  startMs: number;
}

interface Measured {
  problem: Problem;
  naiveMs: number;
  screened: Screened;
  hints: Hint[];
}

/** The first that compiles. Grading them all builds the precompiled headers, which a host makes only once. */
async function chooseSubject(sandbox: Sandbox, problem: Problem, trials: Trial[]): Promise<Subject> {
  const graded = await inTurn(trials, async ({ code }) => ({ code, mask: (await grade(sandbox, problem, code)).mask }));
  const subject = graded.find((each): each is Subject => each.mask !== null);
  if (!subject) throw new Error(`${problem.id} has no wrong program that compiles.`);
  return subject;
}

/** The program itself stands for its candidates, so the naive way never pays for an endless loop. */
async function timeNaive(problem: Problem, { code, mask }: Subject): Promise<number> {
  const { value, ms } = await timed(() => gradeNaively(problem, code));
  if (value !== mask) throw new Error(`On ${problem.id}, naive grading gave ${value} and Rung gave ${mask}.`);
  return ms;
}

async function timeHint(problem: Problem, index: RepairIndex, code: string, repeats: number): Promise<Hint> {
  const runs = await repeatedly(repeats, () =>
    inFreshSandbox(problem.language, async (sandbox, startMs) => {
      const { repair, seconds } = await diagnose({ sandbox, problem, index, code, options: DEFAULT_SEARCH });
      return { found: repair !== null, ms: 1000 * seconds, startMs };
    }),
  );
  return {
    found: runs.every(({ found }) => found),
    ms: median(runs.map(({ ms }) => ms)),
    startMs: median(runs.map(({ startMs }) => startMs)),
  };
}

async function measure(course: CourseSource, source: ProblemSource, { candidates, repeats }: Flags): Promise<Measured> {
  printError(`Measuring ${source.id}`);
  const { problem, history } = await loadProblem(course, source);
  const trials = exampleTrials().filter((trial) => trial.problem === problem.id);
  const { index, subject } = await inFreshSandbox(problem.language, async (sandbox) => ({
    index: await buildIndex(sandbox, problem, history),
    subject: await chooseSubject(sandbox, problem, trials),
  }));
  // The two ways take turns, so that a change in the machine's load falls on both.
  const rounds = await repeatedly(repeats, async () => ({
    naive: await repeatedly(NAIVE_SAMPLES, () => timeNaive(problem, subject)),
    screened: await screenEdits(problem, index, subject.code, candidates),
  }));
  const screenings = rounds.map(({ screened }) => screened);
  return {
    problem,
    naiveMs: median(rounds.flatMap(({ naive }) => naive)),
    screened: { ...(screenings[0] as Screened), ms: median(screenings.map(({ ms }) => ms)) },
    hints: await inTurn(trials, ({ code }) => timeHint(problem, index, code, repeats)),
  };
}

/** Over several problems, each candidate counts once on both sides. */
function candidateRow(label: string, measured: Measured[]): (string | number)[] {
  const total = (of: (screened: Screened, naiveMs: number) => number) =>
    sum(measured.map(({ screened, naiveMs }) => of(screened, naiveMs)));
  const candidates = total((each) => each.candidates);
  const ms = total((each) => each.ms);
  const naiveMs = total((each, naive) => each.candidates * naive);
  return [
    label,
    candidates,
    `${((100 * total((each) => each.compiled)) / candidates).toFixed(0)}%`,
    total((each) => each.passing),
    (naiveMs / candidates).toFixed(0),
    (ms / candidates).toFixed(2),
    (naiveMs / ms).toFixed(1),
    (total((each, naive) => each.compiled * naive) / ms).toFixed(1),
  ];
}

function problemRow(measured: Measured): (string | number)[] {
  const { id, tests } = measured.problem;
  return candidateRow(`  ${id} (${tests.length} ${tests[0]?.input.kind} tests)`, [measured]);
}

function hintRow(label: string, measured: Measured[]): string[] {
  const hints = measured.flatMap(({ hints, naiveMs }) => hints.map((hint) => ({ ...hint, naiveMs })));
  return [
    label,
    `${hints.filter(({ found }) => found).length} of ${hints.length}`,
    median(hints.map(({ ms }) => ms / 1000)).toFixed(2),
    Math.max(...hints.map(({ ms }) => ms / 1000)).toFixed(2),
    median(hints.map(({ ms, naiveMs }) => ms / naiveMs)).toFixed(1),
    median(hints.map(({ ms, startMs, naiveMs }) => (startMs + ms) / naiveMs)).toFixed(1),
  ];
}

function report(languages: { name: string; measured: Measured[] }[]): void {
  print(`Wall times on ${availableParallelism()} x ${cpus()[0]?.model}, Node ${process.versions.node}.

A candidate, run on all its problem's tests
  naive: a fresh jail, one plain compilation, and a process for each test
  candidate: single edits from the proposers, with the sandbox's start and all compilation included
  compiled ratio: the ratio if candidates that do not compile cost the naive way nothing
`);
  printTable([
    ['', 'candidates', 'compiled', 'pass', 'naive ms', 'candidate ms', 'ratio', 'compiled ratio'],
    ...languages.flatMap(({ name, measured }) => [candidateRow(name, measured), ...measured.map(problemRow)]),
  ]);
  print(`
A confirmed hint for each wrong program: grading, search, confirmation and the first step
  The bot keeps a sandbox ready, so only the last column includes its start.
`);
  printTable([
    ['', 'hints', 'median s', 'longest s', 'naive gradings', 'with the start'],
    ...languages.map(({ name, measured }) => hintRow(name, measured)),
  ]);
}

export async function runCost(flags: Flags): Promise<void> {
  const course = readCourse(EXAMPLE_COURSE, { problems: [], history: true });
  const languages = await inTurn(flags.language ?? LANGUAGES, async (language) => {
    const sources = course.problems.filter((source) => source.language === language && !source.suite);
    const measured = await inTurn(sources, (source) => measure(course, source, flags));
    return { name: toolchainOf(language).name, measured };
  });
  report(languages);
}
