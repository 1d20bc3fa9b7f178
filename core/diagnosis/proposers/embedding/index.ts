import { type Mask, wantedMasks } from '../../../problem/index.js';
import { transcribe } from '../../../program/index.js';
import type { EmbeddingMethod } from '../../search/repair.js';
import type { Context, Suggestions } from '../proposer.js';
import { carryOver } from './carry.js';
import { decodeNext, suggestDecoded } from './decode.js';
import type { EditModel } from './model.js';
import { retrieve } from './retrieve.js';

export interface Aim {
  /** What the program gives now. */
  mask: Mask;
  /** By default, the masks that past students reached next. */
  wanted: Mask | undefined;
  method: EmbeddingMethod;
  /** A `performance.now()` time. */
  deadline: number;
}

/** Past edits carried over by the end of each round, for all the wanted masks together. */
const CARRIED = [18, 60];
/** Masks that gain some tests, beside the one that passes all. */
const PARTIAL_MASKS = 2;
/** Past edits whose embeddings are decoded, in one batch. */
const DECODED = 6;

const weightAt = (rank: number): number => 1 / (2 + rank / 2);

function masksFor({ index }: Context, { mask, wanted }: Aim): Mask[] {
  const usual = wantedMasks(index.transitions, mask);
  return wanted ? [wanted] : usual.filter((_, rank) => rank < PARTIAL_MASKS || rank === usual.length - 1);
}

/** Repeats the edits by which past students got from this mask to the next. */
export async function proposeFromEdits(model: EditModel, context: Context, aim: Aim, suggest: Suggestions) {
  const { program, round } = context;
  const transcript = transcribe(program);
  const vector = await model.network.encode(model.spelling.encode(transcript));
  const masks = masksFor(context, aim);
  const [done, count] = [CARRIED[round - 1] ?? 0, CARRIED[round] ?? 0].map((all) => Math.ceil(all / masks.length));
  if (!count) return;
  const retrieved = masks.map((wanted) => retrieve(model.edits, { vector, mask: aim.mask, wanted }, count));

  for (const edits of aim.method === 'decode' ? [] : retrieved) {
    for (const [rank, edit] of [...edits.entries()].slice(done)) {
      if (performance.now() < aim.deadline) carryOver(context, edit, weightAt(rank), suggest);
    }
  }
  if (aim.method === 'carry' || round > 0) return;
  const embeddings = retrieved.flatMap((edits) => edits.slice(0, DECODED / masks.length)).map((edit) => edit.embedding);
  // A large decoder on a CPU could use up the budget, and leave no time to run what it wrote.
  const halfway = (performance.now() + aim.deadline) / 2;
  const programs = await decodeNext(model, transcript, vector, embeddings, () => performance.now() > halfway);
  for (const [rank, words] of programs.entries()) suggestDecoded(transcript, words, weightAt(rank), suggest);
}
