/** How much each change is like the edits by which past students went on from this mask. */

import type { BankedEdit } from '../../../../models/embedding/bank.js';
import { apart, cosine, type Vector } from '../../../../models/embedding/vectors.js';
import { mean } from '../../../../sandboxes/collections.js';
import { differing, type Mask, passesMore } from '../../../problem/index.js';
import { type Program, transcribe } from '../../../program/index.js';
import type { EditModel } from '../../proposers/embedding/model.js';

/** The past edits that are compared: those whose masks were nearest to this one. */
const COMPARED = 40;
const NEIGHBOURS = 3;

/** The cosines between a change's embedding and those of the past edits, the largest first. */
export type Nearness = { nearest: number; neighbours: number; all: number };

function editsFrom(edits: readonly BankedEdit[], mask: Mask, vector: Vector): BankedEdit[] {
  return edits
    .filter(passesMore)
    .map((edit) => ({ edit, tests: differing(mask, edit.before.mask), far: apart(vector, edit.before.vector) }))
    .sort((a, b) => a.tests - b.tests || a.far - b.far)
    .slice(0, COMPARED)
    .map(({ edit }) => edit);
}

/** Null if no past edit gained a test. */
export async function nearnessOf(
  { network, spelling, edits }: EditModel,
  program: Program,
  mask: Mask,
  changed: readonly Program[],
): Promise<Nearness[] | null> {
  const encode = (each: Program): Promise<Vector> => network.encode(spelling.encode(transcribe(each)));
  const own = await encode(program);
  const past = editsFrom(edits, mask, own);
  if (past.length === 0 || changed.length === 0) return null;
  const pairs: [Vector, Vector][] = [];
  for (const each of changed) pairs.push([own, await encode(each)]);
  return (await network.embed(pairs)).map((embedding) => {
    const cosines = past.map((edit) => cosine(embedding, edit.embedding)).sort((a, b) => b - a);
    return { nearest: cosines[0] as number, neighbours: mean(cosines.slice(0, NEIGHBOURS)), all: mean(cosines) };
  });
}
