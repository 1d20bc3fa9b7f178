/** Removing a certain fault is progress, even if no test turns. */

import { gained, grade, improves } from '../../problem/index.js';
import { compose, type Edit, type Program, parseIfSound, render } from '../../program/index.js';
import type { Mended } from '../compile/mend.js';
import type { Clue, Graded, SourcedClue } from '../evidence/clue.js';
import type { Confirmed } from './offer.js';
import type { RepairTask } from './task.js';

/** Each costs a run of the tests, and another look for the fault. */
const MAX_CHECKED = 4;

async function checked(task: RepairTask, program: Program, before: Graded, clue: SourcedClue, mend: Edit) {
  const code = render(program.source, compose([mend]) ?? []);
  const mended = task.mayShow(code) ? parseIfSound(program.language, code) : null;
  const after = mended && (await grade(task.sandbox, task.problem, code));
  if (!mended || !after || after.mask === null || after.skipped || gained(after.mask, before.mask).length > 0)
    return null;
  const alike = (clues: readonly Clue[]): number =>
    clues.filter(({ cause, certain, place }) => certain && cause === clue.cause && place.within === clue.place.within)
      .length;
  const left = await clue.source.examine(task, mended, after);
  return alike(left) < alike(task.clues.filter(({ source }) => source === clue.source))
    ? { code, mask: after.mask }
    : null;
}

/** The first mend of a certain clue that compiles, breaks no test, and leaves its source with one such clue fewer. */
export async function firstCheckedMend(task: RepairTask, program: Program, before: Graded): Promise<Confirmed | null> {
  const mends = task.clues.flatMap((clue) => (clue.certain ? clue.mends.map((mend) => ({ clue, mend })) : []));
  for (const { clue, mend } of mends.slice(0, MAX_CHECKED)) {
    const stage = await checked(task.until(Number.POSITIVE_INFINITY), program, before, clue, mend);
    if (stage) return { ...stage, cost: task.costOf(stage.code), proposer: 'mutation', rule: clue.cause, rough: false };
  }
  return null;
}

/** The first mend of any clue that passes a further test and breaks none, by the framework's own verdicts. */
export async function firstGainingMend(task: RepairTask, program: Program, before: Graded): Promise<Confirmed | null> {
  const mends = task.clues.flatMap(({ cause, mends }) => mends.slice(0, 1).map((mend) => ({ rule: cause, mend })));
  for (const { rule, mend } of mends.slice(0, MAX_CHECKED)) {
    if (task.outOfTime) break;
    const code = render(program.source, compose([mend]) ?? []);
    const { mask } = task.mayShow(code) ? await task.verdictsOn(code) : { mask: null };
    if (mask !== null && improves(before.mask, mask))
      return { code, mask, cost: task.costOf(code), proposer: 'mutation', rule, rough: false };
  }
  return null;
}

/** For a program that does not compile, the first mend of a clue after which it does. */
export async function firstCompilingMend(
  task: RepairTask,
  program: Program,
): Promise<(Mended & { rule: string }) | null> {
  const mends = task.clues.flatMap(({ cause, mends }) => mends.map((mend) => ({ rule: cause, mend })));
  for (const { rule, mend } of mends.slice(0, MAX_CHECKED)) {
    const code = render(program.source, compose([mend]) ?? []);
    const after = task.mayShow(code) ? await grade(task.sandbox, task.problem, code) : null;
    if (after && after.mask !== null) return { code, grade: after, rule };
  }
  return null;
}
