/** Iterative trials as published, and the single pass that the paper compares them with. */
import { OPERATIONS, type Operation } from '../../../models/ccm/job.js';
import { largestAt } from '../../../models/onnx.js';
import {
  EDGE,
  type Item,
  itemFor,
  itemsOf,
  sourceWith,
  type Transcript,
  UNKNOWN,
  wordsOfItems,
} from '../../program/index.js';
import type { CodeModel } from '../proposers/ccm/model.js';

export const MAX_TRIALS = 30;

/** A place where the model expected another symbol, and what the SVM would do about it. */
export interface Suspect {
  item: Item;
  predicted: string;
  operation: Operation;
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
function applied(transcript: Transcript, items: readonly Item[], { item, predicted, operation }: Suspect): Item[] {
  const added = operation === 'delete' || predicted === EDGE ? [] : [itemFor(transcript, predicted, item.position)];
  const stays = item.symbol === EDGE || (operation === 'insert' && predicted !== EDGE);
  return items.toSpliced(items.indexOf(item), stays ? 0 : 1, ...added);
}

/** The program after each trial. No trial depends on the tests of the last, so all can be run in one batch. */
export async function iterativeTrials(model: CodeModel, transcript: Transcript): Promise<string[]> {
  const programs: string[] = [];
  let items = itemsOf(transcript);
  while (programs.length < MAX_TRIALS) {
    const [top] = await suspectsIn(model, items);
    if (!top) break;
    items = applied(transcript, items, top);
    programs.push(sourceWith(transcript, wordsOfItems(items)));
  }
  return programs;
}

/** The program after each of the first reading's candidates, applied in order with no second look. */
export async function singlePass(model: CodeModel, transcript: Transcript): Promise<string[]> {
  let items = itemsOf(transcript);
  return (await suspectsIn(model, items)).slice(0, MAX_TRIALS).map((suspect) => {
    items = applied(transcript, items, suspect);
    return sourceWith(transcript, wordsOfItems(items));
  });
}
