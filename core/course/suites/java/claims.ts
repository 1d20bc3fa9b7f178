/** What the assertions of JUnit, AssertJ and Hamcrest say, each as an expression whose value decides it. */

import type { Call } from '../../../../sandboxes/sandbox.js';
import type { Comparison } from '../../../problem/index.js';
import { child, type Node } from '../../../program/index.js';
import { isPlain, isQuery, type Scope, variableNamed } from './steps.js';
import { chainOf, codeOf, type Link, partsOf } from './syntax.js';

export interface Claim {
  text: string;
  expect?: string;
  compare?: Comparison;
  raises?: Call['raises'];
  /** The part of `text` that runs the program, if that is not all of it. */
  subject?: string;
}

/** These change only what a failure says. */
const DESCRIPTIONS = /^(as|describedAs|withFailMessage|overridingErrorMessage)$/;
const CONSTANTS: Record<string, string> = { isTrue: 'true', isFalse: 'false', isNull: 'null', isZero: '0', isOne: '1' };

const operand = (code: string) => (/^[\w.]+(\(.*\))?$|^new /s.test(code) && !/[?=]/.test(code) ? code : `(${code})`);
const holds = (text: string, subject: string, expect = true): Claim => ({ text, subject, expect: String(expect) });

function isObject(code: string, scope: Scope): boolean {
  const type = variableNamed(scope, code)?.type;
  if (type) return /^[A-Z][^[]*$/.test(type);
  return /^(new [\w.<>, ]+\((?:[^()]|\([^()]*\))*\)$|(List|Set|Map|Optional)\.of\(|(Arrays\.)?asList\()/.test(code);
}

/** A class of the program's is compared by its own `equals`, which the framework calls on `first`. */
function equality(first: string, second: string, scope: Scope, actual: string, expect = true): Claim | null {
  const expected = actual === first ? second : first;
  // Beginners' tests often give the two the wrong way round.
  if (expect && isPlain(expected, scope)) return { text: actual, expect: expected };
  if (expect && isPlain(actual, scope)) return { text: expected, expect: actual };
  const areObjects = [first, second].some((each) => isObject(each, scope) && !isPlain(each, scope));
  return areObjects ? holds(`${operand(first)}.equals(${second})`, actual, expect) : null;
}

/** `new Vector(3, 4).getX()`, which a test writes for the number that it was given. */
function isStored(code: string, scope: Scope): boolean {
  const made = variableNamed(scope, code.replace(/\..*/s, ''))?.value ?? '';
  const args = /^new \w+\(([^()]*)\)$/.exec(made)?.[1];
  return args !== undefined && isPlain(args, scope) && isQuery(code);
}

function nearness(actual: string, expected: string, tolerance: string, scope: Scope): Claim | null {
  const absolute = Number((variableNamed(scope, tolerance)?.value ?? tolerance).replace(/[dDfF]$|_/g, ''));
  const computed = [actual, expected].filter((side) => !isStored(side, scope));
  const claim =
    equality(expected, actual, scope, actual) ?? (computed.length === 1 ? { text: computed[0] ?? '' } : null);
  if (!claim || !Number.isFinite(absolute)) return null;
  return { ...claim, compare: { caseSensitive: true, spaceSensitive: false, absolute, relative: null } };
}

function fluentClaim(actual: string, { name, args }: Link, scope: Scope): Claim | null {
  const [first = '', second] = args.map(codeOf);
  const items = args.map(codeOf).join(', ');
  const tolerance = /^(?:\w+\.)?(?:within|offset|withPrecision)\((.*)\)$/.exec(second ?? '')?.[1];
  if (name in CONSTANTS) return { text: actual, expect: CONSTANTS[name] as string };
  if (/^(isEqualTo|isCloseTo)$/.test(name) && second)
    return tolerance ? nearness(actual, first, tolerance, scope) : null;
  if (name === 'isEqualTo' || name === 'isNotEqualTo')
    return equality(actual, first, scope, actual, name === 'isEqualTo');
  if (name === 'isNotNull') return holds(`${operand(actual)} != null`, actual);
  if (name === 'isPresent' || name === 'isNotPresent')
    return holds(`${operand(actual)}.isPresent()`, actual, name === 'isPresent');
  if (name === 'isEmpty') return { text: actual };
  if (!isPlain(items, scope)) return null;
  if (name === 'hasSize') return { text: `sizeOf(${actual})`, subject: actual, expect: first };
  if (name === 'hasValue') return { text: actual, expect: `java.util.Optional.of(${first})` };
  if (name === 'hasToString') return { text: `${operand(actual)}.toString()`, expect: first };
  // Whether the value is a list or an array is not known, so neither is how to write the expected one.
  if (/^containsExactly(ElementsOf)?$/.test(name)) return { text: actual };
  if (name.startsWith('containsExactlyInAnyOrder')) return { text: `inAnyOrder(${actual})`, subject: actual };
  return name === 'containsOnly' ? { text: `asSet(${actual})`, subject: actual } : null;
}

/** The one thing that a lambda or a method reference does. */
export function actionOf(action: Node | undefined): string | null {
  if (action?.type === 'method_reference') {
    const [owner, name] = [codeOf(action.children[0]), codeOf(action.children.at(-1))];
    return name === 'new' ? `new ${owner}()` : `${owner}.${name}()`.replace(/^this\./, '');
  }
  const body = action?.type === 'lambda_expression' ? child(action, 'body') : null;
  if (body?.type !== 'block') return body && codeOf(body);
  const [only, ...more] = partsOf(body);
  if (only?.type === 'local_variable_declaration' && more.length === 0)
    return codeOf(child(only.children.at(-2), 'value'));
  return only?.type === 'expression_statement' && more.length === 0 ? codeOf(only.children[0]) : null;
}

export const classOf = (literal: Node | undefined): string | undefined => /^(.*)\.class$/.exec(codeOf(literal))?.[1];

function thrownClaim(chain: readonly Link[]): Claim | null {
  const [first, ...links] = chain as [Link, ...Link[]];
  const argument = (name: RegExp) => chain.find((link) => name.test(link.name))?.args[0];
  const shorthand = /^assertThat(\w+Exception)$/.exec(first.name)?.[1];
  const type = shorthand ?? classOf(argument(/^(assertThrows|assertThatExceptionOfType|isInstanceOf)$/));
  const isJUnit = first.name === 'assertThrows';
  const action = isJUnit ? first.args.find((arg) => actionOf(arg)) : argument(/^(isThrownBy|assertThatThrownBy)$/);
  const text = actionOf(action);
  const isKnown = ({ name, args }: Link) => /^(isThrownBy|isInstanceOf|withMessage|hasMessage)$/.test(name) && !args[1];
  if (!type || !text || !links.every(isKnown)) return null;
  const message = argument(/^(withMessage|hasMessage)$/);
  return { text, raises: { type, ...(message && { message: true }) }, ...(message && { expect: codeOf(message) }) };
}

function matcherClaim(actual: string, matcher: Node | undefined, scope: Scope): Claim | null {
  const [link, ...more] = chainOf(matcher);
  const [first, second] = link?.args ?? [];
  if (!link || more.length > 0) return null;
  if (link.name === 'nullValue') return { text: actual, expect: 'null' };
  if (link.name === 'closeTo') return nearness(actual, codeOf(first), codeOf(second), scope);
  const isMatcher = link.name === 'is' && first?.type === 'method_invocation' && !child(first, 'object');
  if (isMatcher) return matcherClaim(actual, first, scope);
  return /^(is|equalTo)$/.test(link.name) ? equality(actual, codeOf(first), scope, actual) : null;
}

/** JUnit 4 takes a message first, and JUnit 5 last. */
function withoutMessage({ name, args }: Link, isJupiter: boolean, scope: Scope): string[] {
  const codes = args.map(codeOf);
  const least = /Equals$|Same$/.test(name) ? 2 : 1;
  const message = (isJupiter ? codes.at(-1) : codes[0]) ?? '';
  const isText = /"|->/.test(message) || variableNamed(scope, message)?.type === 'String';
  if (codes.length === least || (codes.length === 3 && !isText)) return codes;
  return isJupiter ? codes.slice(0, -1) : codes.slice(1);
}

function plainClaim(link: Link, isJupiter: boolean, scope: Scope): Claim | null {
  const [first = '', second = '', tolerance] = withoutMessage(link, isJupiter, scope);
  const kind = link.name.slice('assert'.length);
  if (/^(True|False|Null)$/.test(kind)) return { text: first, expect: kind.toLowerCase() };
  if (kind === 'NotNull') return holds(`${operand(first)} != null`, first);
  if (/^(Not)?Same$/.test(kind)) return holds(`${operand(second)} == ${operand(first)}`, second, kind === 'Same');
  if (tolerance) return /^(Array)?Equals$/.test(kind) ? nearness(second, first, tolerance, scope) : null;
  if (/^(Not)?Equals$/.test(kind)) return equality(first, second, scope, second, kind === 'Equals');
  return /^(Array|Iterable)Equals$/.test(kind) && isPlain(first, scope) ? { text: second, expect: first } : null;
}

/** Null if the expression is no assertion, or one that only its own library can judge. */
export function claimsOf(expression: Node | undefined, isJupiter: boolean, scope: Scope): Claim[] | null {
  const chain = chainOf(expression).filter(({ name }) => !DESCRIPTIONS.test(name));
  const [first, ...links] = chain;
  if (!first?.name.startsWith('assert') || scope.members.has(first.name)) return null;
  const actual = codeOf(first.args.at(links.length > 0 ? 0 : -2));
  const claims = /^assert(Throws|ThatThrownBy|That\w*Exception\w*)$/.test(first.name)
    ? [thrownClaim(chain)]
    : first.name !== 'assertThat'
      ? [links.length === 0 ? plainClaim(first, isJupiter, scope) : null]
      : links.length === 0
        ? [matcherClaim(actual, first.args.at(-1), scope)]
        : links.map((link) => fluentClaim(actual, link, scope));
  if (!claims.every((claim) => claim !== null)) return null;
  // The whole value says all that its size or presence does.
  const whole = claims.find(({ text }) => text === actual);
  return whole ? [whole] : claims;
}
