import {
  argumentsOf,
  contains,
  descendants,
  distance,
  interchangeable,
  isExpression,
  joined,
  type Node,
  type Program,
  replaceNode,
  replaceStatement,
  textOf,
  typeOf,
  typeOfVariable,
  wordsOf,
  workOf,
} from '../../../program/index.js';
import { fill, match } from '../template.js';
import type { Scope } from './scope.js';

/** Off by one, a part too many, parts in the wrong order, or another expression altogether. */
export function mutateExpressions(scope: Scope): void {
  const { program, routine } = scope;
  for (const node of scope.suggest.eachOf(descendants(routine.node))) {
    if (!contains(workOf(routine), node) || node.type === 'parenthesized_expression' || isTarget(program, node))
      continue;
    if (program.grammar.assignments.includes(node.type)) rewrite(scope, node);
    if (!isExpression(program, node)) continue;
    rewrite(scope, node);
    if (node.parent?.type === 'expression_statement' || node.field === 'update' || node.field === 'function') {
      reorder(scope, node);
      continue;
    }
    offByOne(scope.under('off-by-one'), node);
    if (typeOf(program, node) !== 'stream') simplify(scope, node);
    reorder(scope, node);
    substitute(scope, node);
  }
  rewriteStatements(scope);
}

/** What is assigned to or declared is a place, not a value. */
function isTarget({ grammar, variableAt }: Program, node: Node): boolean {
  const { parent } = node;
  if (!parent || variableAt.get(node)?.binding?.name === node) return true;
  if (parent.type === 'update_expression' || parent.type === 'pattern_list' || parent.children[0]?.text === '&')
    return true;
  return node.field === 'left' && (grammar.assignments.includes(parent.type) || parent.type.startsWith('for'));
}

function rewrite({ program, suggest }: Scope, node: Node): void {
  for (const { from, to, statement } of program.grammar.rewrites) {
    const filling = statement ? null : match(program, from, node);
    // A pattern that is one hole fits nearly everywhere, and so says little.
    const weight = from.includes(' ') ? 0.3 : 0.08;
    for (const template of filling ? to : []) {
      suggest.edit(weight, () => replaceNode(program, node, fill(program, template, filling ?? new Map())));
    }
  }
}

function rewriteStatements({ program, routine, suggest }: Scope): void {
  for (const target of program.statements.filter((statement) => contains(routine.body, statement))) {
    for (const { from, to, statement } of program.grammar.rewrites) {
      const filling = statement ? match(program, from, target) : null;
      for (const template of filling ? to : []) {
        suggest.edit(0.25, () => replaceStatement(program, target, fill(program, template, filling ?? new Map())));
      }
    }
  }
}

function offByOne(scope: Scope, node: Node): void {
  const { program, suggest } = scope;
  const type = typeOf(program, node);
  if (program.grammar.numbers.includes(node.type) || (type !== 'int' && (program.grammar.typed || type !== ''))) return;
  const inSum = ['+', '-'].includes(node.parent?.children[1]?.text ?? '');
  const receiver = ['.', '[', '('].includes(program.tokens[node.last]?.text ?? '');
  const shifted = ['+', '-'].includes(node.children[1]?.text ?? '') && /^\d+$/.test(node.children[2]?.text ?? '');
  if (inSum || receiver || shifted) return;
  const weight = type === 'int' ? 0.25 : 0.1;
  const counters = scope
    .variablesAt(node.start)
    .flatMap((each) => (typeOfVariable(program, each) === 'int' ? each.name : []));
  for (const operator of ['+', '-']) {
    const by = (amount: string) => () =>
      replaceNode(program, node, joined(program, textOf(program, node), operator, amount));
    suggest.edit(weight, by('1'));
    suggest.edit(weight / 8, by('2'));
    for (const name of operator === '-' ? counters : []) {
      const mirrored = (): string => joined(program, name, '-', textOf(program, node));
      suggest.edit(weight / (4 + 3 * counters.length), () => replaceNode(program, node, mirrored()));
    }
    for (const name of counters) suggest.edit(weight / (4 + 3 * counters.length), by(name));
  }
}

/** Keeps one operand, argument or receiver and drops the rest. */
function simplify({ program, suggest }: Scope, node: Node): void {
  const type = typeOf(program, node);
  const receiver = node.children[0]?.type === 'attribute' ? node.children[0].children.slice(0, 1) : [];
  for (const part of [...node.children, ...argumentsOf(node), ...receiver]) {
    if (
      part.field === 'function' ||
      !isExpression(program, part) ||
      !interchangeable(program, type, typeOf(program, part))
    )
      continue;
    const weight = program.grammar.binaries.includes(node.type) || node.children.length === 2 ? 0.3 : 0.1;
    suggest.edit(weight, () => replaceNode(program, node, textOf(program, part)));
  }
}

const squeezedSources = new WeakMap<Program, string>();

function squeezed(program: Program): string {
  const text = squeezedSources.get(program) ?? program.source.replace(/\s/g, '');
  squeezedSources.set(program, text);
  return text;
}

function reorder({ program, suggest }: Scope, node: Node): void {
  const [left, operator, right] = node.children;
  const ordered = left && right && ['-', '/', '%', '//', '+', '&&', 'and', 'in'].includes(operator?.text ?? '');
  const parts = ordered ? [left, right] : argumentsOf(node);
  const text = (start: number, end: number): string => textOf(program, { start, end });
  parts.slice(1).forEach((second, i) => {
    const first = parts[i] as Node;
    const [before, between, after] = [
      text(node.start, first.start),
      text(first.end, second.start),
      text(second.end, node.end),
    ];
    const swapped = before + textOf(program, second) + between + textOf(program, first) + after;
    if (interchangeable(program, typeOf(program, first), typeOf(program, second))) {
      // The odd one out, in a program that has it the other way round elsewhere.
      const isMirror = /^[-/%]/.test(operator?.text ?? '') && squeezed(program).includes(swapped.replace(/\s/g, ''));
      suggest.edit(isMirror ? 0.8 : 0.08, () => replaceNode(program, node, swapped));
    }
    if (ordered) return;
    suggest.edit(0.04, () => replaceNode(program, node, before + textOf(program, first) + after));
    if (!program.grammar.typed)
      suggest.edit(0.04, () => replaceNode(program, node, before + textOf(program, second) + after));
  });
}

function substitute(scope: Scope, node: Node): void {
  const { program, suggest } = scope;
  const type = typeOf(program, node);
  const isFormat = program.grammar.strings.includes(node.type) && program.grammar.looseNumbers && program.grammar.typed;
  if (type === 'boolean' || type === 'stream' || isFormat) return;
  const own = wordsOf(program, node);
  for (const { text, type: theirType, weight, proposer } of scope.ingredientsAt('expression', node.start, 60)) {
    if (!interchangeable(program, type, theirType) || (program.grammar.typed && (type === '') !== (theirType === '')))
      continue;
    const cost = distance(own, scope.wordsOf(text));
    suggest.edit((0.35 * weight) / (1 + cost), () => replaceNode(program, node, text), proposer);
    const offset =
      type === 'int' && /^\d+$/.test(text) && Number(text) > 2 && !program.grammar.numbers.includes(node.type);
    for (const operator of offset ? ['+', '-'] : []) {
      suggest.edit(
        0.04 * weight,
        () => replaceNode(program, node, joined(program, textOf(program, node), operator, text)),
        proposer,
      );
    }
  }
  if (program.variableAt.has(node)) return;
  const variables = scope
    .variablesAt(node.start)
    .filter((each) => interchangeable(program, type, typeOfVariable(program, each)));
  for (const { name } of variables) suggest.edit(0.2 / (variables.length + 1), () => replaceNode(program, node, name));
}
