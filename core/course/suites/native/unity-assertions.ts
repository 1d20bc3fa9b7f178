import { type Claim, condition, equality, nearness, relation, sameText, truth } from './claims.js';
import { isProgramsOwn, type Scope } from './scope.js';
import { operand } from './syntax.js';

/** UNITY_FLOAT_PRECISION and UNITY_DOUBLE_PRECISION, unless a course sets them. */
const PRECISION: Record<string, string> = { FLOAT: '1e-5', DOUBLE: '1e-12' };
/** The threshold is the first argument. */
const ORDERS = { GREATER_THAN: '>', GREATER_OR_EQUAL: '>=', LESS_THAN: '<', LESS_OR_EQUAL: '<=', NOT_EQUAL: '!=' };
/** The declaration of an array of whole numbers, whose items say more than its bytes. */
const NUMBERS = /^\[\w*\] ?= ?\{[-\d\s,]+\}$/;

function arrayClaim(
  type: string,
  [expect = '', subject = '', third = '', fourth = '']: string[],
  scope: Scope,
): Claim | null {
  if (type === 'PTR') return null;
  if (type === 'MEMORY' && third.startsWith('sizeof') && NUMBERS.test(scope.variables.get(expect)?.rest ?? ''))
    return { subject, expect, count: fourth };
  if (type === 'MEMORY') return condition(`memcmp(${expect}, ${subject}, ${operand(third)} * ${operand(fourth)}) == 0`);
  if (type !== 'STRING' && isProgramsOwn(expect, scope)) {
    return condition(`memcmp(${expect}, ${subject}, sizeof(${expect}[0]) * ${operand(third)}) == 0`);
  }
  const relative = Number(PRECISION[type] ?? 0);
  const compare = relative > 0 && { caseSensitive: true, spaceSensitive: false, absolute: 0, relative };
  return { subject, expect, count: third, ...(compare && { compare }) };
}

function equalClaim(type: string, [first = '', second = '', third = '']: string[], scope: Scope): Claim {
  const relative = PRECISION[type];
  if (relative) return nearness(first, second, { relative }, scope);
  if (type === 'STRING') return sameText(first, second, scope);
  if (type === 'STRING_LEN') return condition(`strncmp(${first}, ${second}, ${third}) == 0`);
  if (type === 'MEMORY') return condition(`memcmp(${first}, ${second}, ${third}) == 0`);
  return type === 'PTR' || first.startsWith('&') ? relation(second, '==', first) : equality(first, second, scope);
}

/** Null for an assertion that cannot be put as a claim. */
export function unityClaim(macro: string, args: string[], scope: Scope): Claim | null {
  const name = macro.replace(/^TEST_ASSERT_?|_?MESSAGE$/g, '');
  const [first = '', second = '', third = ''] = args;
  if (name === '' || name === 'TRUE') return truth(first, true, scope);
  if (name === 'FALSE' || name === 'UNLESS') return truth(first, false, scope);
  if (name === 'NULL') return { ...relation(first, '==', 'NULL'), subject: first, expect: 'NULL' };
  if (name === 'NOT_NULL') return relation(first, '!=', 'NULL');
  const [, type, array] = /^EQUAL_?(\w*?)(_ARRAY)?$/.exec(name) ?? [];
  if (type !== undefined) return array ? arrayClaim(type, args, scope) : equalClaim(type, args, scope);
  if (/^[^_]+_WITHIN$/.test(name)) return nearness(second, third, { absolute: first }, scope);
  const sign = Object.entries(ORDERS).find(([order]) => name.startsWith(order))?.[1];
  return sign ? relation(second, sign, first) : null;
}
