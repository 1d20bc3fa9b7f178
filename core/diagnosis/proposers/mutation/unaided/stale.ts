/** A value that was worked out, and then not used where it was meant to be. */
import {
  argumentsOf,
  contains,
  interchangeable,
  isNumeric,
  type Node,
  type Program,
  parametersOf,
  replaceNode,
  replaceStatement,
  type Statement,
  terminated,
  textOf,
  together,
  typeOf,
  typeOfVariable,
  type Variable,
} from '../../../../program/index.js';
import {
  calleeOf,
  expressionOf,
  givesValue,
  nameOfCall,
  nextAfter,
  ownStatements,
  receiverOf,
  usesIn,
  writeAt,
} from '../../../evidence/facts/effects.js';
import type { Scope } from '../scope.js';

const isSet = (program: Program, { binding }: Variable, use: Node): boolean =>
  use === binding?.name || writeAt(program, use) !== null;

const localsOf = ({ program, routine }: Scope): Variable[] =>
  program.variables.filter((each) => each.routine === routine && each.binding && each.name !== 'self');

function isNeverRead({ program, nodes }: Scope, variable: Variable): boolean {
  // The holes of an f-string are not parsed.
  const isInText = nodes.some(({ text }) => /^f["']/i.test(text) && text.split(/\W+/).includes(variable.name));
  return !isInText && variable.name !== '_' && variable.uses.every((use) => isSet(program, variable, use));
}

/** A variable or a parameter that nothing reads, in the place of another value. */
export function useUnread(scope: Scope): void {
  const { program, suggest, nodes } = scope;
  const isValue = (node: Node): boolean => {
    const variable = program.variableAt.get(node);
    if (variable) return !isSet(program, variable, node) && node.field !== 'function' && node.text !== 'self';
    return program.grammar.numbers.includes(node.type) || /^(None|null|NULL|""|'')$/.test(node.text);
  };
  for (const variable of localsOf(scope).filter((each) => isNeverRead(scope, each))) {
    const from = variable.binding?.value?.end ?? variable.binding?.name.end ?? 0;
    const places = nodes.filter(
      (node) =>
        node.start > from &&
        contains(variable.scope, node) &&
        isValue(node) &&
        interchangeable(program, typeOf(program, node), typeOfVariable(program, variable)),
    );
    for (const node of suggest.eachOf(places))
      suggest.edit(2 / Math.sqrt(places.length), () => replaceNode(program, node, variable.name));
  }
}

/** The call that asks for the length of what this names. */
function lengthAround({ parent }: Node): Node | undefined {
  const isLength = (call: Node | null | undefined): call is Node =>
    Boolean(call) && /^(len|strlen|size|length)$/.test(nameOfCall(call as Node));
  return [parent, parent?.parent].find(isLength);
}

/** The raw input, after a cleaned copy of it has been made or what matters in it has been counted. */
export function useDerived(scope: Scope): void {
  const { program, routine, suggest } = scope;
  for (const raw of parametersOf(program, routine)) {
    const makerOf = (variable: Variable): Statement | undefined =>
      routine.body.statements.find(
        (each) =>
          usesIn(each, raw.uses).length > 0 && usesIn(each, variable.uses).some((use) => isSet(program, variable, use)),
      );
    const derived = localsOf(scope).filter((each) => !each.binding?.parameter && makerOf(each));
    for (const variable of derived) {
      const maker = makerOf(variable) as Statement;
      const type = typeOfVariable(program, variable);
      const later = raw.uses.filter((use) => use.start > maker.end && contains(variable.scope, use));
      const isCount = isNumeric(type) || variable.binding?.value?.type === 'integer';
      const fits = interchangeable(program, type, typeOfVariable(program, raw)) && (program.grammar.typed || !isCount);
      const places = fits
        ? later
        : isCount && maker.kind === 'loop'
          ? later.flatMap((use) => lengthAround(use) ?? [])
          : [];
      const used = (node: Node) => replaceNode(program, node, variable.name);
      const weight = 1 / Math.sqrt(derived.length);
      for (const node of suggest.eachOf(places)) suggest.edit(weight / Math.sqrt(places.length), () => used(node));
      if (places.length > 1) suggest.edit(weight, () => together(places.map(used)));
    }
  }
}

/** A call of one's own function that does other work too, whose result should have been kept or passed on. */
export function keepResults({ program, routine, suggest }: Scope): void {
  for (const statement of suggest.eachOf(ownStatements(program, routine))) {
    const call = expressionOf(statement);
    const callee = call && program.grammar.calls.includes(call.type) ? calleeOf(program, call) : undefined;
    if (!call || !callee || !givesValue(program, callee)) continue;
    const become = (text: string) => () => replaceStatement(program, statement, terminated(program, text));
    const code = textOf(program, call);
    const result = callee.returnType.replace(/^struct/, '');
    const places = argumentsOf(call).filter(
      (each) =>
        each !== receiverOf(call) &&
        (program.variableAt.has(each) || /^(attribute|field_)/.test(each.type)) &&
        (interchangeable(program, result, typeOf(program, each)) || typeOf(program, each) === `${result}[]`),
    );
    for (const place of places) suggest.edit(1.5 / places.length, become(`${textOf(program, place)} = ${code}`));
    if (givesValue(program, routine) && !nextAfter(statement)) suggest.edit(0.8, become(`return ${code}`));
  }
}
