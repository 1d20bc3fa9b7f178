/** The rungs tell one story: the failure that is shown is one that the step mends, or on which the named fault happens. */
import type { Test } from '../../problem/index.js';
import type { Diagnosis } from '../diagnosis.js';
import type { Graded } from '../evidence/clue.js';
import { placeCrash } from '../resolve.js';
import type { RepairTask } from '../search/task.js';
import { type Effect, effectOnTest } from './example.js';
import { asChecks, fails, runForReal } from './runs.js';

/** What an input should show. */
export interface Story {
  /** The program after the step. */
  step: string | null;
  /** Whether that is a whole fix, which the search has seen to pass every extra test. */
  isFix: boolean;
  /** The line on which a run was seen to go wrong or never to end, and the public test on which it did. */
  fault: { line: number; test: number | null; endless: boolean } | null;
}

const EFFECTS: readonly Effect[] = ['none', 'better', 'right'];

export function storyOf({ repair, finding }: Diagnosis): Story {
  const crash = finding?.evidence?.kind === 'crash' ? finding.evidence : null;
  return {
    step: repair?.step.code ?? null,
    isFix: repair !== null && repair.fix === repair.step.code,
    fault: crash && { ...crash, endless: finding?.cause === 'endless-loop' },
  };
}

/** How well a failure fits the story, from 0 up. What the step does counts for more than where the run goes wrong. */
export function fitOf(effect: Effect, showsFault: boolean): number {
  return 2 * EFFECTS.indexOf(effect) + Number(showsFault);
}

export function bestFit({ step, fault }: Story): number {
  return fitOf(step === null ? 'none' : 'right', fault !== null);
}

export function fitOfTest(diagnosis: Diagnosis, number: number): number {
  return fitOf(effectOnTest(diagnosis, number), storyOf(diagnosis).fault?.test === number);
}

/** Shows another public test in place of the first that fails, if that one fits the story better. */
export async function withFittingFailure(task: RepairTask, grade: Graded, diagnosis: Diagnosis): Promise<Diagnosis> {
  if (!grade.failure) return diagnosis;
  const fitAt = (number: number): number => fitOfTest(diagnosis, number);
  const shown = fitAt(grade.failure.number);
  const isFailing = (test: Test, number: number): boolean =>
    test.public && grade.mask[number - 1] === '0' && asChecks(test).length > 0;
  const [best] = task.problem.tests
    .map((test, index) => ({ test, number: index + 1 }))
    .filter(({ test, number }) => isFailing(test, number) && fitAt(number) > shown)
    .sort((a, b) => fitAt(b.number) - fitAt(a.number));
  const checks = best ? asChecks(best.test) : [];
  const runs = await runForReal(task, task.code, checks);
  const at = checks.findIndex((check, index) => fails(task, check, runs?.[index]));
  const [test, run] = [checks[at], runs?.[at]];
  if (!best || !test || !run) return diagnosis;
  const { faultLine: _, ...rest } = diagnosis;
  const regraded = { ...grade, failure: { number: best.number, test, run } };
  return { ...rest, grade: regraded, ...placeCrash(regraded, task.clues) };
}
