import { initialise, isNumeric, replaceRange, statementAt, typeOfVariable } from '../../../program/index.js';
import type { Scope } from './scope.js';

/** A missing first value, or a function that the tests cannot find. */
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
  const name = program.grammar.functionName(routine.node);
  // A suite's calls start with a class, an object or a library's function as often as with the student's.
  const called = (scope.context.problem.suites ? [] : scope.context.problem.tests).flatMap(
    ({ input }) => (input.kind === 'call' && /^\w+/.exec(input.text)) || [],
  );
  for (const wanted of new Set(called)) {
    if (name && !program.routines.some((each) => each.name === wanted))
      suggest.edit(1, () => replaceRange(program, name, wanted));
  }
}
