/** Programs number their states each in their own way, so a peer's test of one says nothing in the student's. */
import {
  contains,
  firstGap,
  gapAt,
  guarded,
  insertStatements,
  type Node,
  type Program,
  type Routine,
  textOf,
} from '../../../program/index.js';
import type { Suggestions } from '../proposer.js';
import type { Difference } from './align.js';
import { isConstant } from './mapping.js';
import type { Translation } from './translation.js';

/** A peer's test of a state is no longer than `state == NAME`. */
const MAX_TEST_TOKENS = 3;

/** A test for each fixed value that a variable is set to, where it is set to several. */
export function stateTests(program: Program, { body }: Routine): string[] {
  const isFixed = (value: Node): boolean => {
    const variable = program.variableAt.get(value);
    return variable ? isConstant(variable) : /^(-?\d|[A-Z][A-Z_\d]*)$/.test(textOf(program, value));
  };
  return program.variables.flatMap(({ name, uses }) => {
    const values = uses.flatMap((use) => {
      const [target, operator, value] = use.parent?.children ?? [];
      return target === use && operator?.text === '=' && value && contains(body, use) ? value : [];
    });
    const states = new Set(values.map((value) => textOf(program, value)));
    return states.size > 1 && values.every(isFixed) ? [...states].map((state) => `${name} == ${state}`) : [];
  });
}

/** Where a peer has an `if` on its state and the student has none, suggests it for each of the student's states. */
export function suggestForOwnStates(
  program: Program,
  suggest: Suggestions,
  translation: Translation,
  difference: Difference,
  { tests, weight }: { tests: string[]; weight: number },
): void {
  if (difference.kind !== 'insert') return;
  const { kind, condition, bodies } = difference.sketch;
  const [then, otherwise] = bodies;
  if (kind !== 'if' || !condition || !then || otherwise || condition.last - condition.first > MAX_TEST_TOKENS) return;
  const { body } = difference;
  const index = Math.max(difference.index, firstGap(program, body));
  for (const test of tests) {
    suggest.edit(weight / Math.sqrt(tests.length), () => {
      const text = translation.statements(then, gapAt(body, index));
      return text === null ? null : insertStatements(program, body, index, guarded(program, test, text));
    });
  }
}
