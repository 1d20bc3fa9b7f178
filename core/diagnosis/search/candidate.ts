import type { Proposal } from './proposal-queue.js';
import type { Screener } from './screener.js';
import type { RepairTask } from './task.js';

/** Some edits of one program, and how well they did. */
export interface Candidate {
  edits: Proposal[];
  /** The edits' own costs added up, which is near the true cost. */
  cost: number;
  /** By test. Holes are tests not run. */
  credits: number[];
  /** The mean credit on the active tests. Once that is 1, up to 0.1 more for the other tests. */
  score: number;
  /** Passes every test, and the extra ones unless they only advise. */
  solved: boolean;
}

export function candidateOf(edits: Proposal[]): Candidate {
  return { edits, cost: edits.reduce((sum, { cost }) => sum + cost, 0), credits: [], score: 0, solved: false };
}

export function identityOf(edits: readonly Proposal[]): string {
  return edits
    .map(({ id }) => id)
    .sort((a, b) => a - b)
    .join();
}

export function total({ credits }: Candidate, tests: readonly number[]): number {
  return tests.reduce((sum, test) => sum + (credits[test] ?? 0), 0);
}

export function failing({ credits }: Candidate): number[] {
  return credits.flatMap((credit, test) => (credit < 1 ? [test] : []));
}

/** Runs candidates on tests and notes their credits. Gives back those that ran. */
export async function runOn(
  screener: Screener,
  candidates: Candidate[],
  tests: readonly number[],
): Promise<Candidate[]> {
  if (tests.length === 0) return candidates;
  const results = await screener.screen(
    candidates.map(({ edits }) => edits),
    tests,
  );
  return candidates.filter((candidate, i) => {
    results[i]?.forEach((run, j) => {
      candidate.credits[tests[j] as number] = screener.task.credit(tests[j] as number, run);
    });
    return results[i];
  });
}

/** A right program may lose a few extra tests, on which the wrong one agreed with the reference by chance. */
const TOLERATED_LOSS = { always: 1, perMended: 1 / 3 };

/** Whether it puts some inputs right at the price of others, as a change does that only fits the tests. */
export function tradesInputs({ extras, calibration }: RepairTask, credits: readonly number[]): boolean {
  const turned = extras.filter(
    (test) => test in credits && (credits[test] === 1) !== calibration.extrasPassed.has(test),
  );
  const mended = turned.filter((test) => credits[test] === 1).length;
  return turned.length - mended > TOLERATED_LOSS.always + TOLERATED_LOSS.perMended * mended;
}

function satisfiesSuite(task: RepairTask, { credits }: Candidate): boolean {
  return task.checks.every((test) => credits[test] === 1) && !tradesInputs(task, credits);
}

/** Scores candidates that have already run on the tests in `done`. */
export async function score(
  screener: Screener,
  candidates: Candidate[],
  done: readonly number[] = [],
): Promise<Candidate[]> {
  const { active, everyTest, effort } = screener.task;
  const remaining = active.filter((test) => !done.includes(test));
  const scored = await runOn(screener, candidates, remaining);
  for (const candidate of scored) candidate.score = total(candidate, active) / active.length;

  const finalists = scored.filter(({ score }) => score === 1).sort((a, b) => a.cost - b.cost);
  const rest = everyTest.filter((test) => !active.includes(test));
  const checked = await runOn(
    screener,
    finalists.slice(0, Math.ceil(effort.finalRuns / Math.max(rest.length, 100))),
    rest,
  );
  for (const candidate of checked) {
    const share = rest.length === 0 ? 1 : total(candidate, rest) / rest.length;
    candidate.solved = share === 1 || (screener.task.extrasAdvise && satisfiesSuite(screener.task, candidate));
    candidate.score += 0.1 * share;
  }
  return [...scored.filter((candidate) => !finalists.includes(candidate)), ...checked];
}

/** Up to `count` items, evenly spread. */
export function spread<T>(items: readonly T[], count: number): T[] {
  if (items.length <= count) return [...items];
  return Array.from({ length: count }, (_, i) => items[Math.floor((i * items.length) / count)] as T);
}
