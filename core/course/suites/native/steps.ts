/** Walks through a test, and finds each claim with the statements that lead to it. */

import { masked } from '../../../../sandboxes/c/suites/text.js';
import type { Claim } from './claims.js';
import { cppClaim } from './cpp-assertions.js';
import { ASSERTION, withFreshNames } from './inline.js';
import { hasCall, isGiven, isLiteral, type Scope } from './scope.js';
import {
  callOf,
  type Declaration,
  declarationOf,
  listOf,
  printed,
  rewritten,
  rowsOf,
  type Statement,
  splitAt,
  statementsOf,
  wordsOf,
} from './syntax.js';
import { unityClaim } from './unity-assertions.js';

export interface Step {
  text: string;
  /** It is what an earlier assertion ran, which most often changes nothing. */
  wasAsserted?: true;
}

export interface Reached {
  claim: Claim;
  steps: Step[];
}

interface Walk extends Scope {
  variables: Map<string, Declaration>;
  touched: Set<string>;
  steps: Step[];
  found: Reached[];
}

const SECTION = /^(?:CATCH_|DOCTEST_)?(SECTION|SUBCASE|(AND_)?(GIVEN|WHEN|THEN))\b/;
/** The rows of a table that get a check each. One more check counts the mismatches of all. */
const MAX_ROWS = 10;

const asserts = (statement: Statement): boolean => ASSERTION.test(masked(printed(statement)));
const branch = (walk: Walk): Walk => ({
  ...walk,
  variables: new Map(walk.variables),
  touched: new Set(walk.touched),
  steps: [...walk.steps],
});

/** Undefined for a statement that is no assertion, and null for one that cannot be put as a claim. */
function claimOf(text: string, scope: Scope): Claim | null | undefined {
  const call = callOf(text);
  if (!call || !ASSERTION.test(`${call.name}(`)) return undefined;
  if (call.name.includes('FAIL')) return { subject: '0', holds: '0', isWeak: true };
  return call.name.startsWith('TEST_')
    ? unityClaim(call.name, listOf(call.inside), scope)
    : cppClaim(call.name, call.inside, scope);
}

function effectOf({ subject, raises, isWeak }: Claim): string | null {
  if (!hasCall(subject)) return null;
  return raises && !isWeak ? `try { ${subject}; } catch (...) {}` : `${subject.replace(/ != (0|NULL)$/, '')};`;
}

function takeStep(text: string, walk: Walk): void {
  const declaration = declarationOf(text);
  if (declaration) for (const name of declaration.names) walk.variables.set(name, declaration);
  const isChange = !declaration || hasCall(declaration.rest);
  for (const word of isChange ? wordsOf(text) : []) {
    if (!/\bconst\b/.test(walk.variables.get(word)?.type ?? '')) walk.touched.add(word);
  }
  walk.steps.push({ text });
}

/** The claims of a compound statement, at any depth. */
function claimsIn(statement: Statement, walk: Walk): (Claim | null)[] {
  const inner = branch(walk);
  const claims: (Claim | null)[] = [];
  rewritten([statement], (text) => {
    const claim = claimOf(text, inner);
    if (claim === undefined) takeStep(text, inner);
    else claims.push(claim);
    return [];
  });
  return claims;
}

/** The statement with something else in the place of each assertion. */
function replacing(statement: Statement, claims: (Claim | null)[], by: (claim: Claim | null) => string | null): string {
  let next = 0;
  const [changed] = rewritten([statement], (head) => {
    const text = ASSERTION.test(`${callOf(head)?.name}(`) ? by(claims[next++] ?? null) : head;
    return text ? [{ head: text }] : [];
  });
  return printed(changed as Statement);
}

/** A counted loop in C with one assertion: the values that it would have compared are gathered into an array. */
function gathered(loop: Statement, claims: (Claim | null)[], { steps, variables }: Walk): Reached | null {
  const [, index, bound] =
    /^for \(\s*[\w ]*?(\w+) = 0; \1 < (?:\(\w+\) ?)?([^;&|]+); (?:\1\+\+|\+\+\1)\s*\)$/.exec(loop.head) ?? [];
  const [claim] = claims;
  const isPlain = !loop.body?.some(({ head, body }) => body || /^(break|continue)/.test(head));
  if (!bound || claims.length > 1 || !claim?.type || !isPlain || variables.has('values')) return null;
  const filling = replacing(loop, claims, () => `values[${index}] = ${claim.subject};`);
  // An array may not be empty.
  const array = `${claim.type}${claim.type.endsWith('*') ? '' : ' '}values[${bound} + 1];`;
  const { compare } = claim;
  return {
    claim: { subject: 'values', count: bound, ...(compare && { compare }) },
    steps: [...steps, { text: array }, { text: filling }],
  };
}

/** Any compound statement: how many of its assertions would have failed. */
function counted(statement: Statement, claims: (Claim | null)[], { steps }: Walk): Reached | null {
  if (!claims.every((claim) => claim?.holds)) return null;
  const counting = replacing(statement, claims, (claim) => `if (!(${claim?.holds})) mismatches++;`);
  return {
    claim: { subject: 'mismatches', expect: '0' },
    steps: [...steps, { text: 'int mismatches = 0;' }, { text: counting }],
  };
}

/** Walks the first rows of a range-for over a table one by one, and tells whether they are all. */
function walkRows({ head, body = [] }: Statement, walk: Walk): boolean {
  const [variable = '', range = ''] = splitAt(callOf(head)?.inside ?? '', /(?<!:):(?!:)/);
  const table = walk.variables.get(range);
  const rows = head.startsWith('for') && table && !walk.touched.has(range) ? rowsOf(table) : null;
  const type = /(?:vector|list|array)<(.*?)(?:,\s*\d+)?>$/s.exec(table?.type ?? '')?.[1] ?? table?.type;
  const name = /(\w+)$/.exec(variable)?.[1];
  // A row can stand alone only if the loop carries nothing from one row to the next.
  const isConstant = (word: string) => /\bconst/.test(walk.variables.get(word)?.type ?? 'const');
  if (!rows || !name || !wordsOf(printed({ head: '', body })).every(isConstant)) return false;
  for (const row of rows.slice(0, MAX_ROWS))
    walkThrough([{ head: `${type} ${name} = ${row};` }, ...body], branch(walk));
  return rows.length <= MAX_ROWS;
}

/** The body of an `if` that only keeps an assertion from an empty array, or null. */
function unguarded(
  { head, body = [], otherwise }: Statement,
  claims: (Claim | null)[],
  walk: Walk,
): Statement[] | null {
  const count = /^if \((.+?)(?: > 0| != 0)?\)$/.exec(head)?.[1];
  if (!count || otherwise) return null;
  if (isLiteral(count)) return /^(0|false|NULL)$/.test(count) ? [] : body;
  const isAboutCount = (claim: Claim | null) => claim?.count === count || claim?.subject.endsWith(`${count}) == 0`);
  return isGiven(count, walk) && claims.every(isAboutCount) ? body : null;
}

function walkCompound(statement: Statement, walk: Walk): void {
  const claims = claimsIn(statement, walk);
  const body = unguarded(statement, claims, walk);
  if (body) {
    walkThrough(body, walk);
    return;
  }
  if (walk.language === 'cpp' && walkRows(statement, walk)) return;
  const reached = (walk.language === 'c' && gathered(statement, claims, walk)) || counted(statement, claims, walk);
  if (reached) walk.found.push(reached);
  const text = replacing(statement, claims, (claim) => claim && effectOf(claim));
  if (hasCall(text)) walk.steps.push({ text, wasAsserted: true });
}

function walkThrough(statements: readonly Statement[], walk: Walk): void {
  for (const statement of statements) {
    const { head, body } = statement;
    const claim = body ? undefined : claimOf(head, walk);
    if (body && SECTION.test(head)) walkThrough(body, branch(walk));
    else if (body && head === '') {
      walkThrough(statementsOf(withFreshNames(body.map(printed).join('\n'), new Set(walk.variables.keys()))), walk);
    } else if (body && asserts(statement)) walkCompound(statement, walk);
    else if (claim === undefined) takeStep(printed(statement), walk);
    else if (claim) {
      walk.found.push({ claim, steps: [...walk.steps] });
      const text = effectOf(claim);
      if (text) walk.steps.push({ text, wasAsserted: true });
    }
  }
}

/** `scope` has the variables of the test's file. */
export function claimsOf(statements: readonly Statement[], scope: Scope): Reached[] {
  const walk: Walk = { ...scope, variables: new Map(scope.variables), touched: new Set(), steps: [], found: [] };
  walkThrough(statements, walk);
  const strong = walk.found.filter(({ claim }) => !claim.isWeak);
  return strong.length > 0 ? strong : walk.found.filter(({ claim }) => claim.raises);
}
