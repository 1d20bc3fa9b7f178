import type { ProposerName } from '../../../common/index.js';
import {
  child,
  clausesOf,
  contains,
  descendants,
  distance,
  editOf,
  isNumeric,
  joined,
  lex,
  type Node,
  negated,
  piece,
  replaceNode,
  textOf,
  typeOf,
  typeOfVariable,
  wordsOf,
} from '../../../program/index.js';
import { instances } from '../template.js';
import type { Scope } from './scope.js';

export interface Condition {
  text: string;
  weight: number;
  proposer?: ProposerName;
}

const OPPOSITES: Record<string, string> = { '<': '>=', '>': '<=', '<=': '>', '>=': '<', '==': '!=', '!=': '==' };

/** Tests that could be made at a position: those seen in this or correct programs, then plain comparisons. */
export function conditionsAt(scope: Scope, position: number): Condition[] {
  return scope.shared('conditions', position, () => listConditions(scope, position));
}

function listConditions(scope: Scope, position: number): Condition[] {
  const { program } = scope;
  const variables = scope.variablesAt(position).filter(({ type }) => !type.startsWith('const'));
  const seen: Condition[] = scope.ingredientsAt('condition', position, 40);
  const opposite = seen
    .slice(0, 16)
    .map((each) => ({ ...each, text: oppositeOf(scope, each.text), weight: each.weight * 0.5 }));
  const stock = program.grammar.conditions.flatMap((template) => {
    const texts = instances(program, template, variables);
    return texts.map((text) => ({ text, weight: 0.4 / texts.length }));
  });
  const flags = variables
    .filter((variable) => /^bool/.test(typeOfVariable(program, variable)))
    .flatMap(({ name }) => [name, negated(program, name)].map((text) => ({ text, weight: 0.5 })));
  return [...seen, ...opposite, ...stock, ...flags, ...comparisons(scope, position)];
}

function oppositeOf({ program }: Scope, text: string): string {
  const operators = lex(program.grammar, text).filter(
    (token) => token in OPPOSITES || /^(&&|\|\||and|or)$/.test(token),
  );
  const [only = ''] = operators;
  return operators.length === 1 && only in OPPOSITES
    ? text.replace(only, OPPOSITES[only] as string)
    : negated(program, text);
}

function comparisons(scope: Scope, position: number): Condition[] {
  const { program } = scope;
  const numeric = (type: string): boolean => isNumeric(type) || !program.grammar.typed;
  const names = scope
    .variablesAt(position)
    .filter((variable) => numeric(typeOfVariable(program, variable)) && !variable.type.startsWith('const'))
    .map(({ name }) => name)
    .slice(0, 8);
  const literals = scope.ingredientsAt('expression', position, 60).filter(({ text }) => /^\d+$/.test(text));
  const values = [...new Set(['0', '1', ...literals.slice(0, 3).map(({ text }) => text)])];
  const texts = names.flatMap((name, i) =>
    [...names.slice(i + 1), ...values].flatMap((other) =>
      Object.keys(OPPOSITES).map((operator) => `${name} ${operator} ${other}`),
    ),
  );
  return texts.map((text) => ({ text, weight: Math.min(0.15, 6 / texts.length) }));
}

/** A test that is backwards, too strict, too loose, or the wrong test. */
export function mutateConditions(scope: Scope): void {
  const { program, routine } = scope;
  for (const { condition, kind, node } of scope.suggest.eachOf(program.statements)) {
    const returned = kind === 'return' && node.children[1] && typeOf(program, node.children[1]) === 'boolean';
    const test = returned ? node.children[1] : condition;
    if (!test || !contains(routine.body, test)) continue;
    const others = conditionsAt(scope, test.start);
    clausesOf(program, test).forEach((clause, i) => {
      mutateClause(scope, clause, others, i === 0 && clause.children.length > 0 ? 1 : 0.4);
    });
  }
}

/** The tests inside expressions: a comprehension's filter, a conditional value, and a lambda that answers yes or no. */
export function mutateInnerConditions(scope: Scope): void {
  const { program, routine, suggest } = scope;
  for (const node of suggest.eachOf(descendants(routine.node))) {
    const answer = node.type.startsWith('lambda') ? child(node, 'body') : null;
    const isLambda = answer !== null && typeOf(program, answer) === 'boolean';
    const inner = node.type === 'if_clause' || isLambda ? node.children.at(-1) : undefined;
    const choice = /^(conditional|ternary)_expression$/.test(node.type)
      ? (child(node, 'condition') ?? node.children[2])
      : undefined;
    const test = inner ?? choice;
    const others = test || node.type === 'for_in_clause' ? conditionsAt(scope, node.end - 1) : [];
    if (test) for (const clause of clausesOf(program, test)) mutateClause(scope, clause, others, 0.5);
    if (node.type !== 'for_in_clause' || node.parent?.children.some(({ type }) => type === 'if_clause')) continue;
    for (const { text, weight } of others)
      suggest.edit(0.1 * weight, () => editOf(program, [piece(node.end, node.end, ` if ${text}`)]));
  }
}

function mutateClause(scope: Scope, clause: Node, others: Condition[], share: number): void {
  const { program, suggest } = scope;
  const { and, or } = program.grammar.words;
  const own = textOf(program, clause);
  const words = wordsOf(program, clause);
  suggest.edit(0.25 * share, () => replaceNode(program, clause, negated(program, own)));
  for (const { text, weight, proposer } of others) {
    const tokens = scope.wordsOf(text);
    const offer = (likelihood: number, make: () => string): void =>
      suggest.edit(weight * likelihood, () => replaceNode(program, clause, make()), proposer);
    offer(0.6 / (2 + distance(words, tokens)), () => text);
    if (words.length === 1 && /^(true|false)$/i.test(own)) continue;
    const likelihood = (0.8 * share) / (4 + tokens.length);
    offer(likelihood, () => joined(program, own, or, text));
    // A bounds check has to come before what it guards.
    const guards = /len|size/.test(text) && !/&&|\band\b/.test(text);
    offer(likelihood, () => (guards ? joined(program, text, and, own) : joined(program, own, and, text)));
    if (guards) offer(likelihood / 2, () => joined(program, text, or, own));
  }
}
