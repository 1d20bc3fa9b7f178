/** What an assertion says, in one form for unittest's methods and for `assert`. */

import { child, descendants, type Node } from '../../../program/index.js';
import {
  bare,
  contentOf,
  expressionOf,
  type Invocation,
  invocationOf,
  namesIn,
  operand,
  partsOf,
  textOf,
} from './syntax.js';

export interface Tolerance {
  absolute: number;
  relative: number;
}

export type Claim =
  | { kind: 'equal'; sides: [string, string]; tolerance?: Tolerance; inAnyOrder?: true }
  | { kind: 'truth'; text: string; holds: boolean };

/** pytest's, for `approx`. */
const APPROXIMATELY: Tolerance = { absolute: 1e-12, relative: 1e-6 };
/** unittest's, for `assertAlmostEqual`. */
const PLACES = 7;
const SINGLETON = /^(True|False|None)$/;
const EQUAL = /^assert(MultiLine|Sequence|List|Tuple|Set|Dict)?Equals?$/;
const ASSERTING = /(^|\.)assert\w*$|^(self|pytest)\.(fail|skip|skipTest|xfail)$|^(pytest\.)?(raises|warns)$/;
const OPERATORS: Record<string, string> = {
  assertNotEqual: '!=',
  assertIs: 'is',
  assertIsNot: 'is not',
  assertIn: 'in',
  assertNotIn: 'not in',
  assertLess: '<',
  assertLessEqual: '<=',
  assertGreater: '>',
  assertGreaterEqual: '>=',
};

const equal = (a: string, b: string): Claim => ({ kind: 'equal', sides: [a, b] });
const truth = (text: string, holds = true): Claim => ({ kind: 'truth', text, holds });

function near(a: string, b: string, tolerance: Tolerance): Claim[] | null {
  return Number.isFinite(tolerance.absolute + tolerance.relative)
    ? [{ kind: 'equal', sides: [a, b], tolerance }]
    : null;
}

function equality(a: Node, b: Node): Claim[] | null {
  const approximate = [a, b].find((side) => /^(pytest\.)?approx$/.test(invocationOf(side).callee));
  if (!approximate) return [equal(textOf(a), textOf(b))];
  const { args, keywords } = invocationOf(approximate);
  const [value = '', rel = keywords.rel, abs = keywords.abs] = args;
  const relative = rel ? Number(rel) : abs ? 0 : APPROXIMATELY.relative;
  return near(textOf(approximate === a ? b : a), value, { relative, absolute: Number(abs ?? APPROXIMATELY.absolute) });
}

function claimsOfCondition(given: Node, holds: boolean): Claim[] | null {
  const node = bare(given);
  if (node.type === 'not_operator') return claimsOfCondition(child(node, 'argument') as Node, !holds);
  const [left, operator, right, more] = node.children;
  if (!left || !right || more || !holds) return [truth(textOf(node), holds)];
  if (operator?.text === 'and') {
    const [first, second] = [claimsOfCondition(left, true), claimsOfCondition(right, true)];
    return first && second && [...first, ...second];
  }
  const isEquality = operator?.text === '==' || (operator?.text === 'is' && SINGLETON.test(right.text));
  return isEquality ? equality(bare(left), bare(right)) : [truth(textOf(node))];
}

function claimsOfMethod(method: string, { args, keywords }: Invocation): Claim[] | null {
  const [a = keywords.first ?? keywords.expr, b = keywords.second, places = keywords.places] = args;
  if (a === undefined || args.some((each) => each.startsWith('*'))) return null;
  if (method === 'assertTrue' || method === 'assertFalse')
    return claimsOfCondition(expressionOf(a), method === 'assertTrue');
  if (method === 'assertIsNone') return [equal(a, 'None')];
  if (method === 'assertIsNotNone') return [truth(`${operand(a)} is not None`)];
  if (b === undefined) return null;
  if (EQUAL.test(method) || (method === 'assertIs' && [a, b].some((side) => SINGLETON.test(side))))
    return [equal(a, b)];
  if (method === 'assertCountEqual') return [{ kind: 'equal', sides: [a, b], inAnyOrder: true }];
  if (/^assertAlmostEquals?$/.test(method))
    return near(a, b, { absolute: Number(keywords.delta ?? `0.5e-${places ?? PLACES}`), relative: 0 });
  if (/^assert(Not)?IsInstance$/.test(method)) return [truth(`isinstance(${a}, ${b})`, !method.includes('Not'))];
  if (/^assert(Not)?Regex$/.test(method)) return [truth(`re.search(${b}, ${a})`, !method.includes('Not'))];
  return OPERATORS[method] ? [truth(`${operand(a)} ${OPERATORS[method]} ${operand(b)}`)] : null;
}

/** Whether it holds an assertion of any kind, not counting those of the functions that it calls. */
export const assertsItself = (node: Node): boolean =>
  descendants(node).some(
    (each) =>
      each.type === 'assert_statement' ||
      (each.type === 'call' && ASSERTING.test(textOf(child(each, 'function')))) ||
      (each.type === 'raise_statement' && namesIn(each).includes('AssertionError')),
  );

/** Null unless the statement is an assertion of a known kind. */
export function claimsOf(statement: Node): Claim[] | null {
  if (statement.type === 'assert_statement') return claimsOfCondition(partsOf(statement)[1] as Node, true);
  const invocation = invocationOf(contentOf(statement));
  return invocation.callee.startsWith('self.') ? claimsOfMethod(invocation.callee.slice(5), invocation) : null;
}

/** For the context manager, and for the form that takes a function and its arguments. */
export function raisingOf({ callee, args, keywords }: Invocation) {
  const method = /^(?:self\.assertRaises(Regexp?)?|(?:pytest\.)?raises)$/.exec(callee);
  const [type, ...rest] = args;
  if (!method || !type) return null;
  const pattern = method[1] ? rest.shift() : keywords.match;
  const [target, ...given] = rest;
  const named = Object.entries(keywords).map(([name, value]) => `${name}=${value}`);
  const body = target?.startsWith('lambda:') ? target.slice('lambda:'.length).trim() : undefined;
  return { type, pattern, call: target && (body ?? `${operand(target)}(${[...given, ...named].join(', ')})`) };
}
