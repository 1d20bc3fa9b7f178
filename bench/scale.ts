/** How a request's time and memory grow with the history, and with the program. */
import { createRequire } from 'node:module';
import { execaNode } from 'execa';
import { print, printError, printTable } from '../bot/cli/output.js';
import { InputError } from '../core/common/index.js';
import { type CourseSource, EXAMPLE_COURSE, type ProblemSource, readCourse, type Trial } from '../core/course/index.js';
import { buildIndex } from '../core/diagnosis/index.js';
import { type Attempt, findProblem, grade, type Mask, type Problem, passesAll } from '../core/problem/index.js';
import { distance, GRAMMARS, lex } from '../core/program/index.js';
import { sum } from '../sandboxes/collections.js';
import { toolchainOf } from '../sandboxes/index.js';
import { exampleTrials, inFreshSandbox, loadProblem, readTrials } from './course.js';
import { inTurn, median, timed } from './measure.js';
import { peakMiB } from './memory.js';
import { lengthen, multiplyHistory } from './padding.js';
import type { Answer, Question } from './request.js';

const FACTOR = 10;
const CASES = ['as is', `${FACTOR}x history`, `${FACTOR}x program`] as const;

interface Flags {
  course?: string;
  trials?: string;
  problem?: string[];
  limit: number;
}

interface Indexed {
  json: string;
  attempts: number;
  routines: number;
  ms: number;
}

interface Served {
  tokens: number;
  /** Tokens that the fix changes; null if there is none. */
  changed: number | null;
  ms: number;
  peakMiB: number;
}

interface Measured {
  language: string;
  /** By case. */
  indexes: Record<string, Indexed>;
  requests: Record<string, Served[]>;
}

function index(problem: Problem, history: Attempt[]): Promise<Indexed> {
  return inFreshSandbox(problem.language, async (sandbox) => {
    const { value, ms } = await timed(() => buildIndex(sandbox, problem, history));
    return { json: JSON.stringify(value), attempts: history.length, routines: value.library.routines.length, ms };
  });
}

/** The first wrong programs that compile, and fail the same tests when padded. */
function choosePrograms(problem: Problem, trials: Trial[], limit: number): Promise<{ code: string; long: string }[]> {
  return inFreshSandbox(problem.language, async (sandbox) => {
    const maskOf = async (code: string): Promise<Mask | null> => (await grade(sandbox, problem, code)).mask;
    const chosen = [];
    for (const { id, code } of trials) {
      if (chosen.length === limit) break;
      const [mask, long] = [await maskOf(code), lengthen(problem.language, code, FACTOR)];
      if (mask === null || passesAll(mask)) continue;
      if (long !== null && (await maskOf(long)) === mask) chosen.push({ code, long });
      else printError(`Skipped ${id}: it cannot be padded without changing its results.`);
    }
    return chosen;
  });
}

async function serve(problem: Problem, { json }: Indexed, code: string): Promise<Served> {
  const ipcInput: Question = { problem, index: json, code };
  const child = execaNode(createRequire(import.meta.url).resolve('#root/dist/bench/request.js'), { ipcInput });
  const peak = await peakMiB(child.pid as number, child);
  const [{ value, ms }] = (await child).ipcOutput as [Answer];
  const tokensOf = (text: string) => lex(GRAMMARS[problem.language], text);
  const fix = value.repair?.fix ?? null;
  const changed = fix === null ? null : distance(tokensOf(code), tokensOf(fix));
  return { tokens: tokensOf(code).length, changed, ms, peakMiB: peak };
}

async function measure(course: CourseSource, source: ProblemSource, trials: Trial[], limit: number): Promise<Measured> {
  printError(`Measuring ${source.id}`);
  const { problem, history } = await loadProblem(course, source);
  const programs = await choosePrograms(problem, trials, limit);
  const small = await index(problem, history);
  const large = await index(problem, multiplyHistory(problem.language, history, FACTOR));
  const [asIs, moreHistory, longerProgram] = CASES;
  return {
    language: toolchainOf(problem.language).name,
    indexes: { [asIs]: small, [moreHistory]: large },
    requests: {
      [asIs]: await inTurn(programs, ({ code }) => serve(problem, small, code)),
      [moreHistory]: await inTurn(programs, ({ code }) => serve(problem, large, code)),
      [longerProgram]: await inTurn(programs, ({ long }) => serve(problem, small, long)),
    },
  };
}

function requestCells(requests: Served[]): string[] {
  const changes = requests.flatMap(({ changed }) => changed ?? []);
  return [
    median(requests.map(({ tokens }) => tokens)).toFixed(0),
    `${changes.length} of ${requests.length}`,
    changes.length > 0 ? median(changes).toFixed(0) : '-',
    median(requests.map(({ ms }) => ms / 1000)).toFixed(2),
    Math.max(...requests.map(({ ms }) => ms / 1000)).toFixed(2),
    Math.max(...requests.map((request) => request.peakMiB)).toFixed(0),
  ];
}

function indexCells(indexes: Indexed[]): string[] {
  return [
    sum(indexes.map(({ attempts }) => attempts)).toFixed(0),
    sum(indexes.map(({ routines }) => routines)).toFixed(0),
    sum(indexes.map(({ ms }) => ms / 1000)).toFixed(2),
    sum(indexes.map(({ json }) => Buffer.byteLength(json) / 1024)).toFixed(0),
  ];
}

/** A row for each language and case that has measurements. */
function rowsOf<T>(all: Measured[], pick: (each: Measured, name: string) => T | T[], cells: (picked: T[]) => string[]) {
  return [...new Set(all.map(({ language }) => language))].sort().flatMap((language) =>
    CASES.flatMap((name) => {
      const picked = all.filter((each) => each.language === language).flatMap((each) => pick(each, name));
      return picked.length > 0 ? [[language, name, ...cells(picked)]] : [];
    }),
  );
}

function report(measured: Measured[]): void {
  print(`A request, as the first of a new process whose sandbox is ready
  tokens, changed: the median size of the program and of its fix; a rewrite does not count as fixed
  peak: the highest resident memory of Node and all its descendants together
`);
  printTable([
    ['', '', 'tokens', 'fixed', 'changed', 'median s', 'longest s', 'peak MiB'],
    ...rowsOf(measured, ({ requests }, name) => requests[name] ?? [], requestCells),
  ]);
  print('\nThe indexes, summed over the problems. Building does not include grading the history.\n');
  printTable([
    ['', '', 'attempts', 'distinct routines', 'build s', 'KiB'],
    ...rowsOf(measured, ({ indexes }, name) => indexes[name] ?? [], indexCells),
  ]);
}

export async function runScale(flags: Flags): Promise<void> {
  if (flags.course && !flags.trials) throw new InputError('Give --trials too: the wrong programs for this course.');
  const course = readCourse(flags.course ?? EXAMPLE_COURSE, { problems: flags.problem ?? [], history: true });
  const trials = flags.trials ? readTrials(flags.trials) : exampleTrials();
  const trialsOf = (source: ProblemSource) => trials.filter(({ problem }) => findProblem([source], problem));
  const sources = course.problems.filter((source) => trialsOf(source).length > 0);
  if (sources.length === 0) throw new InputError('No trial is for these problems. Check --course and --problem.');
  report(await inTurn(sources, (source) => measure(course, source, trialsOf(source), flags.limit)));
}
