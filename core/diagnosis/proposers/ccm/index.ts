import { compose, type Edit, EditWriter, positionOf, type Transcript, transcribe } from '../../../program/index.js';
import { OWN_PRICES } from '../../search/effort.js';
import type { Propose, Suggestions } from '../proposer.js';
import { detoursIn } from './beam.js';
import type { CodeModel } from './model.js';
import { readProgram } from './reading.js';
import { type RatedChange, rateChanges } from './rejoin.js';

/** Changes rated, and the width of the beam, when first asked about a program and when asked again. */
const FIRST = { changes: 500, width: 250 };
const AGAIN = { changes: 2000, width: 1000 };
/** The longest program that is searched, with some strings. Reading one this long takes about a second. */
const MAX_SYMBOLS = 6000;
/** The weight of the best change, and the number of changes over which it halves. */
const TOP_WEIGHT = 0.6;
const HALVING_RANK = 6;
/** Taken from a change's score for each doubling of the better changes on its line, so that one odd line cannot fill the list. */
const CROWDING = 1;
/** The best changes that do not overlap are also tried together. */
const FAMILY = { size: 6, among: 40, weight: 0.5 };

function spreadOver(changes: readonly RatedChange[], lineOf: (change: RatedChange) => number): RatedChange[] {
  const counts = new Map<number, number>();
  return changes
    .map((change) => {
      const count = (counts.get(lineOf(change)) ?? 0) + 1;
      counts.set(lineOf(change), count);
      return { ...change, score: change.score - CROWDING * Math.log2(count) };
    })
    .sort((a, b) => b.score - a.score);
}

function suggestFamily(changes: readonly RatedChange[], writer: EditWriter, suggest: Suggestions): void {
  const edits: Edit[] = [];
  for (const change of changes.slice(0, FAMILY.among)) {
    const edit = change.score > 0 && edits.length < FAMILY.size ? writer.write(change) : null;
    if (edit && compose([...edits, edit])) edits.push(edit);
  }
  suggest.family(edits, [], FAMILY.weight);
}

/** Changes that make the program more like the correct ones that the model has read, likeliest first. */
export async function changesFor(model: CodeModel, transcript: Transcript, effort = FIRST): Promise<RatedChange[]> {
  if (transcript.symbols.length > MAX_SYMBOLS) return [];
  const reading = await readProgram(model, transcript);
  const rated = await rateChanges(reading, await detoursIn(reading, effort.width), effort.changes);
  return spreadOver(rated, ({ at }) => transcript.program.source.lastIndexOf('\n', positionOf(transcript, at)));
}

export const proposeFromModel: Propose = async ({ task, program, round }, suggest) => {
  await task.givens.models.ccm(async (model) => {
    const transcript = transcribe(program);
    const effort = round === 0 ? FIRST : AGAIN;
    task.work.spend(OWN_PRICES.reading * transcript.symbols.length + OWN_PRICES.beam * effort.width);
    const changes = await changesFor(model, transcript, effort);
    const writer = new EditWriter(transcript);
    if (round === 0) suggestFamily(changes, writer, suggest);
    changes.forEach((change, rank) => {
      suggest.edit(TOP_WEIGHT / (1 + rank / HALVING_RANK), () => writer.write(change));
    });
  });
};
