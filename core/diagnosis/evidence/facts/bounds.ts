/** A neighbour's position that is checked against one end only. */
import {
  child,
  clausesOf,
  descendants,
  type Edit,
  joined,
  type Node,
  type Program,
  replaceNode,
  type Statement,
  spelling,
  textOf,
  together,
  withoutBrackets,
} from '../../../program/index.js';
import { isAlike } from './effects.js';
import type { Detector, Fact } from './fact.js';

/** Whether it is a position with a step added, or counts from one before another. */
function isNeighbour(program: Program, node: Node): boolean {
  const binding = program.variableAt.get(node)?.binding;
  const origin = binding ? (binding.value ?? child(binding.name.parent, 'right')) : node;
  return origin !== null && /^(range \( )?\w+ (- 1|\+ [a-zA-Z_])/.test(spelling(origin));
}

function isPosition({ grammar }: Program, root: Node, node: Node): boolean {
  const isInside = ({ parent }: Node): boolean =>
    grammar.subscripts.includes(parent?.type ?? '') || /argument_list$/.test(parent?.type ?? '');
  return descendants(root).some((each) => each.type === node.type && isAlike(each, node) && isInside(each));
}

/** The clause with the test of the other end, if it is `i < n` or, where true means outside, `i >= n`. */
function bounded(program: Program, clause: Node, root: Node): { position: Node; mend: Edit | null } | null {
  const [left, operator, right, more] = clause.children;
  if (!left || !right || more || !/^(<|>=)$/.test(operator?.text ?? '') || right.text === '0') return null;
  const position = withoutBrackets(left);
  const whole = ` ${spelling(root)} `;
  const name = spelling(position);
  const isChecked = [
    `${name} >= 0`,
    `${name} < 0`,
    `${name} > - 1`,
    `${name} > 0`,
    `0 <= ${name}`,
    `- 1 < ${name}`,
  ].some((test) => whole.includes(` ${test} `));
  if (isChecked || !isNeighbour(program, position) || !isPosition(program, root, position)) return null;
  const [own, text] = [textOf(program, clause), textOf(program, left)];
  const { and, or } = program.grammar.words;
  const inside = program.grammar.typed ? joined(program, `${text} >= 0`, and, own) : `0 <= ${own}`;
  return {
    position,
    mend: replaceNode(program, clause, operator?.text === '<' ? inside : joined(program, `${text} < 0`, or, own)),
  };
}

function halfBounded(program: Program, { condition }: Statement, root: Node): Fact[] {
  const found = (condition ? clausesOf(program, condition) : []).flatMap(
    (clause) => bounded(program, clause, root) ?? [],
  );
  const mends = [together(found.map(({ mend }) => mend))];
  const cause = program.grammar.typed ? 'no-lower-bound' : 'wraps-round';
  return found.slice(0, 1).map(({ position }) => ({
    at: position,
    cause,
    names: { code: textOf(program, position) },
    certain: false,
    mends,
  }));
}

export const missingLowerBounds: Detector = ({ program }) =>
  program.statements
    .filter(({ kind }) => kind === 'if')
    .flatMap((statement) => halfBounded(program, statement, statement.parent.owner?.node ?? statement.node));
