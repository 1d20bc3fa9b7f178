import {
  deleteStatement,
  descendants,
  firstGap,
  gapAt,
  guarded,
  insertStatements,
  isVisible,
  type Node,
  type Program,
  replaceNode,
  replaceStatement,
  type Variable,
} from '../../../program/index.js';
import type { Propose, Suggestions } from '../proposer.js';
import { instances, match } from '../template.js';
import { anchorOf, type Change } from './mine.js';

/** Repeats the changes by which past students passed more tests, wherever they fit. */
export const proposeFromHistory: Propose = async ({ program, index, round }, suggest) => {
  if (round > 0) return;
  const nodes = nodesOf(program);
  for (const pattern of index.patterns) {
    suggestChange(program, pattern, Math.min(1, 0.2 * pattern.students ** 0.7), suggest, nodes);
  }
};

function nodesOf(program: Program): Node[] {
  return program.routines.flatMap(({ node }) => descendants(node));
}

/** Suggests a past change at each place that it fits. */
export function suggestChange(
  program: Program,
  change: Change,
  weight: number,
  suggest: Suggestions,
  nodes = nodesOf(program),
): void {
  if (change.kind === 'insert') {
    insert(program, change, weight, suggest);
  } else if (change.kind === 'expression') {
    for (const node of nodes) {
      const texts = rewritten(program, change, node);
      for (const text of texts) suggest.edit(weight / texts.length, () => replaceNode(program, node, text));
    }
  } else {
    for (const statement of program.statements) {
      const texts = rewritten(program, change, statement);
      for (const text of texts) {
        suggest.edit(weight / texts.length, () =>
          text ? replaceStatement(program, statement, text) : deleteStatement(program, statement),
        );
      }
    }
  }
}

function variablesAt(program: Program, position: number): Variable[] {
  return program.variables.filter((variable) => variable.binding && isVisible(variable, position));
}

function rewritten(
  program: Program,
  { from, to }: { from: string; to: string },
  at: { first: number; last: number; start: number },
): string[] {
  const filling = match(program, from, at);
  return filling ? instances(program, to, variablesAt(program, at.start), filling) : [];
}

function insert(
  program: Program,
  pattern: Extract<Change, { kind: 'insert' }>,
  weight: number,
  suggest: Suggestions,
): void {
  const { anchor, side, guard, to } = pattern;
  const template = guard === null ? to : guarded(program, guard, to);
  const anchors = program.statements.filter((statement) => anchorOf(program, statement) === anchor);
  for (const statement of anchors) {
    const body = statement.parent;
    const index = Math.max(firstGap(program, body), body.statements.indexOf(statement) + (side === 'after' ? 1 : 0));
    const texts = instances(program, template, variablesAt(program, gapAt(body, index)));
    const share = weight / (2 * texts.length * Math.sqrt(anchors.length));
    for (const text of texts) suggest.edit(share, () => insertStatements(program, body, index, text));
  }
}
