/** Finds where each detour can take up the student's program again, and rates the change that this makes. */

import { OPERATIONS } from '../../../../models/ccm/job.js';
import { sum } from '../../../../sandboxes/collections.js';
import { type SymbolChange, shapesBefore } from '../../../program/index.js';
import type { Detour } from './beam.js';
import type { Reading } from './reading.js';

export interface RatedChange extends SymbolChange {
  /** Roughly the log of how much likelier the program becomes, less a price for the size of the change. */
  score: number;
}

interface Join {
  detour: Detour;
  /** The program's first symbol after the change. */
  resumes: number;
  score: number;
}

/** About one statement. */
const MAX_REMOVED_TOKENS = 16;
const MIN_REJOIN_LOG_PROBABILITY = -6;
/** Symbols after a change that are read again, to see whether they have become likelier. */
const LOOK_AHEAD = 6;
/** In the unit of a log probability. */
const PRICE_PER_TOKEN = 0.5;
/** Any deletion makes a program likelier. So removed symbols count for their worst surprise, and this share of the rest. */
const REST_SHARE = 0.2;
/** Before the symbols ahead are read again, this share of their surprise is expected to go. */
const HOPE = 0.3;
const OPERATION_WEIGHT = 0.5;

/** With a first estimate of each score, which costs no inference. */
function joinsOf({ transcript, numbers, surprise }: Reading, detours: readonly Detour[], ahead: number[]): Join[] {
  const { wordOf, symbols } = transcript;
  const shapes = shapesBefore(symbols);
  const joins: Join[] = [];
  for (const detour of detours) {
    const { at, written, after } = detour;
    let [worst, total] = [0, 0];
    for (let resumes = at; resumes < numbers.length; resumes++) {
      const removed = resumes === at ? 0 : (wordOf[resumes - 1] as number) - (wordOf[at] as number) + 1;
      if (removed > MAX_REMOVED_TOKENS) break;
      worst = Math.max(worst, surprise[resumes] as number);
      total += surprise[resumes] as number;
      const rejoin = after.next[numbers[resumes] as number] as number;
      // A change that ends as the program does is a shorter one, found elsewhere.
      const isNew = resumes > at ? written.at(-1) !== numbers[resumes - 1] : written.length > 0;
      if (!isNew || shapes[resumes] !== detour.shape || rejoin < MIN_REJOIN_LOG_PROBABILITY) continue;
      const gain = detour.logProbability + rejoin + worst + REST_SHARE * (total - worst);
      const price = PRICE_PER_TOKEN * Math.max(detour.tokens, removed);
      joins.push({ detour, resumes, score: gain - price + HOPE * (ahead[resumes] as number) });
    }
  }
  return joins;
}

/** For each join, the surprise at the symbols that follow the one at which it resumes. */
async function surpriseAhead({ network, problem, numbers }: Reading, joins: readonly Join[]): Promise<number[]> {
  const rows = joins.map(({ detour, resumes }) => ({
    state: detour.after,
    symbols: Array.from({ length: LOOK_AHEAD }, (_, i) => numbers[resumes + i] ?? 0),
  }));
  const read = await network.read(problem, rows);
  return joins.map(({ resumes }, row) =>
    sum(numbers.slice(resumes + 1, resumes + 1 + LOOK_AHEAD).map((symbol, i) => -(read[row]?.[i]?.[symbol] as number))),
  );
}

/** For each join, how far the SVM's score for its operation falls short of the best. */
async function operationDoubts({ network, numbers }: Reading, joins: readonly Join[]): Promise<number[]> {
  const places = joins.map(({ detour: { at, written }, resumes }) => ({
    previous: numbers[at - 1] ?? 0,
    actual: numbers[at] as number,
    predicted: written[0] ?? (numbers[resumes] as number),
  }));
  const scores = await network.operations(numbers, places);
  return joins.map(({ detour: { at, written }, resumes }, i) => {
    const operation = resumes === at ? 'insert' : written.length === 0 ? 'delete' : 'replace';
    const row = scores[i] as Float32Array;
    return Math.max(...row) - (row[OPERATIONS.indexOf(operation)] as number);
  });
}

/** The best changes that the detours make, best first. */
export async function rateChanges(reading: Reading, detours: readonly Detour[], count: number): Promise<RatedChange[]> {
  const { surprise, vocabulary } = reading;
  const ahead = surprise.map((_, at) => sum(surprise.slice(at + 1, at + 1 + LOOK_AHEAD)));
  const joins = joinsOf(reading, detours, ahead)
    .sort((a, b) => b.score - a.score)
    .slice(0, count);
  const [now, doubts] = [await surpriseAhead(reading, joins), await operationDoubts(reading, joins)];
  return joins
    .map(({ detour: { at, written }, resumes, score }, i) => ({
      at,
      removed: resumes - at,
      symbols: written.map((symbol) => vocabulary.symbolOf(symbol)),
      score:
        score + (1 - HOPE) * (ahead[resumes] as number) - (now[i] as number) - OPERATION_WEIGHT * (doubts[i] as number),
    }))
    .sort((a, b) => b.score - a.score);
}
