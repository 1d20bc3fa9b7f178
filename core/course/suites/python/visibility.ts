/** Which tests gradescope-utils' `@visibility` keeps from students. */

import { InputError } from '../../../common/index.js';
import { descendants, type Node } from '../../../program/index.js';
import { stringOf } from './flatten.js';
import { isTest } from './members.js';
import { decoratorsOf, invocationOf, nameOf, textOf } from './syntax.js';
import type { TestId } from './test-file.js';

const SET_BY_HAND = /(?<!@[\w.]*)\bvisibility\((?!["']visible)|__visibility__/;

export function isHidden(owners: readonly Node[]): boolean {
  const marks = owners.flatMap(decoratorsOf).map(invocationOf);
  const visibility = marks.find(({ callee }) => /(^|\.)visibility$/.test(callee));
  return visibility !== undefined && stringOf(visibility.args[0] ?? visibility.keywords.val ?? '') !== 'visible';
}

/** For a test that is not written out under its own name. Where a guess could show a hidden one, there is none. */
export function isMadeHidden({ name, file }: TestId, top: readonly Node[]): boolean {
  const marked = top
    .flatMap((node) => descendants(node))
    .filter((node) => node.type === 'decorated_definition' && isHidden([node]));
  const isWrittenOut = (node: Node) => isTest(node) && !isInFunction(node);
  if (marked.some((node) => isWrittenOut(node) && `${name}_`.startsWith(`${nameOf(node)}_`))) return true;
  if (marked.every(isWrittenOut) && !top.some((node) => SET_BY_HAND.test(textOf(node)))) return false;
  throw new InputError(
    `the test ${name} is not written out in ${file}, so its visibility cannot be read. Write it as a method.`,
  );
}

const isInFunction = ({ parent }: Node): boolean =>
  parent !== null && (parent.type === 'function_definition' || isInFunction(parent));
