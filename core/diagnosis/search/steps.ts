import { gained, grade, improves, type Mask, passesAll, precedentFor } from '../../problem/index.js';
import { type Part, type PartialFix, partsOf, tryParts } from './parts.js';
import type { Screener } from './screener.js';
import type { RepairTask } from './task.js';

/** A program on the way to a fix, with the mask that the real toolchain gave it. */
export interface Stage {
  code: string;
  mask: Mask;
  /** It took so long that some tests were not run. */
  slow?: boolean;
}

/** Selections of parts that are screened. All of them, for a fix of up to five parts. */
const MAX_SELECTIONS = 40;
const MAX_CONFIRMATIONS = 2;
/** Parts that are given as one step when none of them helps alone. */
const MAX_JOINED = 3;

function selectionsOf(parts: Part[]): Part[][] {
  const selections: Part[][] = [];
  let level = parts.map((part) => [part]);
  while (level[0] && level[0].length < parts.length && selections.length < MAX_SELECTIONS) {
    selections.push(...level);
    level = level
      .flatMap((some) => parts.slice(parts.indexOf(some.at(-1) as Part) + 1).map((part) => [...some, part]))
      .slice(0, MAX_SELECTIONS);
  }
  return selections.slice(0, MAX_SELECTIONS);
}

const totalOf = ({ credits }: PartialFix): number => credits.reduce((sum, credit) => sum + credit, 0);

/**
 * The first step of a fix and the number of steps in all. A step is the smallest part that passes a further test and
 * breaks none, and of several such the one that past students most often took. Where no part gains a test, it is one
 * coherent edit that brings the output nearer; failing that, the whole fix.
 */
export async function firstStep(screener: Screener, mask: Mask, fix: Stage): Promise<{ step: Stage; count: number }> {
  const { task } = screener;
  const maskOf = ({ credits }: PartialFix): Mask => task.maskOf(credits);
  const parts = partsOf(screener, fix.code);
  if (parts.length < 2) return { step: fix, count: 1 };
  const all = await tryParts(screener, [[], ...selectionsOf(parts)], task.official);
  const trials = all.filter((trial) => trial.parts.length > 0);
  const before = all[0]?.parts.length === 0 ? totalOf(all[0]) : 0;
  const gaining = trials.filter((trial) => improves(mask, maskOf(trial)));
  // Half of a short fix that shows nothing by itself would only puzzle a student.
  const harmless = trials.filter(
    (trial) =>
      trial.parts.length === 1 && maskOf(trial) === mask && (totalOf(trial) > before || parts.length > MAX_JOINED),
  );
  const precedent = (trial: PartialFix): number => precedentFor(task.index.transitions, mask, maskOf(trial));
  const finishes = (trial: PartialFix): number => Number(passesAll(maskOf(trial)));
  const bySize = (a: PartialFix, b: PartialFix): number =>
    a.parts.length - b.parts.length ||
    finishes(b) - finishes(a) ||
    precedent(b) - precedent(a) ||
    totalOf(b) - totalOf(a);

  for (const trial of [...gaining.sort(bySize), ...harmless.sort(bySize)].slice(0, MAX_CONFIRMATIONS)) {
    const seen = await grade(task.sandbox, task.problem, trial.code);
    if (seen.mask === null || seen.skipped || gained(seen.mask, mask).length > 0) continue;
    return { step: { code: trial.code, mask: seen.mask }, count: 1 + stepsAfter(task, trial, trials, parts.length) };
  }
  return { step: fix, count: 1 };
}

function stepsAfter(task: RepairTask, done: PartialFix, trials: PartialFix[], total: number): number {
  const mask = task.maskOf(done.credits);
  if (passesAll(mask)) return 0;
  const next = trials.find(
    (trial) => done.parts.every((part) => trial.parts.includes(part)) && improves(mask, task.maskOf(trial.credits)),
  );
  return next ? 1 + stepsAfter(task, next, trials, total) : total - done.parts.length;
}
