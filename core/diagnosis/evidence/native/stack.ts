/** A stack that is full without any recursion. */
import { type Program, spelling, statementAt, type Variable } from '../../../program/index.js';
import { lineOf } from '../clue.js';
import { insertAt, redeclaring } from './edits.js';
import { definitionOf, storagesOf } from './storage.js';
import type { Suspect } from './suspect.js';

/** An array of fewer items takes no more than a tenth of the stack. */
const MANY_ITEMS = 100_000;
const DIMENSIONS = [0, 1, 2];

function itemsIn(program: Program, variable: Variable): number {
  const counts = DIMENSIONS.flatMap((depth) => storagesOf(variable, depth)).flatMap(({ count }) => count ?? []);
  return counts.reduce((product, count) => product * Number(spelling(definitionOf(program, count))), 1);
}

/** Blames the largest local array. Only `main` runs once, and so can make it `static` with no other effect. */
export function stackFull(program: Program, line: number): Suspect {
  const arrays = program.variables.filter((each) => each.routine && each.type.endsWith(']'));
  const large = arrays.filter((each) => itemsIn(program, each) >= MANY_ITEMS);
  const [largest] = large.sort((a, b) => itemsIn(program, b) - itemsIn(program, a));
  const declaration = largest?.binding && statementAt(program, largest.binding.name);
  if (!largest || !declaration) return { cause: 'stack-full', line };
  const mends = largest.routine?.name === 'main' ? [redeclaring(insertAt(program, declaration.start, 'static '))] : [];
  return { cause: 'stack-full', line: lineOf(program, declaration), mends };
}
