/** Ways to write a changed expression as a TA would. Each gives the new text of a node, or null. */
import {
  calledName,
  clausesOf,
  type Node,
  type Program,
  statementAt,
  textOf,
  typeOf,
  withoutBrackets,
} from '../../program/index.js';
import type { Revision } from './revision.js';
import { bare, negatedIn, operationOf } from './senseless.js';

/** For whole numbers, `a < b + 1` is `a <= b`, and so on. */
const SHIFTED: Record<string, string> = { '< +': '<=', '> -': '>=', '<= -': '<', '>= +': '>' };
const OPPOSITE_SIGNS: Record<string, string> = { '+': '-', '-': '+' };

/** Its value says which of two things comes first, and 0 that they are equal. */
export function isThreeWay({ grammar }: Program, bracketed: Node): boolean {
  const node = withoutBrackets(bracketed);
  return (
    grammar.calls.includes(node.type) && /^(strn?(case)?cmp|memcmp|compare(To)?)$/.test(calledName(node)?.text ?? '')
  );
}

function isWhole(program: Program, node: Node): boolean {
  const isSize = program.grammar.calls.includes(node.type) && /^(len|size|length)$/.test(calledName(node)?.text ?? '');
  return isSize || typeOf(program, node) === 'int';
}

/** A change that leaves `i <= n - 1` or `i + 1 <= n` has made `i < n`. */
function withoutShift({ after, come }: Revision, node: Node): string | null {
  const [left, operator, right] = operationOf(after, node) ?? [];
  if (!left || !right) return null;
  for (const side of [right, left]) {
    const [base, sign = '', amount] = operationOf(after, side) ?? [];
    if (!base || amount?.text !== '1' || !/^[-+]$/.test(sign)) continue;
    const plain = SHIFTED[`${operator} ${side === right ? sign : OPPOSITE_SIGNS[sign]}`];
    const isNew = come.includes(amount) || (side === right && come.includes(node.children[1] as Node));
    const sides = side === right ? [left, base] : [base, right];
    if (plain && isNew && sides.every((each) => isWhole(after, each)))
      return sides.map((each) => textOf(after, each)).join(` ${plain} `);
  }
  return null;
}

/** `x <= 10` that has become `x <= 9` had the right number, and the wrong operator. */
function withOwnBorder({ before, after, swaps }: Revision, node: Node): string | null {
  const [left, operator, right] = operationOf(after, node) ?? [];
  const swap = swaps.find(({ come, gone }) => gone.length === 1 && come.length === 1 && come[0] === right);
  const [own, fresh] = [swap?.gone[0]?.text ?? '', right?.text ?? ''];
  if (!left || ![own, fresh].every((text) => /^\d+$/.test(text))) return null;
  const count = (number: string): number => before.tokens.filter(({ text }) => text === number).length;
  // A number that the program uses more is the task's own, and so is 0.
  if (fresh === '0' || (own !== '0' && count(fresh) >= count(own))) return null;
  const plain = SHIFTED[`${operator} ${{ 1: '+', [-1]: '-' }[Number(fresh) - Number(own)]}`];
  return plain ? `${textOf(after, left)} ${plain} ${own}` : null;
}

/** Whether its value is used only as true or false. */
export function standsAsTruth(program: Program, node: Node): boolean {
  const statement = statementAt(program, node);
  const routine = program.routines.find(({ body }) => body.start <= node.start && node.end <= body.end);
  const answer = statement?.kind === 'return' && routine?.returnType === 'bool' ? statement.node.children[1] : null;
  const test = answer ?? (statement?.kind === 'if' || statement?.kind === 'loop' ? statement.condition : null);
  return !!test && clausesOf(program, test).includes(node);
}

/** A new test of a remainder or of `strcmp` says what it is compared with. */
function withZero({ after, come }: Revision, node: Node): string | null {
  const negated = negatedIn(node);
  const value = withoutBrackets(negated ?? node);
  const isNumber = operationOf(after, value)?.[1] === '%' || isThreeWay(after, value);
  const mark = negated ? node.children[0] : value.children[1]?.text === '%' ? value.children[1] : calledName(value);
  if (!isNumber || !come.includes(mark as Node) || !standsAsTruth(after, node)) return null;
  return `${textOf(after, value)} ${negated ? '==' : '!='} 0`;
}

/** Under `if xs == []`, a new `return xs` is `return []`. */
function asKnownValue({ after, come }: Revision, node: Node): string | null {
  const statement = come.includes(node) ? statementAt(after, node) : undefined;
  if (statement?.kind !== 'return' || node.parent !== statement.node) return null;
  const { owner, statements } = statement.parent;
  const isGuarded = owner?.kind === 'if' && owner.bodies[0] === statement.parent && statements.length === 1;
  const [left, operator, right] = (isGuarded && owner.condition && operationOf(after, owner.condition)) || [];
  const isKnown = left?.text === node.text && operator === '==' && right && /^(\d+|\[ \]|""|'')$/.test(bare(right));
  return isKnown ? textOf(after, right) : null;
}

/** Python has two kinds of quotes, and the student may keep to one. */
function inOwnQuotes({ before, come }: Revision, node: Node): string | null {
  const [, quote, text] = (come.includes(node) && !before.grammar.typed && /^(['"])([^'"]*)\1$/.exec(node.text)) || [];
  if (!quote) return null;
  const [own, other] = new Set(before.tokens.flatMap((token) => /^(['"])(?!\1\1)/.exec(token.text)?.[0] ?? []));
  return own && !other && own !== quote ? `${own}${text}${own}` : null;
}

export const PHRASINGS = [withoutShift, withOwnBorder, withZero, asKnownValue, inOwnQuotes];
