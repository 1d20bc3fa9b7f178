/** Walks through a test, and finds each claim with the statements that lead to it. */

import { masked } from '../../../../sandboxes/c/suites/text.js';
import type { Claim } from './claims.js';
import { cppClaim } from './cpp-assertions.js';
import { ASSERTION, withFreshNames } from './inline.js';
import { counted, decided, gathered, replacing, straightened } from './loops.js';
import { hasCall, hasEffect, type Scope } from './scope.js';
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

function effectOf({ subject, raises, isWeak }: Claim, scope: Scope): string | null {
  if (!hasEffect(subject, scope)) return null;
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

function walkCompound(statement: Statement, walk: Walk): void {
  const claims = claimsIn(statement, walk);
  const plain = straightened(statement, claims, walk);
  if (plain) walkThrough(plain, walk);
  if (plain || (walk.language === 'cpp' && walkRows(statement, walk))) return;
  const summary = (walk.language === 'c' && gathered(statement, claims, walk)) || counted(statement, claims);
  if (summary)
    walk.found.push({ claim: summary.claim, steps: [...walk.steps, ...summary.steps.map((text) => ({ text }))] });
  const text = replacing(statement, claims, (claim) => claim && effectOf(claim, walk));
  if (hasCall(text)) walk.steps.push({ text, wasAsserted: true });
}

function walkThrough(statements: readonly Statement[], walk: Walk): void {
  for (const statement of statements) {
    const { head, body } = statement;
    const claim = body ? undefined : claimOf(head, walk);
    if (body && SECTION.test(head)) walkThrough(body, branch(walk));
    else if (body && decided(statement, walk)) walkThrough(decided(statement, walk) ?? [], walk);
    else if (body && head === '') {
      walkThrough(statementsOf(withFreshNames(body.map(printed).join('\n'), new Set(walk.variables.keys()))), walk);
    } else if (body && asserts(statement)) walkCompound(statement, walk);
    else if (claim === undefined) takeStep(printed(statement), walk);
    else if (claim) {
      walk.found.push({ claim, steps: [...walk.steps] });
      const text = effectOf(claim, walk);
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
