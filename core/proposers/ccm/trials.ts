/** Iterative trials as published, and the single pass that the paper compares them with. */
import { diffArrays } from 'diff';
import { OPERATIONS, type Operation } from '../../../models/ccm/job.js';
import { applySplices } from '../../../sandboxes/splice.js';
import type { CodeModel } from './model.js';
import { spliceFor, type WordChange } from './spacing.js';
import { EDGE, isSlot, joinSymbols, type Transcript, textOfSymbol, type Word } from './symbols.js';
import { UNKNOWN } from './vocabulary.js';

export const MAX_TRIALS = 30;

/** A symbol of a program in mid-repair, which need not parse. */
interface Item {
  symbol: string;
  text: string;
  /** In the student's text. */
  position: number;
}

/** A place where the model expected another symbol, and what the SVM would do about it. */
export interface Suspect {
  item: Item;
  predicted: string;
  operation: Operation;
}

export function itemsOf({ symbols, words, wordOf }: Transcript): Item[] {
  return symbols.map((symbol, i) => {
    const { text, start } = words[wordOf[i] as number] as Word;
    return { symbol, text: isSlot(symbol) ? text : textOfSymbol(symbol), position: start };
  });
}

function largestAt(values: Float32Array, skipped = -1): number {
  return values.reduce((best, value, i) => (i !== skipped && value > (values[best] as number) ? i : best), 0);
}

/** The least probable actual symbol first. */
export async function suspectsIn(
  { network, vocabulary, problem }: CodeModel,
  items: readonly Item[],
): Promise<Suspect[]> {
  const numbers = vocabulary.encode(items.map(({ symbol }) => symbol));
  const before = [vocabulary.numberOf(EDGE), ...numbers.slice(0, -1)];
  const [rows = []] = await network.read(problem, [{ symbols: before }]);
  const places = rows
    .map((next, i) => {
      const [previous, actual] = [before[i] as number, numbers[i] as number];
      const predicted = largestAt(next, vocabulary.numberOf(UNKNOWN));
      return { item: items[i] as Item, previous, actual, predicted, logProbability: next[actual] as number };
    })
    .filter(({ actual, predicted }) => actual !== predicted)
    .sort((a, b) => a.logProbability - b.logProbability);
  const scores = await network.operations(numbers, places);
  return places.map(({ item, predicted }, i) => ({
    item,
    predicted: vocabulary.symbolOf(predicted),
    operation: OPERATIONS[largestAt(scores[i] as Float32Array)] as Operation,
  }));
}

/** A program keeps one edge, at its end, whatever the SVM says. */
function applied({ nameAt }: Transcript, items: readonly Item[], { item, predicted, operation }: Suspect): Item[] {
  const { position } = item;
  const text = isSlot(predicted)
    ? (nameAt(predicted, position) ?? predicted.replace(' ', ''))
    : textOfSymbol(predicted);
  const added = operation === 'delete' || predicted === EDGE ? [] : [{ symbol: predicted, text, position }];
  const stays = item.symbol === EDGE || (operation === 'insert' && predicted !== EDGE);
  return items.toSpliced(items.indexOf(item), stays ? 0 : 1, ...added);
}

/** The student's text, changed where the items differ from it. */
function sourceOf(transcript: Transcript, items: readonly Item[]): string {
  const now = joinSymbols(
    items.slice(0, -1).map(({ symbol }) => symbol),
    items.map(({ text }) => text),
  );
  const own = transcript.words.slice(0, -1).map(({ text }) => text);
  const changes: WordChange[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(own, now)) {
    const last = changes.at(-1);
    if (added && last && last.at + last.removed === at) last.words = value;
    else if (added || removed) changes.push({ at, removed: removed ? value.length : 0, words: added ? value : [] });
    if (!added) at += value.length;
  }
  const splices = changes.map((change) => spliceFor(transcript, change));
  // Two changes at the marks of one line end would each lay it out.
  const apart = splices.filter(({ start }, i) => splices.slice(0, i).every(({ end }) => end <= start));
  return applySplices(transcript.program.source, apart);
}

/** The program after each trial. No trial depends on the tests of the last, so all can be run in one batch. */
export async function iterativeTrials(model: CodeModel, transcript: Transcript): Promise<string[]> {
  const programs: string[] = [];
  let items = itemsOf(transcript);
  while (programs.length < MAX_TRIALS) {
    const [top] = await suspectsIn(model, items);
    if (!top) break;
    items = applied(transcript, items, top);
    programs.push(sourceOf(transcript, items));
  }
  return programs;
}

/** The program after each of the first reading's candidates, applied in order with no second look. */
export async function singlePass(model: CodeModel, transcript: Transcript): Promise<string[]> {
  let items = itemsOf(transcript);
  return (await suspectsIn(model, items)).slice(0, MAX_TRIALS).map((suspect) => {
    items = applied(transcript, items, suspect);
    return sourceOf(transcript, items);
  });
}
