/** The wrong field, a parameter for a field, and a field that a method forgets to keep up to date. */
import {
  contains,
  type Field,
  fieldText,
  fieldUsesIn,
  interchangeable,
  isNumeric,
  joined,
  negated,
  parametersOf,
  replaceNode,
  terminated,
  textOf,
  typeOfVariable,
} from '../../../../program/index.js';
import { fieldsFor } from '../../../files/context.js';
import type { Scope } from '../scope.js';

function isTruth({ type, value }: Field): boolean {
  return /^bool/.test(type) || /^(true|false)$/.test(value?.type ?? '');
}

const isCount = ({ type, value }: Field): boolean => isNumeric(type) || value?.type === 'integer';

export function updatesOf({ program, routine }: Scope, field: Field): string[] {
  const name = fieldText(program, routine, field.name);
  const { words, typed } = program.grammar;
  if (isTruth(field)) return [`${name} = ${words.true}`, `${name} = ${words.false}`];
  if (isCount(field))
    return typed ? [`${name} = 0`, `${name}++`, `${name}--`] : [`${name} = 0`, `${name} += 1`, `${name} -= 1`];
  if (typed) return /^(vector|map|set|string|\w*(List|Map|Set))\b/.test(field.type) ? [`${name}.clear()`] : [];
  return field.value && field.value.last - field.value.first <= 3 && !program.variableAt.has(field.value)
    ? [`${name} = ${textOf(program, field.value)}`]
    : [];
}

/** Lends the other operators the fields as values, as tests, and as things to set. */
export function shelveFields(scope: Scope): void {
  const { program, routine, context } = scope;
  const parameters = parametersOf(program, routine);
  for (const field of fieldsFor(context.problem, program, routine)) {
    const name = fieldText(program, routine, field.name);
    const shelve = (kind: 'condition' | 'expression' | 'statement', text: string, weight: number): void =>
      context.ingredients.add(routine, kind, {
        text,
        type: kind === 'expression' ? field.type : '',
        names: [],
        weight,
        proposer: 'mutation',
      });
    const given = parameters.filter((each) => interchangeable(program, field.type, typeOfVariable(program, each)));
    shelve('expression', name, 0.3);
    for (const text of isTruth(field) ? [name, negated(program, name)] : []) shelve('condition', text, 0.5);
    for (const text of updatesOf(scope, field)) shelve('statement', terminated(program, text), 1);
    for (const each of given)
      shelve('statement', terminated(program, `${name} = ${each.name}`), field.name.includes(each.name) ? 2 : 0.2);
  }
}

export function mutateFields(scope: Scope): void {
  const { program, routine, suggest, context } = scope;
  const fields = fieldsFor(context.problem, program, routine);
  const uses = fieldUsesIn(program, routine, fields).map((use) => ({ ...use, start: use.node.start }));
  for (const { node, field } of suggest.eachOf(uses)) {
    const others = fields.filter((other) => other !== field && interchangeable(program, field.type, other.type));
    for (const { name } of others)
      suggest.edit(1 / (others.length + 1), () => replaceNode(program, node, fieldText(program, routine, name)));
    // The other operators do not know the type of a field that is no variable of this file.
    if (program.variableAt.has(node) || !program.grammar.typed || node.field === 'left') continue;
    for (const sign of isCount(field) ? ['+', '-'] : [])
      suggest.edit(0.2, () => replaceNode(program, node, joined(program, textOf(program, node), sign, '1')));
    const locals = scope.variablesAt(node.start).filter((each) => typeOfVariable(program, each) === field.type);
    for (const { name } of locals) suggest.edit(0.4 / (locals.length + 1), () => replaceNode(program, node, name));
  }
  for (const variable of program.variables.filter((each) => each.routine === routine && each.name !== 'self')) {
    const alike = fields.filter(({ type }) => interchangeable(program, type, typeOfVariable(program, variable)));
    for (const use of suggest.eachOf(
      variable.uses.filter((each) => contains(routine.body, each) && each !== variable.binding?.name),
    ))
      for (const { name } of alike)
        suggest.edit(name === variable.name ? 0.6 : 0.2 / (alike.length + 1), () =>
          replaceNode(program, use, fieldText(program, routine, name)),
        );
  }
}
