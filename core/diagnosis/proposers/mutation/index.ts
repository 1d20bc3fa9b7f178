import type { Routine } from '../../../program/index.js';
import { harvest } from '../peer/harvest.js';
import { usagesIn } from '../peer/mapping.js';
import { sketchBody } from '../peer/sketch.js';
import { Translation } from '../peer/translation.js';
import type { Context, Propose } from '../proposer.js';
import { mutateConditions } from './conditions.js';
import { mutateDeclarations } from './declarations.js';
import { mutateExpressions } from './expressions.js';
import { mendFacts } from './facts.js';
import { insertMissing } from './insertions.js';
import { addLibraryCalls } from './library.js';
import { mutateMembers, reverseAssignments } from './members.js';
import { mutatePrinting } from './printing.js';
import { retypeVariables } from './retype.js';
import { Scope } from './scope.js';
import { mutateStructure } from './structure.js';
import { allowTies } from './ties.js';
import { mutateGlobals, mutateTokens } from './tokens.js';
import { isUnaided, mutateProgramUnaided, mutateRoutineUnaided } from './unaided/index.js';

/** By the name of their rule. Some tell finer rules apart. */
const OPERATORS = {
  'wrong-token': mutateTokens,
  'wrong-member': mutateMembers,
  'reversed-assignment': reverseAssignments,
  'wrong-expression': mutateExpressions,
  'wrong-condition': mutateConditions,
  'ties-missed': allowTies,
  'wrong-structure': mutateStructure,
  'missing-statement': insertMissing,
  'missing-call': addLibraryCalls,
  'wrong-declaration': mutateDeclarations,
  'wrong-type': retypeVariables,
  'wrong-format': mutatePrinting,
};

/** The slips that beginners make, tried wherever they could have been made. Needs no other program. */
export const proposeMutations: Propose = async (context, suggest) => {
  mendFacts(context, suggest);
  if (isUnaided(context)) mutateProgramUnaided(context, suggest);
  for (const routine of context.routines) {
    harvestOwnCode(context, routine);
    const scope = new Scope(context, routine, suggest);
    if (isUnaided(context)) mutateRoutineUnaided(scope);
    for (const [rule, operator] of Object.entries(OPERATORS)) operator(scope.under(rule));
  }
  mutateGlobals(context.program, suggest.under('wrong-token'));
};

/** What a program lacks in one place, it often has in another. */
function harvestOwnCode(context: Context, routine: Routine): void {
  const { program, ingredients } = context;
  const sameNames = new Map(usagesIn(program, routine).map(({ variable }) => [variable.name, variable.name]));
  const translation = new Translation(context, { program, routine }, sameNames);
  const sketches = sketchBody(program, routine.body, { branches: 'kept', whileLoops: false });
  harvest(ingredients, routine, translation, sketches, { weight: 0.3, proposer: 'mutation' });
}
