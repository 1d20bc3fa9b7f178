/** Tells which function is wrong, by putting the reference's function of the same name in its place. */

import { type Edit, type Program, parse, piece, type Routine, structural, textOf } from '../../../program/index.js';
import { referenceFor } from '../../files/context.js';
import type { Screener } from '../../search/screener.js';
import { reachedFrom } from './calls.js';

/** Each is a whole program to compile. */
const MAX_SWAPS = 6;

interface Swap {
  edit: Edit;
  /** The function, and the helpers that its namesake does without. The fault may be in any of them. */
  replaced: Routine[];
}

function swapFor(program: Program, reference: Program, routine: Routine): Swap[] {
  const model = reference.routines.find(
    ({ name, owner }) => name !== '' && name === routine.name && owner === routine.owner,
  );
  if (!model) return [];
  const used = reachedFrom(reference, model);
  const lacking = used.filter(({ name }) => !program.routines.some((own) => own.name === name));
  // A method works on its own class's fields, which the reference is free to choose.
  if (model.owner !== '' && !program.grammar.typed) return [];
  const text = [...lacking.toReversed(), model].map(({ node }) => textOf(reference, node)).join('\n');
  const isKept = (own: Routine): boolean => own !== routine && used.some(({ name }) => name === own.name);
  const replaced = reachedFrom(program, routine).filter((own) => !isKept(own));
  const edit = { pieces: [structural(piece(routine.node.start, routine.node.end, text))], cost: 1 };
  return replaced.length < program.routines.length ? [{ edit, replaced }] : [];
}

/** The fewest functions that need be replaced for all these tests to pass. Empty if one namesake is not enough. */
export async function wrongFunctions(screener: Screener, tests: readonly number[]): Promise<Routine[]> {
  const { task, program } = screener;
  if (program.routines.length < 2) return [];
  const reference = parse(program.language, referenceFor(task.problem));
  const swaps = program.routines.flatMap((routine) => swapFor(program, reference, routine)).slice(0, MAX_SWAPS);
  if (swaps.length === 0) return [];
  const results = await screener.screen([[], ...swaps.map(({ edit }) => [edit])], tests);
  const [own, ...swapped] = results.map((runs) => runs?.every((run, i) => task.credit(tests[i] as number, run) === 1));
  // A program that overruns its memory may pass when it is screened, whatever is swapped.
  if (own !== false) return [];
  const [fewest = [], ...others] = swaps
    .filter((_, i) => swapped[i])
    .map(({ replaced }) => replaced)
    .sort((a, b) => a.length - b.length);
  // Two functions that disagree on what passes between them are each mended by replacing the other.
  const agree = others.every((replaced) => fewest.every((routine) => replaced.includes(routine)));
  return agree ? fewest : [];
}
