/**
 * Slips in programs that are tested by calls, where there are no past students' programs to show the usual mends. These
 * draw on the failing calls, the statement and the one reference instead.
 */

import type { Context, Suggestions } from '../../proposer.js';
import { mutateInnerConditions } from '../conditions.js';
import type { Scope } from '../scope.js';
import { addCharacters } from './characters.js';
import { mutateConstants } from './constants.js';
import { mutateDeclared } from './declared.js';
import { spellNumbers } from './digits.js';
import { shelveEdges } from './edges.js';
import { mutateFields, shelveFields } from './fields.js';
import { addGuards, mutateThrows } from './guards.js';
import { mutateIdioms, normaliseValues } from './idioms.js';
import { mutateConstantNames, mutateOthersMembers, mutateOwnMethods, swapObjects } from './names.js';
import { addBrackets, reorderBranches } from './order.js';
import { mutatePatterns } from './patterns.js';
import { filterItems, guardStatements, settleEmpty } from './skips.js';
import { keepResults, useDerived, useUnread } from './stale.js';
import { mutateTables } from './tables.js';
import { mendTexts } from './texts.js';
import { addTerminators, addUpdates } from './updates.js';
import { widenTypes } from './widths.js';

export const isUnaided = ({ problem, index }: Context): boolean =>
  !index.vouched && problem.tests[0]?.input.kind === 'call';

/** By the name of their rule. */
const OPERATORS: Record<string, ((scope: Scope) => void)[]> = {
  'wrong-exception': [mutateThrows],
  'missing-test': [addGuards, settleEmpty, guardStatements, filterItems],
  'wrong-member': [mutateFields, mutateOthersMembers, swapObjects],
  'wrong-token': [mutateConstantNames, mutateOwnMethods, useUnread, useDerived],
  'wrong-expression': [mutateIdioms, spellNumbers, addBrackets, keepResults],
  'missing-call': [normaliseValues],
  'wrong-condition': [addCharacters, mutateInnerConditions],
  'wrong-branching': [reorderBranches],
  'missing-statement': [addUpdates, addTerminators],
  'wrong-type': [widenTypes],
};

/** Before the other operators, which use the pieces of code that this shelves. */
export function mutateRoutineUnaided(scope: Scope): void {
  shelveFields(scope);
  shelveEdges(scope);
  for (const [rule, operators] of Object.entries(OPERATORS))
    for (const operator of operators) operator(scope.under(rule));
}

/** Texts, numbers and tables are as often outside the functions as in them. */
export function mutateProgramUnaided(context: Context, suggest: Suggestions): void {
  mendTexts(context, suggest.under('wrong-text'));
  mutatePatterns(context, suggest.under('wrong-text'));
  mutateConstants(context, suggest.under('wrong-token'));
  mutateDeclared(context, suggest.under('wrong-token'));
  mutateTables(context, suggest.under('wrong-table'));
}
