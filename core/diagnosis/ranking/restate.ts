/** Ways to write a changed statement as a person would, with the same meaning. */
import {
  type Body,
  contains,
  contentOf,
  definitionsOf,
  deleteBranch,
  deleteElse,
  deleteStatement,
  type Edit,
  guarded,
  joined,
  type Node,
  negated,
  type Program,
  replaceNode,
  replaceRange,
  replaceStatement,
  type Statement,
  textOf,
  together,
  typeOf,
  withoutBrackets,
} from '../../program/index.js';
import { isChanged, type Revision } from './revision.js';
import { bare, hasCall, negatedIn, operationOf } from './senseless.js';

const OPPOSITES: Record<string, string> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>': '<=',
  '<=': '>',
  '>=': '<',
  in: 'not in',
  'not in': 'in',
};

export function oppositeComparison(program: Program, node: Node): string | null {
  const [left, operator = '', right] = operationOf(program, node) ?? [];
  const opposite = OPPOSITES[operator];
  return left && right && opposite ? `${textOf(program, left)} ${opposite} ${textOf(program, right)}` : null;
}

function oppositeOf(program: Program, bracketed: Node): string {
  const test = withoutBrackets(bracketed);
  const inner = negatedIn(test);
  if (inner) return textOf(program, withoutBrackets(inner));
  return oppositeComparison(program, test) ?? negated(program, textOf(program, test));
}

export const following = (statement: Statement): Statement | undefined =>
  statement.parent.statements[statement.parent.statements.indexOf(statement) + 1];

function withoutConstantTest(revision: Revision, statement: Statement): Edit | null {
  const { after } = revision;
  const { kind, condition, bodies } = statement;
  const value = kind === 'if' && condition && isChanged(revision, condition) ? bare(condition) : '';
  if (/^(0|false)$/i.test(value)) return deleteBranch(after, statement);
  return /^(1|true)$/i.test(value) && bodies[0]
    ? replaceStatement(after, statement, contentOf(after, bodies[0]))
    : null;
}

/** A branch that the change has left with nothing in it. */
function withoutEmptyBranch({ after, swaps }: Revision, statement: Statement): Edit | null {
  const { kind, condition, bodies } = statement;
  const [then, otherwise] = bodies;
  const isEmptied = (body: Body | undefined): boolean =>
    body?.statements.length === 0 && swaps.some(({ at }) => body.first <= at.after && at.after <= body.last);
  if (kind !== 'if' || !condition) return null;
  if (isEmptied(otherwise)) return deleteElse(after, statement);
  if (!isEmptied(then)) return null;
  if (!otherwise) return hasCall(after, condition) ? null : deleteBranch(after, statement);
  return replaceStatement(after, statement, guarded(after, oppositeOf(after, condition), contentOf(after, otherwise)));
}

/** What a lone `return x` or `y = x` gives, and to whom. */
function answerOf(program: Program, statements: Statement[]): { to: string; value: Node } | null {
  const [only, more] = statements;
  if (!only || more) return null;
  const [first, second] = only.node.children;
  if (only.kind === 'return') return second ? { to: 'return', value: second } : null;
  const [target, operator, value] = (only.kind === 'simple' && first && operationOf(program, first)) || [];
  return target && value && operator === '=' ? { to: bare(target), value } : null;
}

/** An `if` that answers true or false is mended in its test, and not by a second test in the place of one answer. */
function answeredByTest({ after, swaps }: Revision, statement: Statement): Edit | null {
  const { kind, condition, bodies } = statement;
  if (kind !== 'if' || !condition || !bodies[0]) return null;
  const then = answerOf(after, bodies[0].statements);
  const next = then?.to === 'return' && following(statement);
  const otherwise = answerOf(after, bodies[1]?.statements ?? (next ? [next] : []));
  if (!then || then.to !== otherwise?.to) return null;

  const truthOf = (node: Node | undefined): string | undefined => node && /^(true|false)$/i.exec(bare(node))?.[0];
  const [kept, changed] = truthOf(then.value) ? [then.value, otherwise.value] : [otherwise.value, then.value];
  const swap = swaps.find(({ gone, come }) => gone.length === 1 && come.some((token) => contains(changed, token)));
  const own = truthOf(swap?.gone[0]);
  if (!own || !truthOf(kept) || own === truthOf(kept) || truthOf(changed)) return null;
  const whenTaken = changed === then.value ? own : bare(kept);
  const clause = /true/i.test(whenTaken) ? textOf(after, changed) : oppositeOf(after, changed);
  const { and, or } = after.grammar.words;
  const test = joined(after, textOf(after, condition), changed === then.value ? and : or, clause);
  return together([replaceRange(after, condition, test), replaceRange(after, changed, own)]);
}

/** A new `x = a + b` just before `return x`, or before the only use of `x`. */
function usedAtOnce({ before, after, come }: Revision, statement: Statement): Edit | null {
  const { node, first, last } = statement;
  const [definition, other] = statement.bodies.length === 0 ? definitionsOf(after, node) : [];
  const variable = definition && after.variableAt.get(definition.name);
  const next = following(statement);
  if (!definition || other || !variable?.routine || !next || next.bodies.length > 0) return null;
  const [use, again] = variable.uses.filter((each) => contains(next, each));
  if (!use || again) return null;

  const isNew = come.filter((token) => first <= token.first && token.first < last).length >= last - first - 1;
  const isReturned = next.kind === 'return' && bare(next.node.children[1] as Node) === variable.name;
  const isNeedless =
    variable.uses.length === 2 &&
    !before.variables.some(({ name }) => name === variable.name) &&
    // A declared type may convert the value.
    after.grammar.typed &&
    typeOf(after, definition.value) === typeOf(after, use);
  if (!(isNew && isReturned) && !isNeedless) return null;
  return together([deleteStatement(after, statement), replaceNode(after, use, textOf(after, definition.value))]);
}

export const RESTATEMENTS = [withoutConstantTest, withoutEmptyBranch, answeredByTest, usedAtOnce];
