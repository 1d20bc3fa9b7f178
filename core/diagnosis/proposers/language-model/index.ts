import type { Program } from '../../../program/index.js';
import { familyOf } from '../peer/family.js';
import { matchesWith } from '../peer/index.js';
import type { Proposer } from '../proposer.js';

/** Takes a model's program as one more peer: each difference from the student's is an edit of the student's text. */
export function proposeDifferences(theirs: Program): Proposer {
  return (context, suggest) => {
    const families = context.program.routines.flatMap((routine) => {
      const namesake = theirs.routines.find(({ name }) => name === routine.name);
      const matches = namesake ? matchesWith(context, routine, { program: theirs, routine: namesake }, false) : [];
      return matches.map(({ translation, alignment }) => familyOf(context.program, translation, alignment.differences));
    });
    suggest.family(
      families.flatMap(({ edits }) => edits),
      families.flatMap(({ edits, groups }) => [edits, ...groups]),
      1,
    );
  };
}
