import { gained, improves, type Mask, passesAll, precedentFor } from '../../problem/index.js';
import { type Node, type Program, statementAt } from '../../program/index.js';
import { rewritesLines } from '../ranking/bypass.js';
import { linesChanged, type Revision } from '../ranking/revision.js';
import { hunksBetween, splitHunk } from './hunks.js';
import type { Appraised, Confirmed } from './offer.js';
import { type Part, type PartialFix, partsOf, tryParts } from './parts.js';
import { Screener } from './screener.js';
import type { RepairTask } from './task.js';
import type { Verifier } from './verifier.js';

/** A program on the way to a fix, with the mask that the real toolchain gave it. */
export interface Stage {
  code: string;
  mask: Mask;
  /** It took so long that some tests were not run. */
  slow?: boolean;
  nearer?: true;
}

/** Selections of parts that are screened. All of them, for a fix of up to five parts. */
const MAX_SELECTIONS = 40;
/** Each old line of a hunk is compared with each new one. A larger hunk is a rewrite, with no line to match. */
const MAX_LINE_PAIRS = 200;
const MAX_CONFIRMATIONS = 2;
/** Parts that are given as one step when none of them helps alone. */
const MAX_JOINED = 3;
/** Tokens changed, about a line. A larger step is cut further, even if no test turns for it. */
export const ONE_LINE = 16;

interface Cut {
  step: Stage;
  /** Steps in all, this one included. */
  count: number;
  /** No part of the fix is one that a TA would suggest. */
  doubtful: boolean;
}

/** Some parts of a fix, and what speaks for taking them first. */
interface Option extends PartialFix {
  mask: Mask;
  /** The lower the better. */
  tier: number;
  /** It changes the line of a certain clue. */
  named: boolean;
}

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

const isOverhaul = ({ proposer }: Appraised, revision: Revision): boolean =>
  proposer === 'peer' && rewritesLines(revision);

/** Null for parts that would make no sense as a step. `nearer` tells whether they bring the output nearer. */
function optionOf(
  verifier: Verifier,
  fix: Appraised,
  trial: PartialFix,
  nearer: boolean,
  parts: number,
): Option | null {
  const { task, appraiser, grade: before } = verifier;
  const mask = task.maskOf(trial.credits);
  const gains = improves(before.mask, mask);
  if (!gains && (mask !== before.mask || trial.parts.length > 1)) return null;
  if (task.vetoes.barsProgram(trial.code)) return null;
  const revision = appraiser.revisionTo(trial.code);
  const { ruledOut, flaws } = appraiser.appraise(revision, fix);
  if (ruledOut || isOverhaul(fix, revision) || (fix.foreign && flaws.length > 0)) return null;
  const lines = linesChanged(revision);
  const named = task.clues.some(({ certain, place }) => certain && lines.includes(place.line));
  const isSmall = task.costOf(trial.code) <= ONE_LINE;
  const option = (tier: number): Option => ({ ...trial, mask, named, tier });
  if (isSmall && (gains || (named && nearer))) return option(0);
  // A piece of another approach is of use only where it mends something by itself.
  if (fix.foreign || fix.ruledOut) return null;
  if (gains) return option(trial.parts.length === 1 ? 1 : 3);
  if (nearer) return option(2);
  // Half of a short fix that shows nothing by itself would only puzzle a student.
  if ((parts <= MAX_JOINED || verifier.isVouched(fix)) && fix.cost <= ONE_LINE) return null;
  return onlyPrepares(revision) ? null : option(4);
}

/** A declaration or a header serves some other change, and is no step by itself. */
function onlyPrepares({ before, after, gone, come }: Revision): boolean {
  const prepares = (program: Program) => (token: Node) =>
    (statementAt(program, token)?.kind ?? 'declaration') === 'declaration';
  return gone.every(prepares(before)) && come.every(prepares(after));
}

function bestFirst({ task, grade: before }: Verifier, options: Option[]): Option[] {
  const shown = (before.failure?.number ?? 0) - 1;
  const merits = (option: Option): number[] => [
    -option.tier,
    -option.parts.length,
    Number(passesAll(option.mask)),
    Number(option.mask[shown] === '1'),
    Number(option.named),
    precedentFor(task.index.transitions, before.mask, option.mask),
    totalOf(option),
  ];
  return options.toSorted((a, b) => {
    const theirs = merits(a);
    return merits(b).reduce((order, merit, i) => order || merit - (theirs[i] as number), 0);
  });
}

/**
 * The first step of a fix. A step is the smallest part that passes a further test and breaks none. Of several, it is
 * the one that mends the failure which the student is shown, or that a certain clue names, or that past students took.
 * Where no part gains a test, it is one coherent edit that brings the output nearer; failing that, the whole fix.
 */
export async function firstStep(verifier: Verifier, fix: Appraised<Confirmed>, complete = true): Promise<Cut> {
  const { task, program, grade: before } = verifier;
  const doubtful = fix.foreign || fix.ruledOut || isOverhaul(fix, verifier.appraiser.revisionTo(fix.code));
  const parts = partsOf(program, hunksBetween(program.source, fix.code));
  const isWanted = ({ mask }: Option): boolean => complete || mask !== before.mask;
  const cut = (await bestCut(verifier, fix, parts, isWanted)) ?? { step: fix, count: 1, doubtful };

  // Neighbouring lines mostly belong together, so they are parted only if that makes a better hint.
  const hunks = hunksBetween(program.source, cut.step.code);
  if (
    cut.step.mask === before.mask ||
    hunks.some(({ removed, added }) => removed.length * added.length > MAX_LINE_PAIRS)
  )
    return cut;
  const lines = partsOf(
    program,
    hunks.flatMap((hunk) => splitHunk(program.grammar, hunk)),
  );
  if (lines.length <= partsOf(program, hunks).length) return cut;
  const isLarge = task.costOf(cut.step.code) > ONE_LINE;
  const isBetter = ({ tier, mask }: Option): boolean => tier === 0 && (isLarge || mask === cut.step.mask);
  const finer = await bestCut(verifier, fix, lines, isBetter);
  return finer ? { ...finer, count: finer.count + cut.count - 1 } : cut;
}

/** Null if no selection of the parts, short of all of them, will do. */
async function bestCut(
  verifier: Verifier,
  fix: Appraised<Confirmed>,
  parts: Part[],
  isWanted: (option: Option) => boolean,
): Promise<Cut | null> {
  if (parts.length < 2) return null;
  // A fix that has been found is worth the little time that this takes, however late it is.
  const task = verifier.task.until(Number.POSITIVE_INFINITY);
  const screener = new Screener(task, verifier.program);
  const all = await tryParts(screener, [[], ...selectionsOf(parts)], task.checks);
  const trials = all.filter((trial) => trial.parts.length > 0);
  const before = all[0]?.parts.length === 0 ? totalOf(all[0]) : 0;
  const options = trials
    .flatMap((trial) => optionOf(verifier, fix, trial, totalOf(trial) > before, parts.length) ?? [])
    .filter(isWanted);

  for (const option of bestFirst(verifier, options).slice(0, MAX_CONFIRMATIONS)) {
    const seen = await task.verdictsOn(option.code);
    if (seen.mask === null || seen.skipped || gained(seen.mask, verifier.grade.mask).length > 0) continue;
    const count = 1 + stepsAfter(task, option, trials, parts.length);
    // A piece of a long borrowed fix that shows nothing by itself makes sense only in the program that it came from.
    const isScrap = fix.rule === 'peer' && fix.cost > ONE_LINE && seen.mask === verifier.grade.mask && !option.named;
    return { step: { code: option.code, mask: seen.mask }, count, doubtful: isScrap };
  }
  return null;
}

function stepsAfter(task: RepairTask, done: PartialFix, trials: PartialFix[], total: number): number {
  const mask = task.maskOf(done.credits);
  if (passesAll(mask)) return 0;
  const next = trials.find(
    (trial) => done.parts.every((part) => trial.parts.includes(part)) && improves(mask, task.maskOf(trial.credits)),
  );
  return next ? 1 + stepsAfter(task, next, trials, total) : total - done.parts.length;
}
