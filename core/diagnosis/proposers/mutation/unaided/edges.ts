/** Tests for the cases at the edges: the first or last pass of a loop, and a text or list with at most one item. */
import {
  argumentsOf,
  child,
  fieldText,
  joined,
  type Node,
  type Statement,
  statementsIn,
  textOf,
  typeOfVariable,
} from '../../../../program/index.js';
import { fieldsFor } from '../../../files/context.js';
import type { Scope } from '../scope.js';

/** The counter of a loop that counts up, and the bound that it stops before. */
function countOf({ node, condition }: Statement): [Node | null | undefined, Node | undefined] {
  const items = child(node, 'right');
  if (items && child(items, 'function')?.text === 'range')
    return [child(node, 'left'), argumentsOf(items).slice(0, 2).at(-1)];
  const [counter, operator, bound] = condition?.children ?? [];
  return operator?.text === '<' ? [counter, bound] : [null, undefined];
}

function sizeOf({ program }: Scope, text: string, type: string): string[] {
  if (!program.grammar.typed) return [`len(${text})`];
  if (/^[Ss]tring$/.test(type)) return [`${text}.length()`];
  return /^(vector|\w*List)\b/.test(type)
    ? [`${text}.size()`]
    : type === 'char[]' && program.language === 'c'
      ? [`strlen(${text})`]
      : [];
}

export function shelveEdges(scope: Scope): void {
  const { program, routine, context } = scope;
  const shelve = (text: string, weight: number, names: string[] = []): void =>
    context.ingredients.add(routine, 'condition', { text, type: '', names, weight, proposer: 'mutation' });
  for (const [counter, bound] of statementsIn(routine.body)
    .filter(({ kind }) => kind === 'loop')
    .map(countOf)) {
    if (!counter?.text || !bound) continue;
    const last = /^\d+$/.test(bound.text)
      ? String(Number(bound.text) - 1)
      : joined(program, textOf(program, bound), '-', '1');
    for (const test of [`== ${last}`, `< ${last}`, '== 0', '> 0'])
      shelve(`${counter.text} ${test}`, 0.25, [counter.text]);
  }
  const parameters = program.variables.filter(
    (each) => each.routine === routine && each.binding?.parameter && each.name !== 'self',
  );
  const sizes = [
    ...parameters.flatMap((each) => sizeOf(scope, each.name, typeOfVariable(program, each))),
    ...fieldsFor(context.problem, program, routine).flatMap(({ name, type }) =>
      sizeOf(scope, fieldText(program, routine, name), type),
    ),
  ];
  for (const size of sizes) for (const test of ['== 0', '<= 1', '> 1']) shelve(`${size} ${test}`, 0.3 / sizes.length);
}
