/** Tests for the cases at the edges: the first or last pass of a loop, and a text or list with at most one item. */
import {
  argumentsOf,
  child,
  fieldText,
  joined,
  type Program,
  parametersOf,
  type Statement,
  spelling,
  statementsIn,
  textOf,
  typeOfVariable,
} from '../../../../program/index.js';
import { fieldsFor } from '../../../files/context.js';
import type { Scope } from '../scope.js';

/** The counter of a loop that counts up, and the bound that it stops before. */
function countOf(program: Program, { node, condition }: Statement): [counter?: string | undefined, bound?: string] {
  const [target, items] = [child(node, 'left'), child(node, 'right')];
  const [first, second] = items ? argumentsOf(items).map((each) => textOf(program, each)) : [];
  const name = child(items, 'function')?.text;
  if (name === 'range' && first) return [target?.text, second ?? first];
  if (name === 'enumerate' && !second) return [target?.children[0]?.text, `len(${first})`];
  const [counter, operator, bound] = condition?.children ?? [];
  return operator?.text === '<' && bound ? [counter?.text, textOf(program, bound)] : [];
}

/** Tests that hold on a loop's first or last pass, and on all but that one. */
export function turnsOf(program: Program, loop: Statement): { counter: string; ends: string[]; between: string[] } {
  const [counter, bound] = countOf(program, loop);
  if (!counter || !bound) return { counter: '', ends: [], between: [] };
  const last = /^\d+$/.test(bound) ? String(Number(bound) - 1) : joined(program, bound, '-', '1');
  const ends = [`${counter} == ${last}`, `${counter} == 0`];
  return { counter, ends, between: [`${counter} < ${last}`, `${counter} > 0`] };
}

/** The variables that a statement of their own steps by one. */
function countersIn({ program, routine }: Scope): Set<string> {
  const steps = statementsIn(routine.body).map(({ node }) =>
    /^(\w+) (\+\+|--|([-+]=|= \1 [-+]) 1)( ;)?$/.exec(spelling(node)),
  );
  return new Set(steps.flatMap((step) => program.variables.find(({ name }) => name === step?.[1])?.name ?? []));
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
  for (const loop of statementsIn(routine.body).filter(({ kind }) => kind === 'loop')) {
    const { counter, ends, between } = turnsOf(program, loop);
    for (const test of [...ends, ...between]) shelve(test, 0.25, [counter]);
  }
  for (const name of countersIn(scope))
    for (const test of ['== 0', '== 1', '> 1']) shelve(`${name} ${test}`, 0.25, [name]);
  const parameters = parametersOf(program, routine);
  const sizes = [
    ...parameters.flatMap((each) => sizeOf(scope, each.name, typeOfVariable(program, each))),
    ...fieldsFor(context.problem, program, routine).flatMap(({ name, type }) =>
      sizeOf(scope, fieldText(program, routine, name), type),
    ),
  ];
  for (const size of sizes) for (const test of ['== 0', '<= 1', '> 1']) shelve(`${size} ${test}`, 0.3 / sizes.length);
}
