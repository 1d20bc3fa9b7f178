/** Makes in the student's program the edit that another student made in theirs. */
import { diffArrays } from 'diff';
import type { BankedEdit } from '../../../../models/embedding/bank.js';
import { type Program, parse, type Range, wordsOf } from '../../../program/index.js';
import { suggestChange } from '../history/index.js';
import { changesBetween } from '../history/mine.js';
import type { Difference } from '../peer/align.js';
import { familyOf } from '../peer/family.js';
import { matchesWith } from '../peer/index.js';
import type { Context, Suggestions } from '../proposer.js';

/** The weight of a difference from the past program that its edit did not make, beside one that it did. */
const UNTOUCHED = 0.5;

/** Tells whether a piece of the later program holds something that the edit added. */
function additions(before: Program, after: Program): (range: Pick<Range, 'first' | 'last'>) => boolean {
  const runs = diffArrays(wordsOf(before, before.root), wordsOf(after, after.root));
  const added = runs.flatMap((run) => (run.removed ? [] : run.value.map(() => run.added)));
  return ({ first, last }) => added.slice(first, last).includes(true);
}

/** The part of a difference that would bring in the edit's additions. */
function touchedPart(difference: Difference, isNew: ReturnType<typeof additions>): Difference[] {
  if (difference.kind === 'nodes') {
    const replacements = difference.diff.replacements.filter(([, theirs]) => isNew(theirs));
    return [{ ...difference, diff: { ...difference.diff, replacements } }];
  }
  const sketches = 'sketches' in difference ? difference.sketches : 'sketch' in difference ? [difference.sketch] : [];
  return sketches.some(({ node }) => isNew(node)) ? [difference] : [];
}

/**
 * Two programs are seldom alike just where one was edited, so the edit goes over in two ways: as a pattern, wherever it
 * matches, and by aligning the student's program with the edit's result.
 */
export function carryOver(context: Context, edit: BankedEdit, weight: number, suggest: Suggestions): void {
  const { program, problem } = context;
  const [before, after] = [parse(program.language, edit.before.code), parse(program.language, edit.after.code)];
  for (const change of changesBetween(problem, before, after)) suggestChange(program, change, weight, suggest);

  const isNew = additions(before, after);
  for (const routine of program.routines) {
    const theirs = after.routines.find(({ name }) => name === routine.name);
    const [match] = theirs ? matchesWith(context, routine, { program: after, routine: theirs }, false) : [];
    if (!match) continue;
    const { translation, alignment } = match;
    const touched = alignment.differences.flatMap((difference) => touchedPart(difference, isNew));
    for (const [differences, share] of [
      [touched, 1],
      [alignment.differences, UNTOUCHED],
    ] as const) {
      const { edits, groups } = familyOf(program, translation, differences);
      suggest.family(edits, groups, weight * share);
    }
  }
}
