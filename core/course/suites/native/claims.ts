/** What an assertion claims, with no word of its framework's. */

import type { Call } from '../../../../sandboxes/sandbox.js';
import type { Comparison } from '../../../problem/index.js';
import { isBoolean, isGiven, isLiteral, isPlain, isProgramsOwn, numberOf, type Scope } from './scope.js';
import { operand, splitAt, topLevel, unbracketed } from './syntax.js';

export interface Claim {
  /** The expression whose value decides it. */
  subject: string;
  expect?: string;
  compare?: Comparison;
  raises?: Call['raises'];
  /** The subject is a C array, of which this many items count. */
  count?: string;
  /** A condition that is true just when the assertion passes. */
  holds?: string;
  /** In C, a type that can hold the subject. */
  type?: string;
  /** It says so little that it is worth a check only in a test that has no other. */
  isWeak?: true;
}

export interface Tolerance {
  absolute?: string;
  relative?: string;
}

export const condition = (text: string): Claim => ({ subject: text, expect: 'true', holds: text });
export const relation = (left: string, sign: string, right: string): Claim =>
  condition(`${operand(left)} ${sign} ${operand(right)}`);

/** The given side and then the computed one, whichever way round they are written. Null if both are computed. */
export function sidesOf(first: string, second: string, scope: Scope): [string, string] | null {
  const rank = (text: string) => (isLiteral(text) ? 3 : /^expect|^want/i.test(text) ? 2 : Number(isGiven(text, scope)));
  if (rank(first) === 0 && rank(second) === 0) return null;
  return rank(second) > rank(first) ? [second, first] : [first, second];
}

export function equality(first: string, second: string, scope: Scope): Claim {
  const whole = relation(first, '==', second);
  const [expect, subject] = sidesOf(first, second, scope) ?? [];
  if (!expect || !subject) return whole;
  if (scope.language === 'cpp' ? !isPlain(expect, scope) : isProgramsOwn(expect, scope))
    return relation(subject, '==', expect);
  return { ...whole, subject: unbracketed(subject), expect, type: 'long long' };
}

export function sameText(first: string, second: string, scope: Scope): Claim {
  const whole = condition(`strcmp(${first}, ${second}) == 0`);
  const [expect, subject] = sidesOf(first, second, scope) ?? [];
  return expect && subject && !isProgramsOwn(expect, scope)
    ? { ...whole, subject, expect, type: 'const char *' }
    : whole;
}

export function nearness(first: string, second: string, tolerance: Tolerance, scope: Scope): Claim {
  const { absolute = '0', relative = '0' } = tolerance;
  const bound = relative === '0' ? absolute : `fmax(${absolute}, ${operand(relative)} * fabs(${first}))`;
  const whole = relation(`fabs(${operand(second)} - ${operand(first)})`, '<=', bound);
  const [expect = first, subject] = sidesOf(first, second, scope) ?? [];
  const limits = { absolute: numberOf(absolute, scope), relative: numberOf(relative, scope) };
  if (!subject || limits.absolute === null || limits.relative === null) return whole;
  return {
    ...whole,
    subject,
    expect,
    type: 'double',
    compare: { caseSensitive: true, spaceSensitive: false, ...limits },
  };
}

/** The two sides of an expression that is one `==` and no more. */
export function equatedIn(text: string): [string, string] | null {
  const [left, right, ...more] = splitAt(text, /==/);
  return left && right && more.length === 0 && !/&&|\|\||\?/.test(topLevel(text)) ? [left, right] : null;
}

export function truth(given: string, isTrue: boolean, scope: Scope): Claim {
  const text = unbracketed(given);
  const isOperation = /[=!<>]=|&&|\|\||\s[<>]\s/.test(topLevel(text));
  if (text.startsWith('!') && !isOperation) return truth(text.slice(1).trim(), !isTrue, scope);
  const sides = isTrue ? equatedIn(text) : null;
  // In C either side may be a pointer, whose value says nothing.
  if (sides && (scope.language === 'cpp' || sides.some(isLiteral))) return equality(...sides, scope);
  const holds = isTrue ? text : `!${operand(text)}`;
  const claim = { expect: String(isTrue), holds };
  if (isOperation || isBoolean(text, scope)) return { ...claim, subject: text };
  if (scope.language === 'cpp') return { ...claim, subject: `bool(${text})` };
  return { ...claim, subject: isTrue ? `${operand(text)} != 0` : text };
}
