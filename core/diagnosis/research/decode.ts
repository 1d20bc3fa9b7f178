/** Has the decoder write the next program, as the paper does. */
import { plus, type Vector } from '../../../models/embedding/vectors.js';
import { changesTo, EditWriter, parsesCleanly, sourceWith, type Transcript } from '../../program/index.js';
import { pastEdits, weightAt } from '../proposers/embedding/index.js';
import type { EditModel } from '../proposers/embedding/model.js';
import { MAX_SYMBOLS } from '../proposers/embedding/spelling.js';
import type { Propose, Suggestions } from '../proposers/proposer.js';
import { editBetween } from '../search/hunks.js';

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
  const limit = Math.min(MAX_SYMBOLS, MAX_GROWTH.factor * spelling.encode(transcript).length + MAX_GROWTH.symbols);
  const targets = embeddings.map((embedding) => plus(vector, embedding));
  return (await network.decode(targets, limit, stop)).map((numbers) => spelling.decode(numbers, transcript));
}

/** Decoded text often does not parse, so each of its differences from the program is an edit by itself too. */
export function suggestDecoded(transcript: Transcript, words: string[], weight: number, suggest: Suggestions): void {
  const { grammar, source } = transcript.program;
  const writer = new EditWriter(transcript);
  const changes = changesTo(transcript, words);
  const edits = changes.flatMap((change) => writer.writeWords(change) ?? []);
  suggest.family(edits, [], weight);
  if (edits.length === changes.length) return;
  const whole = sourceWith(transcript, words);
  const cost = changes.reduce((sum, change) => sum + Math.max(change.removed, change.words.length), 0);
  if (parsesCleanly(grammar, whole)) suggest.family([{ ...editBetween(source, whole), cost }], [], weight / 2);
}

export const proposeDecoded: Propose = async (context, suggest) => {
  if (context.round > 0) return;
  await context.task.givens.models.embedding(async (model) => {
    const { transcript, vector, retrieved } = await pastEdits(model, context);
    const embeddings = retrieved
      .flatMap((edits) => edits.slice(0, DECODED / retrieved.length))
      .map((edit) => edit.embedding);
    // A large decoder on a CPU could use up the budget, and leave no time to run what it wrote.
    const halfway = (performance.now() + context.task.deadline) / 2;
    const programs = await decodeNext(model, transcript, vector, embeddings, () => performance.now() > halfway);
    for (const [rank, words] of programs.entries()) suggestDecoded(transcript, words, weightAt(rank), suggest);
  });
};
