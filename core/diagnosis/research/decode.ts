/** Has the decoder write the next program, as the paper does. */
import { T5_LENGTH } from '../../../models/embedding/network.js';
import { plus, type Vector } from '../../../models/embedding/vectors.js';
import type { Transcript } from '../../program/index.js';
import { halfOfTimeLeft, pastEdits, weightAt } from '../proposers/embedding/index.js';
import type { EditModel } from '../proposers/embedding/model.js';
import { suggestDecoded } from '../proposers/embedding/suggest.js';
import type { Propose } from '../proposers/proposer.js';

/** A decoder that has lost its way repeats itself for ever. This much longer than the program is room for any step. */
const MAX_GROWTH = { factor: 2, symbols: 60 };
/** Past edits whose embeddings are decoded, in one batch. */
const DECODED = 6;

/** For each embedding, the words of the program that it leads to from this one, whose vector is given. */
export async function decodeNext(
  { network, spelling }: EditModel,
  transcript: Transcript,
  vector: Vector,
  embeddings: readonly Vector[],
  stop?: () => boolean,
): Promise<string[][]> {
  const limit = Math.min(T5_LENGTH, MAX_GROWTH.factor * spelling.encode(transcript).length + MAX_GROWTH.symbols);
  const targets = embeddings.map((embedding) => plus(vector, embedding));
  return (await network.decode(targets, limit, stop)).map((numbers) => spelling.decode(numbers, transcript));
}

export const proposeDecoded: Propose = async (context, suggest) => {
  if (context.round > 0) return;
  await context.task.givens.models.embedding(async (model) => {
    const { transcript, vector, retrieved } = await pastEdits(model, context);
    const embeddings = retrieved
      .flatMap((edits) => edits.slice(0, DECODED / retrieved.length))
      .map((edit) => edit.embedding);
    const programs = await decodeNext(model, transcript, vector, embeddings, halfOfTimeLeft(context));
    for (const [rank, words] of programs.entries()) suggestDecoded(transcript, words, weightAt(rank), suggest);
  });
};
