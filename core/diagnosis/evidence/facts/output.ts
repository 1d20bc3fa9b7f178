/** Prints that were put in to watch the program, and left there. */
import {
  contains,
  deleteStatement,
  descendants,
  type Edit,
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

/** Where the first line starts that is not wanted, if the output is the expected one with whole lines added. */
export function firstExtraLine(output: string, expected: string): number | null {
  const wanted = expected.match(/\S.*/g)?.map((line) => line.trimEnd()) ?? [];
  let [found, first] = [0, null as number | null];
  for (const { 0: line, index } of output.matchAll(/\S.*/g)) {
    if (line.trimEnd() === wanted[found]) found++;
    else first ??= index;
  }
  return found > 0 && found === wanted.length ? first : null;
}

/** The output is the expected one with more lines before, among or after its own. */
export const extraPrints: Detector = ({ program, failure }) => {
  if (failure?.test.input.kind !== 'stdin' || failure.run.ending !== 'finished') return [];
  const [output, expected] = [failure.run.output.trim(), failure.test.expected.trim()];
  if (firstExtraLine(output, expected) === null) return [];
  // A print under a condition is more often one whose condition is wrong.
  const isUnconditional = ({ parent: { owner } }: Statement): boolean =>
    !owner || (owner.kind === 'loop' && !onlyPrints(program, owner) && isUnconditional(owner));
  const prints = program.statements.filter(
    (each) => printsOutput(each.node) && onlyPrints(program, each) && isUnconditional(each),
  );
  const removals = prints.map((each) => deleteStatement(program, each));
  const allButLast = prints.length > 2 ? together(removals.slice(0, -1)) : null;
  const withNeighbours = (print: Statement): Edit | null => {
    const group = prints.filter(({ parent }) => parent === print.parent);
    const isAside = group[0] === print && group.length > 1 && print.parent.owner;
    return isAside ? together(group.map((each) => deleteStatement(program, each))) : null;
  };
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
    mends: [removals[i] ?? null, withNeighbours(at), i === 0 ? allButLast : null],
  }));
};
