/** The assertions of Catch2, doctest and GoogleTest, which differ in little but their names. */

import { type Claim, condition, equality, equatedIn, nearness, relation, sameText, truth } from './claims.js';
import type { Scope } from './scope.js';
import { callOf, listOf, operand, unbracketed } from './syntax.js';

const SIGNS: Record<string, string> = { NE: '!=', LT: '<', LE: '<=', GT: '>', GE: '>=' };
/** What Approx allows unless told otherwise: a hundred times a float's epsilon. */
const APPROX_EPSILON = '1.19e-5';
/** About the four units in the last place that GoogleTest allows. */
const LAST_PLACES: Record<string, string> = { FLOAT: '5e-7', DOUBLE: '1e-15' };
const ANY_EXCEPTION = 'std::exception';

const unqualified = (text: string) => text.replace(/^(?:::)?(?:(?:Catch|Matchers|Detail|doctest|testing)::)+/, '');

function approximately(subject: string, other: string, scope: Scope): Claim | null {
  const call = callOf(unqualified(other));
  if (call?.name !== 'Approx') return null;
  const setting = (name: string) => new RegExp(`\\.${name}\\(([^()]*)\\)`).exec(call.rest)?.[1];
  const tolerance = { absolute: setting('margin') ?? '0', relative: setting('epsilon') ?? APPROX_EPSILON };
  return nearness(call.inside, subject, tolerance, scope);
}

function equal(first: string, second: string, scope: Scope): Claim {
  return approximately(first, second, scope) ?? approximately(second, first, scope) ?? equality(first, second, scope);
}

function matching(subject: string, matcher: string, scope: Scope): Claim | null {
  const call = callOf(unqualified(matcher));
  if (!call || call.rest) return null;
  const [value = '', more] = listOf(call.inside);
  const { name, inside } = call;
  if (name === 'WithinAbs' || name === 'DoubleNear') return nearness(value, subject, { absolute: more ?? '0' }, scope);
  if (name === 'WithinRel') return nearness(value, subject, { relative: more ?? '2.2e-14' }, scope);
  if (name === 'ElementsAre') return { subject };
  if (name === 'IsEmpty') return condition(`${operand(subject)}.empty()`);
  // A matcher of the tests' own is an ordinary class, once it has lost its base.
  if (new RegExp(`(class|struct|Matcher\\w*)\\s+${name}\\b`).test(scope.declarations)) {
    return condition(`${name}(${inside}).match(${subject})`);
  }
  if (more !== undefined) return null;
  if (/^(Equals|Eq|StrEq|ElementsAreArray|ContainerEq)$/.test(name)) return equality(value, subject, scope);
  if (/^(Contains(Substring)?|HasSubstr)$/.test(name) && value.startsWith('"')) {
    return condition(`std::string(${subject}).find(${value}) != std::string::npos`);
  }
  return name === 'StartsWith' ? condition(`std::string(${subject}).rfind(${value}, 0) == 0`) : null;
}

function throwing(name: string, inside: string, args: string[]): Claim | null {
  const subject = args.slice(0, -1).join(', ');
  if (inside.startsWith('{')) return null;
  if (name === 'THROWS_AS' || name === 'THROW') {
    return { subject, raises: { type: (args.at(-1) ?? '').replace(/\bconst\b|&/g, '').trim() } };
  }
  if (name === 'THROWS' || name === 'ANY_THROW') return { subject: inside, raises: { type: ANY_EXCEPTION } };
  if (name === 'THROWS_WITH' && args.at(-1)?.startsWith('"'))
    return { subject, raises: { type: ANY_EXCEPTION, message: true } };
  return /^NO_?THROW$/.test(name) ? { subject: inside, raises: { type: ANY_EXCEPTION }, isWeak: true } : null;
}

/** Null for an assertion that cannot be put as a claim. */
export function cppClaim(macro: string, inside: string, scope: Scope): Claim | null {
  const name = macro.replace(/^(CATCH_|DOCTEST_)?(REQUIRE|CHECK|EXPECT|ASSERT)_?(UNARY_?)?/, '');
  const args = listOf(inside);
  const [first = '', second = '', third = ''] = args;
  if (name.includes('THROW')) return throwing(name, inside, args);
  if (name === '' || name === 'TRUE' || name === 'MESSAGE') {
    const text = unbracketed(name === 'MESSAGE' ? first : inside);
    const sides = equatedIn(text);
    return sides ? equal(...sides, scope) : truth(text, true, scope);
  }
  if (name.startsWith('FALSE')) return truth(name === 'FALSE' ? inside : first, false, scope);
  if (name === 'EQ') return equal(first, second, scope);
  if (name === 'STREQ') return sameText(first, second, scope);
  if (name === 'NEAR') return nearness(first, second, { absolute: third }, scope);
  if (name === 'THAT') return matching(first, args.slice(1).join(', '), scope);
  const relative = LAST_PLACES[name.replace(/_EQ$/, '')];
  if (relative) return nearness(first, second, { relative }, scope);
  const sign = SIGNS[name];
  return sign ? relation(first, sign, second) : null;
}
