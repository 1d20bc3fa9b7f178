/** A type of number that cannot hold what is put into it. */
import {
  child,
  editOf,
  type Node,
  type Program,
  piece,
  replaceNode,
  spelling,
  structural,
  textOf,
  together,
  typeOf,
} from '../../../../program/index.js';
import { callersOf } from '../../../files/context.js';
import type { Scope } from '../scope.js';

const NARROW = /^(int|short|float|unsigned( int)?|u?int(8|16|32)_t)$/;
const WIDE = /^(double|(unsigned )?long( long)?|u?int64_t)$/;
/** Ten digits, which no `int` holds. */
const LARGE_NUMBER = /\b(\d[_']?){10}/;

function widerTypes({ program, routine, context }: Scope): string[] {
  const result = spelling(child(routine.node, 'type') ?? routine.node);
  if (WIDE.test(result)) return [result];
  const { problem } = context;
  const isLarge =
    LARGE_NUMBER.test(callersOf(problem)) || problem.tests.some(({ expected }) => LARGE_NUMBER.test(expected));
  return isLarge ? [program.language === 'java' ? 'long' : 'long long'] : [];
}

const retyped = (program: Program, { start, end }: Node, type: string) =>
  editOf(program, [structural(piece(start, end, type))]);

/** Locals that are narrower than the function's result, and a product that overflows before it is widened. */
export function widenTypes(scope: Scope): void {
  const { program, suggest, nodes } = scope;
  if (!program.grammar.typed) return;
  const declared = nodes.filter(
    ({ field, parent }) =>
      field === 'type' &&
      /declaration$/.test(parent?.type ?? '') &&
      !/[*[]/.test(spelling(child(child(parent, 'declarator'), 'declarator') ?? (child(parent, 'type') as Node))),
  );
  const narrow = declared.filter(
    (node) => NARROW.test(spelling(node)) && !node.parent?.parent?.type.startsWith('for_'),
  );
  for (const wide of widerTypes(scope)) {
    for (const node of suggest.eachOf(narrow))
      suggest.edit(1 / Math.sqrt(narrow.length), () => retyped(program, node, wide));
    if (narrow.length > 1) suggest.edit(0.5, () => together(narrow.map((node) => retyped(program, node, wide))));
    const products = nodes.filter(
      ({ type, children: [left, operator] }) =>
        type === 'binary_expression' &&
        operator?.text === '*' &&
        left &&
        left.type !== type &&
        typeOf(program, left) === 'int',
    );
    for (const product of suggest.eachOf(products))
      suggest.edit(0.3, () => replaceNode(program, product, `(${wide}) ${textOf(program, product)}`));
  }
  for (const node of suggest.eachOf(declared)) {
    const type = spelling(node);
    // Counting down past 0, or past 255.
    const isSmall = /^(u?int8_t|short|unsigned char)$/.test(type);
    const goesDown =
      /^(size_t|std :: size_t|unsigned( int)?)$/.test(type) && /--|-=|- 1/.test(spelling(node.parent?.parent ?? node));
    if (isSmall || goesDown) suggest.edit(0.3, () => retyped(program, node, 'int'));
  }
}
