/** Works out the masks of past programs. */
import { WASTED_MS } from '../../../sandboxes/allowance.js';
import type { BatchResult } from '../../../sandboxes/batch.js';
import type { Run, Sandbox, SourceFile } from '../../../sandboxes/sandbox.js';
import {
  forReference,
  grade,
  JudgeError,
  judge,
  type Mask,
  type Problem,
  passes,
  requireVerdicts,
  singleFile,
  withFilesOf,
} from '../../problem/index.js';

/** Null if the program does not compile. Undefined if the problem's validator fails on what it prints. */
export type Verdict = Mask | null | undefined;

/** Enough programs to share the cost of a build, and about a second's work. */
const BATCH_SIZE = 64;
/** Of the time limit, what is left to each further test of a program that has run out of time once. */
const BRIEF_SHARE = 0.05;
/** The reference must pass within this part of that, or the whole limit stays. */
const REFERENCE_SHARE = 0.5;

/** Of about equal size, so that none is too small to pay for its build. */
export function batchesOf(programs: string[]): string[][] {
  const count = Math.ceil(programs.length / BATCH_SIZE);
  const start = (batch: number) => Math.floor((batch * programs.length) / count);
  return Array.from({ length: count }, (_, batch) => programs.slice(start(batch), start(batch + 1)));
}

function unlessUnjudged(error: unknown): undefined {
  if (!(error instanceof JudgeError)) throw error;
}

export function maskOf(
  sandbox: Sandbox,
  problem: Problem,
  code: string,
  others: readonly SourceFile[] = [],
): Promise<Verdict> {
  const graded = grade(sandbox, withFilesOf(problem, [...singleFile(code), ...others]), code);
  return graded.then(({ mask }) => mask, unlessUnjudged);
}

const briefLimits = new WeakMap<Problem, number>();

async function briefMsFor(sandbox: Sandbox, problem: Problem): Promise<number> {
  const known = briefLimits.get(problem);
  if (known !== undefined) return known;
  const { reference, settings, tests } = forReference(problem);
  const briefMs = Math.ceil(settings.cpuMs * BRIEF_SHARE);
  const inputs = tests.map(({ input }) => input);
  const execution = await sandbox.execute(reference, inputs, {
    ...settings,
    cpuMs: Math.ceil(briefMs * REFERENCE_SHARE),
  });
  const isQuick = execution.compiled && execution.runs.every(({ ending }) => ending === 'finished');
  briefLimits.set(problem, isQuick ? briefMs : settings.cpuMs);
  return isQuick ? briefMs : settings.cpuMs;
}

async function executeTogether(sandbox: Sandbox, problem: Problem, sources: readonly string[]): Promise<BatchResult[]> {
  const { settings, suites, tests } = withFilesOf(problem, singleFile(''));
  if (!sandbox.executeBatch || suites || settings.quietPrompts || sources.length < 2) return [];
  const inputs = tests.map(({ input }) => input);
  return sandbox.executeBatch({ sources, inputs, settings, briefMs: await briefMsFor(sandbox, problem) });
}

/** As in `grade`, public tests come first, and none counts once endless loops would have used up the time for all. */
function maskOfRuns(problem: Problem, runs: readonly Run[]): Mask {
  const results = problem.tests.map((test, at) => ({ test, run: runs[at] as Run, mark: '0' }));
  let wastedMs = 0;
  for (const result of results.toSorted((a, b) => Number(b.test.public) - Number(a.test.public))) {
    if (wastedMs < WASTED_MS && passes(result.test, result.run, problem)) result.mark = '1';
    if (result.run.ending === 'time') wastedMs += problem.settings.cpuMs;
  }
  return results.map(({ mark }) => mark).join('');
}

export async function masksOf(sandbox: Sandbox, problem: Problem, programs: readonly string[]): Promise<Verdict[]> {
  async function verdictOn(code: string, result: BatchResult): Promise<Verdict> {
    if (result === 'alone') return maskOf(sandbox, problem, code);
    if (result === 'does not compile') return null;
    await judge(sandbox, problem, problem.tests, [result]);
    requireVerdicts(problem, problem.tests, result);
    return maskOfRuns(problem, result);
  }

  const results = await executeTogether(sandbox, problem, programs);
  const verdicts: Verdict[] = [];
  for (const [at, code] of programs.entries()) {
    verdicts.push(await verdictOn(code, results[at] ?? 'alone').catch(unlessUnjudged));
  }
  return verdicts;
}
