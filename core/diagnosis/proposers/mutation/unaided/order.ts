/** Things that are done in the wrong order: the parts of a calculation, and the tests of a chain. */
import {
  deleteStatement,
  insertStatements,
  leaves,
  lifted,
  type Node,
  type Program,
  replaceRange,
  replaceStatement,
  type Statement,
  statementsIn,
  textOf,
  together,
} from '../../../../program/index.js';
import { failedBefore, swapped } from '../../../evidence/facts/branches.js';
import { nextAfter } from '../../../evidence/facts/effects.js';
import type { Scope } from '../scope.js';

/** How far up a chain a branch is moved. */
const MAX_RISE = 4;
const KINDS = [/^([-+*/%]|\/\/|\*\*|<<|>>)$/, /^(&&|\|\||and|or)$/];
/** Two operators in a row, to which brackets make no difference. */
const ASSOCIATIVE = /^(\+ [-+]|\* \*|(&&|\|\||and|or) \2)$/;

const operatorOf = ({ grammar }: Program, node: Node | undefined): string =>
  node?.children.length === 3 && grammar.binaries.includes(node.type) ? (node.children[1]?.text ?? '') : '';

/** `a + b / 2` for `(a + b) / 2`, and `a / b * c` for `a / (b * c)`. */
export function addBrackets({ program, suggest, nodes }: Scope): void {
  for (const node of suggest.eachOf(nodes)) {
    const [left, , right] = node.children;
    const operator = operatorOf(program, node);
    const offer = (first: string, second: string, start = 0, end = 0): void => {
      const pair = `${first} ${second}`;
      if (!KINDS.some((kind) => kind.test(first) && kind.test(second)) || ASSOCIATIVE.test(pair)) return;
      if (pair === '<< <<') return;
      const parts = [node.start, start, end, node.end];
      const [before, inside, after] = [0, 1, 2].map((i) => program.source.slice(parts[i], parts[i + 1]));
      suggest.edit(/[/%&|a-z]/.test(pair) ? 0.5 : 0.25, () =>
        replaceRange(program, node, `${before}(${inside})${after}`),
      );
    };
    if (operator === '') continue;
    offer(operatorOf(program, left), operator, left?.children[2]?.start, node.end);
    offer(operator, operatorOf(program, right), node.start, right?.children[0]?.end);
    const negation = left?.type === 'not_operator' ? left.children[1] : undefined;
    if (negation && KINDS[1]?.test(operator))
      suggest.edit(0.3, () =>
        replaceRange(program, node, `not (${textOf(program, { ...node, start: negation.start })})`),
      );
  }
}

const isGuard = ({ kind, bodies: [then, otherwise] }: Statement): boolean =>
  kind === 'if' && then !== undefined && !otherwise && leaves(then);

/** A narrow case that is tested after a wide one, separate tests out of order, and a check that comes too late. */
export function reorderBranches({ program, routine, suggest }: Scope): void {
  for (const statement of suggest.eachOf(statementsIn(routine.body).filter(({ kind }) => kind === 'if'))) {
    const earlier = failedBefore(statement, MAX_RISE);
    for (const [rank, other] of earlier.entries())
      suggest.edit(0.6 / (1 + rank), () => swapped(program, other, statement));
    const next = nextAfter(statement);
    if (next?.kind === 'if' && !isGuard(statement))
      suggest.edit(0.3, () =>
        together([
          replaceStatement(program, statement, lifted(program, next)),
          replaceStatement(program, next, lifted(program, statement)),
        ]),
      );
    const { parent } = statement;
    const index = parent.statements.indexOf(statement);
    const places = isGuard(statement) ? new Set([index - 1, index - 2, 0]) : [];
    for (const place of places)
      if (place >= 0 && place < index)
        suggest.edit(0.2, () =>
          together([
            deleteStatement(program, statement),
            insertStatements(program, parent, place, lifted(program, statement)),
          ]),
        );
  }
}
