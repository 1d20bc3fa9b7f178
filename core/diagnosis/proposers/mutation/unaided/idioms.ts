/** The wrong library call, and values that should have been put into one form before they were used. */

import { groupBy } from '../../../../../sandboxes/collections.js';
import {
  fieldText,
  gapAt,
  insertStatements,
  isExpression,
  isNumeric,
  joined,
  type Node,
  type Program,
  replaceNode,
  replaceRange,
  spelling,
  terminated,
  textOf,
  together,
  typeOf,
  typeOfVariable,
} from '../../../../program/index.js';
import { writeAt } from '../../../evidence/facts/effects.js';
import { fieldsFor, referenceFor, referencesOf } from '../../../files/context.js';
import { fill, match } from '../../template.js';
import type { Scope } from '../scope.js';
import { IDIOMS } from './idiom-tables/index.js';
import { isUsedIn } from './misses.js';

const COLLECTION = /^(vector|(Array)?List)\b/;

const filled = (program: Program, template: string, text: string): string =>
  fill(program, template, new Map([['a', text]]));

/** Objects that Java compares by identity. */
function comparesObjects(program: Program, { type, children: [left, operator, right] }: Node): boolean {
  if (program.language !== 'java' || type !== 'binary_expression' || !/^[=!]=$/.test(operator?.text ?? ''))
    return false;
  return [left, right].every(
    (side) =>
      side &&
      !/null|this/.test(side.type) &&
      !/^boolean$/.test(typeOf(program, side)) &&
      !isNumeric(typeOf(program, side)),
  );
}

/** In this place, and for a name also wherever the function has it, as on both sides of a comparison. */
function confuse({ program, suggest, nodes }: Scope, token: Node, group: string[]): void {
  const weight = (token.text === '*' || token.text === '&&' ? 0.1 : 1.2) / group.length;
  const twins = /^\w/.test(token.text) ? nodes.filter(({ text }) => text === token.text) : [];
  for (const other of group) {
    suggest.edit(weight, () => replaceRange(program, token, other));
    if (twins.length > 1 && twins[0] === token)
      suggest.edit(weight, () => together(twins.map((twin) => replaceRange(program, twin, other))));
  }
}

export function mutateIdioms(scope: Scope): void {
  const { program, suggest } = scope;
  const { confusables, rewrites } = IDIOMS[program.language];
  for (const node of suggest.eachOf(scope.nodes)) {
    const isMisread =
      /^(pointer|reference)_/.test(node.parent?.type ?? '') ||
      (node.parent && typeOf(program, node.parent) === 'stream');
    const groups =
      isMisread || program.variableAt.has(node) ? [] : confusables.filter((group) => group.includes(node.text));
    for (const group of groups) confuse(scope, node, group);
    for (const [from, ...templates] of (isExpression(program, node) && node.field !== 'left') ||
    /^binary|assignment/.test(node.type)
      ? rewrites
      : []) {
      const filling = match(program, from, node);
      for (const template of filling ? templates : [])
        suggest.edit(from.includes(' ') ? 0.35 : 0.08, () =>
          replaceNode(program, node, fill(program, template, filling ?? new Map())),
        );
    }
    if (comparesObjects(program, node)) {
      const [left, operator, right] = node.children.map((each) => textOf(program, each));
      suggest.edit(1, () =>
        replaceNode(
          program,
          node,
          `${operator === '!=' ? '!' : ''}${filled(program, '$a.equals', left ?? '')}(${right})`,
        ),
      );
    }
  }
  wrapAround(scope);
}

const divisorsIn = ({ tokens }: Program): Node[] =>
  tokens.flatMap(({ text, parent }) => (/^(%=?|\/\/?)$/.test(text) && parent?.children[2]) || []);

/** A sum that should wrap round at a number by which the program or the reference divides. */
function wrapAround(scope: Scope): void {
  const { program, suggest, context } = scope;
  const theirs = referencesOf(context.problem).flatMap((model) =>
    divisorsIn(model).map((node) => model.variableAt.get(node)?.binding?.value ?? node),
  );
  const periods = new Set([
    ...divisorsIn(program).map((node) => textOf(program, node)),
    ...theirs.flatMap(({ text }) => (/^\d+$/.test(text) ? text : [])),
  ]);
  const isWhole = ({ parent, field }: Node): boolean =>
    /^(right|value|index|subscript)$/.test(field ?? '') && !program.grammar.binaries.includes(parent?.type ?? '');
  const sums = scope.nodes.filter(
    (node) =>
      program.grammar.binaries.includes(node.type) && /^[-+/]/.test(node.children[1]?.text ?? '') && isWhole(node),
  );
  for (const sum of suggest.eachOf(sums))
    for (const period of periods)
      suggest.edit(0.6 / periods.size, () =>
        replaceNode(program, sum, joined(program, textOf(program, sum), '%', period)),
      );
}

function formsFor(program: Program, type: string): string[] {
  const { text, character, collection } = IDIOMS[program.language];
  if (!program.grammar.typed) return isNumeric(type) || type === 'boolean' ? [] : [...text, ...collection];
  return type === 'String' ? text : type === 'char' ? character : COLLECTION.test(type) ? collection : [];
}

/** A value is normalised where it is given, where it is used, or on both sides of a comparison. */
export function normaliseValues(scope: Scope): void {
  const { program, routine, suggest, context } = scope;
  const reference = referenceFor(context.problem);
  const weightOf = (form: string): number => (isUsedIn(reference, form) ? 0.3 : 0.06);
  const wrapped = (form: string, nodes: Node[]) =>
    together(nodes.map((node) => replaceNode(program, node, filled(program, form, textOf(program, node)))));
  const isFixed = ({ type }: Node): boolean =>
    /literal|^(string|integer|float|true|false|none|list|dictionary)$|operator|^(binary|update)_/.test(type);
  const isRead = (node: Node): boolean =>
    node.field !== 'function' &&
    node.text !== 'self' &&
    !writeAt(program, node) &&
    program.variableAt.get(node)?.binding?.name !== node &&
    node.parent?.type !== 'expression_statement';
  const values = scope.nodes.filter(
    (node) => isExpression(program, node) && !isFixed(node) && isRead(node) && node.type !== 'parenthesized_expression',
  );

  for (const same of groupBy(values, spelling).values()) {
    const first = same[0] as Node;
    const variable = program.variableAt.get(first);
    const parameter = variable?.routine === routine && variable.binding?.parameter ? variable : undefined;
    for (const form of formsFor(program, typeOf(program, first))) {
      const weight = weightOf(form) * (parameter ? 2 : 1);
      for (const node of suggest.eachOf(same))
        suggest.edit(weight / Math.sqrt(same.length * 2), () => wrapped(form, [node]));
      if (same.length > 1) suggest.edit(weight / 2, () => wrapped(form, same));
      if (parameter && same.length > 1)
        suggest.edit(weight, () =>
          insertStatements(
            program,
            routine.body,
            Number(routine.body.statements[0]?.node.children[0]?.type === 'string'),
            terminated(program, `${parameter.name} = ${filled(program, form, parameter.name)}`),
          ),
        );
    }
  }
  for (const {
    children: [left, operator, right],
  } of suggest.eachOf(scope.nodes)) {
    if (!left || !right || !/^[=!]=$/.test(operator?.text ?? '') || !values.includes(left) || !values.includes(right))
      continue;
    for (const form of formsFor(program, typeOf(program, left)))
      suggest.edit(weightOf(form), () => wrapped(form, [left, right]));
  }
  addSorts(scope);
}

/** Just before a collection is returned, or at the end of a method that has added to it. */
function addSorts(scope: Scope): void {
  const { program, routine, suggest, context } = scope;
  const { body } = routine;
  const index = body.statements.length - Number(body.statements.at(-1)?.kind === 'return');
  const locals = scope
    .variablesAt(gapAt(body, index))
    .filter((each) => COLLECTION.test(typeOfVariable(program, each)) || each.binding?.value?.type === 'list');
  const fields = fieldsFor(context.problem, program, routine).filter(
    ({ type, value }) => COLLECTION.test(type) || value?.type === 'list',
  );
  const filledUp = scope.nodes.filter(
    (node) =>
      /^(append|add|push_back)$/.test(program.tokens[node.last + 1]?.text ?? '') && node.parent?.children[0] === node,
  );
  const names = new Set([
    ...locals.map(({ name }) => name),
    ...fields.map(({ name }) => fieldText(program, routine, name)),
    ...filledUp.map((node) => textOf(program, node)),
  ]);
  for (const name of names)
    for (const [rank, sort] of IDIOMS[program.language].sorts.entries())
      suggest.edit(0.3 / (1 + 2 * rank), () => insertStatements(program, body, index, filled(program, sort, name)));
}
