/** A call's expression and answers as its test has them, without what was added to make a call of an assertion. */
import { constants } from 'node:os';
import type { Call } from '../../../sandboxes/sandbox.js';
import type { Part } from '../../common/index.js';
import { split } from '../../problem/index.js';
import { expression } from './claims.js';

export interface Subject {
  parts: Part[];
  /** Such as "should give". */
  should: string;
  /** Such as "yours gave". */
  did: string;
}

const GIVES = { should: 'should give', did: 'yours gave' };
const HOLDS = { should: 'should hold', did: 'with your code it holds' };
const IS = { should: 'should be', did: 'with your code it is' };

/** `isLifted` tells Rung's own wrappers, such as `items(array, 3)`, from a function that a course has named so. */
export function subjectOf({ text }: Call, isLifted: boolean): Subject {
  const [, wrapper, inside = ''] = (isLifted && /^(items|sizeOf|inAnyOrder|asSet)\((.*)\)$/s.exec(text)) || [];
  const [first, count] = split(inside, ',') ?? [];
  if (!first) return { parts: [expression(text)], ...(/^[\w.>[\]-]+$/.test(text) ? IS : GIVES) };
  if (wrapper === 'sizeOf') return { parts: ['the size of ', expression(inside)], ...IS };
  if (wrapper !== 'items') return { parts: [expression(inside), ', in any order,'], ...GIVES };
  if (!count) return { parts: [expression(text)], ...GIVES };
  return { parts: [expression(first)], ...(first.endsWith(')') ? GIVES : HOLDS) };
}

/** An answer that C gives as a number, by the name that the test would have for it. */
export function named({ text, expectedAs = '' }: Call, answer: string, tested: string | null): string {
  if (/^(true|false)$/.test(expectedAs)) return { 0: 'false', 1: 'true' }[answer] ?? answer;
  if (expectedAs && answer === tested) return expectedAs;
  const error = text === 'errno' && Object.entries(constants.errno).find(([, code]) => String(code) === answer);
  return error ? error[0] : answer;
}
