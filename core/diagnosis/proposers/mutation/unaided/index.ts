/**
 * Slips in programs that are tested by calls, where there are no past students' programs to show the usual mends. These
 * draw on the failing calls, the statement and the one reference instead.
 */

import type { Context, Suggestions } from '../../proposer.js';
import { mutateInnerConditions } from '../conditions.js';
import type { Scope } from '../scope.js';
import { addCharacters } from './characters.js';
import { mutateConstants } from './constants.js';
import { spellNumbers } from './digits.js';
import { shelveEdges } from './edges.js';
import { mutateFields, shelveFields } from './fields.js';
import { addGuards, mutateThrows } from './guards.js';
import { mutateIdioms, normaliseValues } from './idioms.js';
import { mutateTables } from './tables.js';
import { mendTexts } from './texts.js';

export const isUnaided = ({ problem, index }: Context): boolean =>
  !index.vouched && problem.tests[0]?.input.kind === 'call';

/** Before the other operators, which use the pieces of code that this shelves. */
export function mutateRoutineUnaided(scope: Scope): void {
  shelveFields(scope);
  shelveEdges(scope);
  mutateThrows(scope.under('wrong-exception'));
  addGuards(scope.under('missing-test'));
  mutateFields(scope.under('wrong-member'));
  mutateIdioms(scope.under('wrong-expression'));
  spellNumbers(scope.under('wrong-expression'));
  normaliseValues(scope.under('missing-call'));
  addCharacters(scope.under('wrong-condition'));
  mutateInnerConditions(scope.under('wrong-condition'));
}

/** Texts, numbers and tables are as often outside the functions as in them. */
export function mutateProgramUnaided(context: Context, suggest: Suggestions): void {
  mendTexts(context, suggest.under('wrong-text'));
  mutateConstants(context, suggest.under('wrong-token'));
  mutateTables(context, suggest.under('wrong-table'));
}
