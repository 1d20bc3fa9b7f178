import { replaceRange } from '../../edits/expressions.js';
import { initialise } from '../../edits/statements.js';
import { statementAt } from '../../syntax/program.js';
import { statementsIn } from '../../syntax/statements.js';
import type { Node } from '../../syntax/tree.js';
import { isNumeric, typeOfVariable } from '../../syntax/types.js';
import type { Scope } from './scope.js';

const OTHER_TYPES: Record<string, string[]> = {
  int: ['double', 'float', 'long'],
  float: ['double', 'int'],
  double: ['float', 'int'],
  char: ['int'],
  short: ['int'],
};

/** A missing first value, the wrong type of number, or a function that the tests cannot find. */
export function mutateDeclarations(scope: Scope): void {
  const { program, routine, suggest } = scope;
  for (const variable of program.variables) {
    const { binding } = variable;
    const declaration =
      binding && !binding.value && variable.routine === routine ? statementAt(program, binding.name) : undefined;
    if (!binding || declaration?.kind !== 'declaration' || !isNumeric(typeOfVariable(program, variable))) continue;
    suggest.edit(0.5, () => initialise(program, declaration, binding.name, '0'));
    suggest.edit(0.1, () => initialise(program, declaration, binding.name, '1'));
  }
  for (const { kind, first } of statementsIn(routine.body)) {
    const token = program.tokens[first] as Node;
    if (kind !== 'declaration' || !Object.hasOwn(OTHER_TYPES, token.text)) continue;
    for (const type of OTHER_TYPES[token.text] ?? []) {
      suggest.edit(program.grammar.looseNumbers ? 0.06 : 0.005, () => replaceRange(program, token, type));
    }
  }
  const name = program.grammar.functionName(routine.node);
  const called = scope.context.problem.tests.flatMap(
    ({ input }) => (input.kind === 'call' && /^\w+/.exec(input.text)) || [],
  );
  for (const wanted of new Set(called)) {
    if (name && !program.routines.some((each) => each.name === wanted))
      suggest.edit(1, () => replaceRange(program, name, wanted));
  }
}
