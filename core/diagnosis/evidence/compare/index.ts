/** Where a run first goes wrong, for a program in which the search found no step. */

import { listed } from '../../../common/index.js';
import { type Failure, listingOf, normalise } from '../../../problem/index.js';
import { contains, type Node, type Program, type Statement, textOf } from '../../../program/index.js';
import { codeOf } from '../../files/context.js';
import { prints } from '../../proposers/mutation/separators.js';
import { Screener } from '../../search/screener.js';
import type { RepairTask } from '../../search/task.js';
import { type Clue, type Graded, lineOf, placeAt } from '../clue.js';
import { failingBranch } from './branch.js';
import { firstWrongOutput } from './first-wrong.js';
import { originsOf } from './origins.js';
import { coverageOf, functionOfFailures, stretchOfFailures } from './suite-spectrum.js';
import { wrongFunctions } from './swap.js';

/** More lines than this are no place to look. */
const MAX_ORIGINS = 4;
/** This comes after the search. Two or three compilations take far less, unless the machine is busy. */
const TIME_MS = 1500;

/** Extra tests that are traced, and how many must agree. */
const TRACED = { most: 7, fewest: 2 };

function clueAt(program: Program, line: number, cause: string, names: Record<string, string> = {}): Clue {
  return { place: placeAt(program, line), cause, names, evidence: { kind: 'difference' }, certain: true, mends: [] };
}

/** Whether it works something out, which may be wrong though every variable in it is right. */
function computes(program: Program, { type, children }: Node): boolean {
  const { binaries, subscripts } = program.grammar;
  if (binaries.includes(type) && children[1]?.text !== '<<') return true;
  return !subscripts.includes(type) && children.some((each) => computes(program, each));
}

/** Names the lines that ran and set the value, if they are few and it is passed on as it is. */
function traced(program: Program, ran: readonly number[], cause: string, at: Statement, value: Node | null): Clue {
  const line = lineOf(program, at);
  const origins = originsOf(program, value ?? at.node).map((each) => lineOf(program, each));
  const lines = [...new Set(origins)].filter((each) => each !== line && ran.includes(each));
  if (lines.length > 0 && lines.length <= MAX_ORIGINS && !computes(program, value ?? at.node))
    return clueAt(program, line, `${cause}-set-${lines.length === 1 ? 'once' : 'often'}`, { lines: listed(lines) });
  return value
    ? clueAt(program, line, 'wrong-printed-value', { value: textOf(program, value) })
    : clueAt(program, line, cause);
}

/** Declarations leave no mark in a compiled language's coverage, and run with the statements around them. */
async function linesRun(screener: Screener, test: number): Promise<number[]> {
  const { program } = screener;
  const [ran = []] = await screener.cover([test]);
  const hasRun = (statement: Statement): boolean => ran.includes(lineOf(program, statement));
  const declared = program.statements.filter(
    ({ kind, parent }) => kind === 'declaration' && parent.statements.some(hasRun),
  );
  return [...ran, ...declared.map((each) => lineOf(program, each))];
}

async function wrongOutput(screener: Screener, { number, run }: Failure): Promise<Clue[]> {
  const { program } = screener;
  const wrong = await firstWrongOutput(screener, number - 1);
  // Screening fills unset memory in its own way, so its run may not be the one that the student is shown.
  if (!wrong || !normalise(run.output, 'tokens').startsWith(normalise(wrong.output, 'tokens'))) return [];
  const { kind, statement, value } = wrong;
  if (kind !== 'wrong') return [clueAt(program, lineOf(program, statement), `${kind}-output`)];
  return [traced(program, await linesRun(screener, number - 1), 'wrong-output', statement, value)];
}

/** The print at which most of the shortest failing extra tests first go wrong. No single run can be told from that. */
async function usuallyWrongOutput(screener: Screener): Promise<Clue[]> {
  const { program, task } = screener;
  // That a program's only print is where its output goes wrong is no news.
  if (program.statements.filter((each) => prints(program, each)).length < 2) return [];
  const extras = task.extras.filter((test) => task.tests[test]?.input.kind === 'stdin');
  const [runs] = extras.length > 0 ? await screener.screen([[]], extras) : [];
  const size = (test: number): number => task.tests[test]?.input.text.length ?? 0;
  const failed = extras.filter((test, i) => runs?.[i]?.ending === 'finished' && task.credit(test, runs[i]) < 1);
  const traced = failed.sort((a, b) => size(a) - size(b)).slice(0, TRACED.most);
  const lines: number[] = [];
  for (const test of traced) {
    const wrong = await firstWrongOutput(screener, test);
    if (wrong && wrong.kind !== 'short') lines.push(lineOf(program, wrong.statement));
  }
  const count = (line: number): number => lines.filter((each) => each === line).length;
  const line = lines.find((each) => count(each) > traced.length / 2 && count(each) >= TRACED.fewest);
  return line ? [clueAt(program, line, 'usually-wrong-output')] : [];
}

async function wrongResult(screener: Screener, { number, test }: Failure): Promise<Clue[]> {
  const { program, task } = screener;
  // The last of the names that lead to the call, as in `bank.account.balance()`.
  const outermost = /^(?:\w+(?:\.|::))*(\w+)\(/.exec(test.input.text)?.[1] ?? '';
  const routine = program.routines.find(({ name }) => name === outermost);
  if (!routine || !listingOf(task.problem).functions.includes(outermost)) return [];
  const ran = await linesRun(screener, number - 1);
  const returns = program.statements.filter(
    (each) => each.kind === 'return' && contains(routine.body, each) && ran.includes(lineOf(program, each)),
  );
  const [only] = returns;
  // A line that also holds the test of an `if` may have run without returning.
  const isSure =
    only && returns.length === 1 && !program.statements.some((other) => startsBeside(program, other, only));
  return isSure ? [traced(program, ran, 'wrong-result', only, null)] : [];
}

function startsBeside(program: Program, other: Statement, statement: Statement): boolean {
  return other !== statement && lineOf(program, other) === lineOf(program, statement);
}

async function wrongFunction(screener: Screener): Promise<Clue[]> {
  const { program, task } = screener;
  const [routine, ...more] = await wrongFunctions(screener, task.checks);
  if (!routine || more.length > 0) return [];
  return [clueAt(program, lineOf(program, routine.node), 'wrong-function', { name: routine.name })];
}

async function wrongBranch(screener: Screener): Promise<Clue[]> {
  const statement = await failingBranch(screener);
  return statement ? [clueAt(screener.program, lineOf(screener.program, statement), 'failing-branch')] : [];
}

/** A line if one stands out, and a function if one does, by which of a suite's tests get there. */
async function placesOfFailures(
  screener: Screener,
  { mask, failure }: Graded,
): Promise<[line: Clue[], function: Clue[]]> {
  const { program, task } = screener;
  if (!task.extrasAdvise || !failure) return [[], []];
  const coverage = await coverageOf(screener, mask);
  const [tests, shown] = [coverage.filter((each) => each !== null), coverage[failure.number - 1]];
  if (!shown) return [[], []];
  const named = new Set(codeOf(failure.test).split(/\W+/));
  const called = program.routines.filter(({ name }) => name !== '' && named.has(name));
  const [statement, routine] = [stretchOfFailures(program, tests, shown), functionOfFailures(program, tests, called)];
  return [
    statement ? [clueAt(program, lineOf(program, statement), 'failing-line')] : [],
    routine ? [clueAt(program, lineOf(program, routine.node), 'failing-function', { name: routine.name })] : [],
  ];
}

/** One run is traced only on a public test, since the lines that a hidden one reaches could spell out its input. */
async function differencesIn(task: RepairTask, program: Program, graded: Graded): Promise<Clue[]> {
  const { failure } = graded;
  const { promisingLine } = task.calibration;
  if (promisingLine) return [clueAt(program, promisingLine, 'promising-line')];
  const screener = new Screener(task.within(TIME_MS * task.effort.patience), program);
  const [line, routine] = await placesOfFailures(screener, graded);
  if (line.length > 0) return line;
  const branch = await wrongBranch(screener);
  if (branch.length > 0) return branch;
  const trace = failure?.test.input.kind === 'call' ? wrongResult : wrongOutput;
  const traceable = failure?.run.ending === 'finished' && !failure.whole ? await trace(screener, failure) : [];
  const seen = failure ? traceable : await usuallyWrongOutput(screener);
  // A suite's function often returns what its helpers have worked out, so those get their turn first.
  if (!task.extrasAdvise && seen.some(({ names }) => names?.lines)) return seen;
  const swapped = await wrongFunction(screener);
  const blamed = swapped.length > 0 ? swapped : routine;
  // A line that merely prints what another function got wrong is the worse place to look.
  const isThere = seen.some(({ place }) => place.within === blamed[0]?.place.within);
  return isThere ? seen : [...blamed, ...seen];
}

/** What has been seen comes before what the ranker suspects. */
export async function whereItGoesWrong(task: RepairTask, program: Program, graded: Graded): Promise<Clue[]> {
  const { likelyLine } = task.calibration;
  const seen = await differencesIn(task, program, graded);
  return likelyLine ? [...seen, clueAt(program, likelyLine, 'likely-line')] : seen;
}
