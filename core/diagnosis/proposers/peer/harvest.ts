import type { ProposerName } from '../../../common/index.js';
import { clausesOf, descendants, isExpression, type Node, type Routine, typeOf } from '../../../program/index.js';
import type { Ingredients } from '../ingredients.js';
import { type Sketch, sketchesIn } from './sketch.js';
import type { Translation } from './translation.js';

/** Tokens. Anything longer is a part of the answer and no longer a building block. */
const MAX_INGREDIENT = 26;

/** Shelves the conditions, expressions and short statements of a routine, for use in the student's `target`. */
export function harvest(
  ingredients: Ingredients,
  target: Routine,
  translation: Translation,
  sketches: Sketch[],
  source: { weight: number; proposer: ProposerName },
): void {
  const { program, routine } = translation.peer;
  const seen = new Set<string>();
  const shelve = (kind: 'condition' | 'expression' | 'statement', node: Node, write: () => string | null): void => {
    const text = node.last - node.first <= MAX_INGREDIENT ? write() : null;
    if (text === null || seen.has(kind + text)) return;
    seen.add(kind + text);
    const type = kind === 'expression' ? typeOf(program, node) : '';
    ingredients.add(target, kind, { text, type, names: translation.namesIn(node), ...source });
  };

  for (const sketch of sketchesIn(sketches)) {
    const branch = sketch.kind === 'if' ? { ...sketch, bodies: sketch.bodies.slice(0, 1) } : sketch;
    const extent = sketch.kind === 'if' ? { ...sketch.node, last: sketch.origin?.bodies[0]?.last ?? 0 } : sketch.node;
    shelve('statement', extent, () => translation.statements([branch], target.body.end));
    for (const clause of sketch.condition ? clausesOf(program, sketch.condition) : []) {
      shelve('condition', clause, () => translation.expression(clause));
    }
  }
  for (const node of descendants(routine.node)) {
    if (node.type === 'parenthesized_expression' || node.field === 'function' || !isExpression(program, node)) continue;
    if (node.type === 'identifier' || node.parent?.type === 'expression_statement' || node.field === 'update') continue;
    const truth = typeOf(program, node) === 'boolean' && node.children.length > 0;
    shelve(truth ? 'condition' : 'expression', node, () => translation.expression(node));
  }
}
