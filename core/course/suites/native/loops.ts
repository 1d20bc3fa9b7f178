/** Assertions in loops and branches. They are straightened out, or else summed up in one value. */

import type { Claim } from './claims.js';
import { ASSERTION } from './inline.js';
import { hasCall, isGiven, numberOf, type Scope } from './scope.js';
import {
  callOf,
  initialValueOf,
  printed,
  rewritten,
  rowsOf,
  type Statement,
  statementsOf,
  substitute,
} from './syntax.js';

/** For each assertion of a statement, in order. Null for one that cannot be put as a claim. */
type Claims = readonly (Claim | null)[];

interface Summary {
  claim: Claim;
  steps: string[];
}

const COUNTING = /^for ?\(\s*[\w ]*?(\w+) ?= ?0; ?\1 ?< ?(?:\(\w+\) ?)?([^;&|]+); ?(?:\1\+\+|\+\+\1)\s*\)$/;
const LENGTH = /^(?:[A-Z_]*(?:SIZE|LEN|LENGTH|COUNT)\((\w+)\)|sizeof ?\(?(\w+)\)? ?\/.*)$/;
/** A longer loop would make a longer set-up than a student will read. */
const MAX_TURNS = 6;

/** The statement with something else in the place of each assertion. */
export function replacing(statement: Statement, claims: Claims, by: (claim: Claim | null) => string | null): string {
  let next = 0;
  const [changed] = rewritten([statement], (head) => {
    const text = ASSERTION.test(`${callOf(head)?.name}(`) ? by(claims[next++] ?? null) : head;
    return text ? [{ head: text }] : [];
  });
  return printed(changed as Statement);
}

/** The value that a variable was declared with and still has, or else the text itself. */
function constantOf(text: string, { variables, touched }: Scope): string {
  const variable = variables.get(text);
  return (variable && !touched.has(text) && initialValueOf(variable)) || text;
}

/** The branch that runs, where the condition is a literal, or a variable that holds what is expected. */
export function decided({ head, body = [], otherwise = [] }: Statement, scope: Scope): Statement[] | null {
  const [, not, tested = ''] = /^if ?\((!?)(\w+)(?: > 0| != 0)?\)$/.exec(head) ?? [];
  const value = /expect|want/i.test(tested) ? constantOf(tested, scope) : tested;
  if (!/^(\d+|true|false|NULL)$/.test(value)) return null;
  return /^(0|false|NULL)$/.test(value) === Boolean(not) ? body : otherwise;
}

function turnsOf(bound: string, scope: Scope): number | null {
  const value = constantOf(bound, scope);
  const [, first, second] = LENGTH.exec(value) ?? [];
  const array = scope.variables.get(first ?? second ?? '');
  return array ? (rowsOf(array)?.length ?? null) : /^\d+$/.test(value) ? numberOf(value, scope) : null;
}

/** A short counted loop that calls the program, turn by turn. */
function unrolled({ head, body = [] }: Statement, scope: Scope): Statement[] | null {
  const [, index = '', bound] = COUNTING.exec(head) ?? [];
  const text = printed({ head: '', body });
  const turns = bound ? turnsOf(bound, scope) : null;
  if (turns === null || turns > MAX_TURNS || /\b(break|continue)\b/.test(text)) return null;
  if (!hasCall(text.replace(/\b(if|for|while) \(/g, ''))) return null;
  return Array.from({ length: turns }, (_, turn) =>
    statementsOf(substitute(text, new Map([[index, String(turn)]]))),
  ).flat();
}

/** The body of an `if` that only keeps an assertion from an empty array. */
function unguarded({ head, body = [], otherwise }: Statement, claims: Claims, scope: Scope): Statement[] | null {
  const count = /^if ?\((.+?)(?: > 0| != 0)?\)$/.exec(head)?.[1];
  if (!count || otherwise) return null;
  const isAboutCount = (claim: Claim | null) => claim?.count === count || claim?.subject.endsWith(`${count}) == 0`);
  return isGiven(count, scope) && claims.every(isAboutCount) ? body : null;
}

/** Statements that do the same with no loop or branch at their top, or null. */
export function straightened(statement: Statement, claims: Claims, scope: Scope): Statement[] | null {
  return unguarded(statement, claims, scope) ?? unrolled(statement, scope);
}

/** A counted loop in C with one assertion: the values that it would have compared are gathered into an array. */
export function gathered(loop: Statement, claims: Claims, { variables }: Scope): Summary | null {
  const [, index, bound] = COUNTING.exec(loop.head) ?? [];
  const [claim] = claims;
  const isPlain = !loop.body?.some(({ head, body }) => body || /^(break|continue)/.test(head));
  if (!bound || claims.length > 1 || !claim?.type || !isPlain || variables.has('values')) return null;
  const { type, subject, compare } = claim;
  // An array may not be empty.
  const array = `${type}${type.endsWith('*') ? '' : ' '}values[${bound} + 1];`;
  const filling = replacing(loop, claims, () => `values[${index}] = ${subject};`);
  return { claim: { subject: 'values', count: bound, ...(compare && { compare }) }, steps: [array, filling] };
}

/** Any compound statement: how many of its assertions would have failed. */
export function counted(statement: Statement, claims: Claims): Summary | null {
  if (!claims.every((claim) => claim?.holds)) return null;
  const counting = replacing(statement, claims, (claim) => `if (!(${claim?.holds})) mismatches++;`);
  return { claim: { subject: 'mismatches', expect: '0' }, steps: ['int mismatches = 0;', counting] };
}
