/** Which statement of a program is which after a step. */
import { diffArrays } from 'diff';
import { distance, type Program, type Statement, wordsOf } from '../../program/index.js';
import { printsOutput } from '../evidence/facts/effects.js';

/** A statement without its bodies. */
export function headerOf(program: Program, { first, last, bodies: [body] }: Statement): string {
  const words = wordsOf(program, { first, last: body && body.first > first + 1 ? body.first : last });
  return words.join(' ').replace(/^elif /, 'if ');
}

export const isPrint = ({ kind, node }: Statement): boolean => kind === 'simple' && printsOutput(node);

export interface Alignment {
  /** For each statement of either program that is in both, itself as it was before the step. */
  originals: Map<Statement, Statement>;
  /** Those of the program before the step that are in both, with another text. */
  edited: Set<Statement>;
}

export function align(before: Program, after: Program): Alignment {
  const { originals, edited }: Alignment = { originals: new Map(), edited: new Set() };
  const pair = (was: Statement, is: Statement) => originals.set(was, was).set(is, was);
  const headers = (program: Program): string[] => program.statements.map((each) => headerOf(program, each));
  const [old, fresh] = [[...before.statements], [...after.statements]];
  const apart = (was: Statement, is: Statement): number =>
    distance(headerOf(before, was).split(' '), headerOf(after, is).split(' '));
  let removed: Statement[] = [];
  for (const run of diffArrays(headers(before), headers(after))) {
    const were = run.added ? [] : old.splice(0, run.count);
    const are = run.removed ? [] : fresh.splice(0, run.count);
    if (!run.added && !run.removed) for (const [i, was] of were.entries()) pair(was, are[i] as Statement);
    for (const was of run.added ? removed : []) {
      const alike = are.filter((is) => is.kind === was.kind && isPrint(is) === isPrint(was) && !originals.has(is));
      const [is] = alike.sort((a, b) => apart(was, a) - apart(was, b));
      if (!is) continue;
      pair(was, is);
      edited.add(was);
    }
    removed = run.removed ? were : [];
  }
  return { originals, edited };
}
