import { changesTo, EditWriter, parsesCleanly, sourceWith, type Transcript } from '../../../program/index.js';
import { editBetween } from '../../search/hunks.js';
import type { Suggestions } from '../proposer.js';

/** A decoded program may be only partly right, so each of its differences from the program is an edit by itself too. */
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
