/** Which of a program's other names could stand in a place, and still compile. */
import { writeAt } from '../../../diagnosis/index.js';
import {
  isVisible,
  type Node,
  type Program,
  statementAt,
  textOf,
  typeOf,
  typeOfVariable,
  type Variable,
} from '../../../program/index.js';
import { expressionsIn } from './slip.js';

export function variablesIn(
  { tokens, variableAt }: Program,
  { first, last }: Pick<Node, 'first' | 'last'>,
): Variable[] {
  return tokens.slice(first, last).flatMap((token) => variableAt.get(token) ?? []);
}

export function writtenIn(program: Program, { first, last }: Pick<Node, 'first' | 'last'>): Variable[] {
  return program.tokens
    .slice(first, last)
    .flatMap((token) => (writeAt(program, token) && program.variableAt.get(token)) || []);
}

/** A local that is declared with no value. */
export function startsUnset({ binding, routine }: Variable): boolean {
  return (
    !!binding && !!routine && !binding.value && !binding.parameter && /declarat/.test(binding.name.parent?.type ?? '')
  );
}

/** Whether the variable can be named at the position, and probably has a value by then. */
export function isReady(program: Program, variable: Variable, position: number): boolean {
  if (!variable.binding || !isVisible(variable, position)) return false;
  if (!startsUnset(variable)) return variable.binding.name.end < position;
  return program.language !== 'java' && (variable.uses[1]?.end ?? position) < position;
}

/** Python declares no types, so this tells only functions, collections and single values apart, by their use. */
function sortOf(program: Program, variable: Variable): string {
  if (program.grammar.typed) return typeOfVariable(program, variable);
  if (variable.uses.some(({ field }) => field === 'function')) return 'function';
  const holdsItems = ({ first, last }: Node): boolean =>
    /^[.[]$/.test(program.tokens[last]?.text ?? '') ||
    program.tokens[first - 1]?.text === 'in' ||
    program.tokens[first - 2]?.text === 'len';
  return variable.uses.some(holdsItems) ? 'collection' : 'value';
}

export function otherVariables(program: Program, node: Node): string[] {
  const meant = program.variableAt.get(node);
  const statement = meant && meant.binding?.name !== node && statementAt(program, node);
  if (!meant?.binding || !statement || meant.name === 'self') return [];
  const sort = sortOf(program, meant);
  return program.variables
    .filter(({ name, routine }) => routine === meant.routine && name !== meant.name && !/^(self|_)$/.test(name))
    .filter(({ uses }) => uses.length > 1)
    .filter((other) => isReady(program, other, statement.start) && sortOf(program, other) === sort)
    .map(({ name }) => name);
}

const isField = ({ type, field }: Node): boolean => /^(field_expression|attribute)$/.test(type) && field !== 'function';

/** `p.y` for `p.x`, where the program uses both on such a record and they are of one type. */
export function otherFields(program: Program, access: Node): string[] {
  if (!isField(access)) return [];
  const nameOf = ({ children }: Node): string => children.at(-1)?.text ?? '';
  const typesOf = (node: Node): string => `${typeOf(program, node.children[0] as Node)} ${typeOf(program, node)}`;
  const [types, path] = [typesOf(access), textOf(program, access).slice(0, -nameOf(access).length)];
  return expressionsIn(program)
    .filter((node) => isField(node) && nameOf(node) !== nameOf(access) && typesOf(node) === types)
    .map((node) => path + nameOf(node));
}
