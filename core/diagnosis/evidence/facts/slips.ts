/** Slips of the pen, mostly in a line that was copied from its neighbour. */
import {
  child,
  contains,
  descendants,
  type Node,
  type Program,
  type Routine,
  replaceRange,
  replaceStatements,
  textOf,
  typeOf,
  withoutBrackets,
} from '../../../program/index.js';
import { assignmentOf, isAlike, isPure, nextAfter } from './effects.js';
import type { Detector, Fact } from './fact.js';

function operationsIn({ grammar }: Program, root: Node, operators: RegExp): [node: Node, left: Node, right: Node][] {
  return descendants(root).flatMap((node): [Node, Node, Node][] => {
    const [left, operator, right, more] = node.children;
    const isWanted = grammar.binaries.includes(node.type) && operators.test(operator?.text ?? '');
    return isWanted && left && right && !more ? [[node, withoutBrackets(left), withoutBrackets(right)]] : [];
  });
}

/** `a.y - a.y`, `i / i` or `x < x`. */
export const sameOperands: Detector = ({ program }) =>
  operationsIn(program, program.root, /^([-/%<>]|[<>=!]=)$/)
    .filter(([, left, right]) => left.last - left.first === right.last - right.first && isAlike(left, right))
    .filter(([node]) => isPure(program, node) && descendants(node).some((each) => program.variableAt.has(each)))
    // That is how to ask whether a real is not a number.
    .filter(([node, left]) => node.children[1]?.text !== '!=' || !/double|float/.test(typeOf(program, left)))
    .map(([node]) => ({ at: node, cause: 'same-operands', names: { code: textOf(program, node) }, certain: true }));

/** `a = b; b = a;`, whether or not the old `a` was saved first. */
export const brokenSwaps: Detector = ({ program }) =>
  program.statements.flatMap((first): Fact[] => {
    const second = nextAfter(first);
    const [there, back] = [assignmentOf(program, first), second && assignmentOf(program, second)];
    if (!second || !there || !back || !isPure(program, there.value) || !isPure(program, back.value)) return [];
    if (!isAlike(there.target, back.value) || !isAlike(there.value, back.target)) return [];
    const { statements } = first.parent;
    const previous = statements[statements.indexOf(first) - 1];
    const saved = previous && assignmentOf(program, previous);
    const [a, b] = [textOf(program, there.target), textOf(program, there.value)];
    const atOnce = program.grammar.typed ? null : replaceStatements(program, first, second, `${a}, ${b} = ${b}, ${a}`);
    const isSaved = saved && isAlike(saved.value, there.target);
    const mend = isSaved ? replaceRange(program, back.value, textOf(program, saved.target)) : atOnce;
    return [{ at: second, cause: 'broken-swap', names: { name: a }, certain: true, mends: [mend] }];
  });

function isComparator({ tokens }: Program, { name, node }: Routine): boolean {
  const sorts = (token: Node): boolean => /sort$/.test(child(token.parent?.parent, 'function')?.text ?? '');
  return tokens.some((token) => token.text === name && !contains(node, token) && sorts(token));
}

/** A function for sorting that sets one member of an item against a different member of the other. */
export const unlikeMembers: Detector = ({ program }) =>
  program.routines
    .filter((routine) => isComparator(program, routine))
    .flatMap(({ node }) => operationsIn(program, node, /^([-<>]|[<>=!]=)$/))
    .flatMap(([node, left, right]): Fact[] => {
      const [mine, theirs] = [child(left, 'field'), child(right, 'field')];
      const [own, other] = [child(left, 'argument'), child(right, 'argument')];
      if (!mine || !theirs || !own || !other || mine.text === theirs.text || isAlike(own, other)) return [];
      // The member that is named first is more likely the one that was meant.
      const [mend, guess] = [replaceRange(program, theirs, mine.text), replaceRange(program, mine, theirs.text)];
      const names = { code: textOf(program, node) };
      return [{ at: node, cause: 'unlike-members', names, certain: true, mends: [mend], guesses: [guess] }];
    });
