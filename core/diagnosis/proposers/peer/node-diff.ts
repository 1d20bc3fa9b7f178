import { distance, type Node, type Program, withoutBrackets, wordsOf } from '../../../program/index.js';
import { isConstant } from './mapping.js';
import type { Translation } from './translation.js';

/** Replacements that turn one of the student's nodes into one of a peer's. */
export interface NodeDiff {
  cost: number;
  replacements: [own: Node, theirs: Node][];
  /** Variables that stand in the same place, as `peer student`. */
  pairs: string[];
}

const MIRRORED: Record<string, string> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=', '==': '==', '!=': '!=' };

/** The finest replacements that cost no more than replacing the whole. Spare brackets are no difference. */
export function diffNodes(student: Program, translation: Translation, ownNode: Node, theirNode: Node): NodeDiff {
  const [own, theirs] = [withoutBrackets(ownNode), withoutBrackets(theirNode)];
  if (own.children.length === 0 && theirs.children.length === 0) return diffTokens(student, translation, own, theirs);

  const cost = distance(wordsOf(student, own), translation.tokens(theirs));
  const whole: NodeDiff = { cost, replacements: cost > 0 ? [[own, theirs]] : [], pairs: [] };
  const binary = student.grammar.binaries.includes(own.type) && student.grammar.binaries.includes(theirs.type);
  const assignment =
    student.grammar.assignments.includes(own.type) && student.grammar.assignments.includes(theirs.type);
  if ((own.type !== theirs.type && !binary && !assignment) || own.children.length !== theirs.children.length)
    return whole;

  const diffAll = (pairs: [Node, Node][]): NodeDiff =>
    sum(pairs.map(([a, b]) => diffNodes(student, translation, a, b)));
  let parts = diffAll(own.children.map((each, i) => [each, theirs.children[i] as Node]));
  const [left, operator, right] = own.children as [Node, Node, Node];
  const [theirLeft, theirOperator, theirRight] = theirs.children as [Node, Node, Node];
  if (binary && parts.cost > 0 && own.children.length === 3 && MIRRORED[theirOperator.text] === operator.text) {
    const crossed = diffAll([
      [left, theirRight],
      [right, theirLeft],
    ]);
    if (crossed.cost < parts.cost) parts = crossed;
  }
  // Swapping && for || and the like changes how the text around it groups, so it cannot be done token by token.
  const regroups =
    binary && operator.text !== theirOperator.text && !(operator.text in MIRRORED && theirOperator.text in MIRRORED);
  const nested = [left, right, own.parent].some((node) => node?.type === own.type);
  return parts.cost <= cost + 1 && !(regroups && nested) ? parts : { ...whole, pairs: parts.pairs };
}

function diffTokens(student: Program, translation: Translation, own: Node, theirs: Node): NodeDiff {
  const variable = student.variableAt.get(own);
  const word = translation.word(theirs);
  const sameValue = variable && isConstant(variable) && variable.binding?.value?.text === word;
  const same = own.text === word || sameValue || (!student.grammar.typed && own.text === word.replaceAll("'", '"'));
  const pairs = variable && translation.peer.program.variableAt.has(theirs) ? [`${theirs.text} ${own.text}`] : [];
  return same ? { cost: 0, replacements: [], pairs } : { cost: 1, replacements: [[own, theirs]], pairs };
}

export function sum(diffs: NodeDiff[]): NodeDiff {
  const total: NodeDiff = { cost: 0, replacements: [], pairs: [] };
  for (const { cost, replacements, pairs } of diffs) {
    total.cost += cost;
    total.replacements.push(...replacements);
    total.pairs.push(...pairs);
  }
  return total;
}
