/** Prints that were put in to watch the program, and left there. */
import {
  contains,
  deleteStatement,
  descendants,
  type Program,
  type Statement,
  statementsIn,
  together,
} from '../../../program/index.js';
import { printsOutput, readsInput, writeAt } from './effects.js';
import type { Detector } from './fact.js';

/** Each is a candidate of the first stage, which every request waits for. */
const MAX_PRINTS = 8;

function onlyPrints(program: Program, { kind, node, bodies }: Statement): boolean {
  if (kind === 'loop') return bodies.every((body) => statementsIn(body).every((each) => onlyPrints(program, each)));
  const changes = descendants(node).some((each) => program.variableAt.has(each) && writeAt(program, each));
  return kind === 'simple' && printsOutput(node) && !readsInput(node) && !changes;
}

/** The output is the expected one with more lines before or after it. */
export const extraPrints: Detector = ({ program, failure }) => {
  if (failure?.test.input.kind !== 'stdin' || failure.run.ending !== 'finished') return [];
  const [output, expected] = [failure.run.output.trim(), failure.test.expected.trim()];
  if (!expected || !(output.endsWith(`\n${expected}`) || output.startsWith(`${expected}\n`))) return [];
  // A print under a condition is more often one whose condition is wrong.
  const isUnconditional = ({ parent: { owner } }: Statement): boolean =>
    !owner || (owner.kind === 'loop' && !onlyPrints(program, owner) && isUnconditional(owner));
  const prints = program.statements.filter(
    (each) => printsOutput(each.node) && onlyPrints(program, each) && isUnconditional(each),
  );
  const removals = prints.map((each) => deleteStatement(program, each));
  const allButLast = prints.length > 2 ? together(removals.slice(0, -1)) : null;
  // Where the last of two prints gives the one line that is wanted, all that comes before it is the other's.
  const [, last, third] = prints;
  const isAll = program.statements.every(
    (each) => each.bodies.length > 0 || !printsOutput(each.node) || prints.some((print) => contains(print, each)),
  );
  const endsAlone = last?.kind === 'simple' && !last.parent.owner && last.parent === prints[0]?.parent;
  const isPlain = endsAlone && !third && isAll && !expected.includes('\n') && output.endsWith(`\n${expected}`);
  return (prints.length > MAX_PRINTS ? [] : prints).map((at, i) => ({
    at,
    cause: 'extra-print',
    certain: isPlain && i === 0,
    mends: [removals[i] ?? null, i === 0 ? allButLast : null],
  }));
};
