import { type Mask, wantedMasks } from '../../../problem/index.js';
import { transcribe } from '../../../program/index.js';
import { OWN_PRICES } from '../../search/effort.js';
import type { Context, Propose, Suggestions } from '../proposer.js';
import { carryOver } from './carry.js';
import type { EditModel } from './model.js';
import { nextPrograms } from './next.js';
import { retrieve } from './retrieve.js';
import { suggestDecoded } from './suggest.js';

/** Past edits carried over by the end of each round, for all the wanted masks together. */
const CARRIED = [18, 60];
/** Masks that gain some tests, beside the one that passes all. */
const PARTIAL_MASKS = 2;

export const weightAt = (rank: number): number => 1 / (2 + rank / 2);

/** The masks that past students reached next, unless one in particular is wanted. */
function masksFor({ index, mask, task }: Context): Mask[] {
  if (task.givens.goal) return [task.goal];
  const usual = wantedMasks(index.transitions, mask);
  return usual.filter((_, rank) => rank < PARTIAL_MASKS || rank === usual.length - 1);
}

/** For each wanted mask, the nearest past edits that led there, and how many of them earlier rounds have used. */
export async function pastEdits(model: EditModel, context: Context) {
  const { program, round, mask } = context;
  const transcript = transcribe(program);
  const vector = await model.network.encode(model.spelling.encode(transcript));
  const masks = masksFor(context);
  const [done, count] = [CARRIED[round - 1] ?? 0, CARRIED[round] ?? 0].map((all) => Math.ceil(all / masks.length));
  const retrieved = count ? masks.map((wanted) => retrieve(model.edits, { vector, mask, wanted }, count)) : [];
  return { transcript, vector, retrieved, done };
}

/** A large decoder on a CPU could use up the budget, and leave none to run what it wrote. It asks this before each step. */
export function halfOfTimeLeft({ task }: Context): () => boolean {
  const { work, halfway } = task;
  return () => {
    work.spend(OWN_PRICES.decoding);
    return work.spent > halfway;
  };
}

async function proposeCarried(model: EditModel, context: Context, suggest: Suggestions): Promise<void> {
  const { retrieved, done } = await pastEdits(model, context);
  for (const [rank, edit] of retrieved.flatMap((edits) => [...edits.entries()].slice(done))) {
    if (!context.task.outOfTime) carryOver(context, edit, weightAt(rank), suggest);
  }
}

async function proposeScripted(model: EditModel, context: Context, suggest: Suggestions): Promise<void> {
  if (context.round > 0) return;
  const own = transcribe(context.program);
  for (const outputs of await nextPrograms(model, own, context.mask, masksFor(context), halfOfTimeLeft(context))) {
    for (const [rank, { words }] of outputs.entries()) suggestDecoded(own, words, weightAt(rank), suggest);
  }
}

/** Repeats the edits by which past students got from this mask to the next. A model with no script decoder carries them. */
export const proposeFromEdits: Propose = async (context, suggest) => {
  const { models, options } = context.task.givens;
  await models.embedding((model) => {
    const scripted = options.embedding === 'script' && model.network.writesScripts;
    return (scripted ? proposeScripted : proposeCarried)(model, context, suggest);
  });
};
