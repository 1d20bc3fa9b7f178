/** How a ranker would have done on programs that it did not learn from. */
import type { Tally } from '../../../../models/ranker/manifest.js';
import type { Chances } from '../../../../models/ranker/network.js';
import { groupBy, mean, sum } from '../../../../sandboxes/collections.js';
import { ratedIn, shownOf } from '../../../diagnosis/index.js';
import type { Lesson } from './examples.js';

/** Of confidence, for comparing it with what happened. */
const BINS = 5;
const LEAST_CHANCE = 1e-6;

/** A lesson, and what a ranker made of it. */
export type Trial = [Lesson, Chances];

function tallyOf(agreements: readonly boolean[]): Tally {
  const agreed = agreements.filter(Boolean).length;
  return { agreed, differed: agreements.length - agreed };
}

/** No hint is worth less than one that agrees, and more than one that does not. */
export const worthOf = ({ agreed, differed }: Tally): number => agreed - differed;

function shown(trials: readonly Trial[]): { chance: number; agrees: boolean }[] {
  return trials.flatMap(([lesson, chances]) => {
    const rated = ratedIn(lesson, chances);
    const chosen = shownOf(rated);
    return chosen ? { chance: chosen.chance, agrees: !!lesson.example.changes.labels[rated.indexOf(chosen)] } : [];
  });
}

export const tallyByRanker = (trials: readonly Trial[]): Tally => tallyOf(shown(trials).map(({ agrees }) => agrees));

export function tallyByRules(lessons: readonly Lesson[]): Tally {
  return tallyOf(
    lessons.flatMap(({ contenders, example }) =>
      example.changes.labels.filter((_, i) => contenders[i]?.ruled === 'code'),
    ),
  );
}

export function calibrationError(trials: readonly Trial[]): number {
  const hints = shown(trials);
  const bins = groupBy(hints, ({ chance }) => Math.floor(BINS * chance)).values();
  const gaps = [...bins].map(
    (bin) => bin.length * Math.abs(mean(bin.map(({ chance, agrees }) => chance - Number(agrees)))),
  );
  return sum(gaps) / (hints.length || 1);
}

export function firstPlaceShare(trials: readonly Trial[]): number {
  return mean(
    trials.map(([{ example }, { places }]) => Number(!!example.places.labels[places.indexOf(Math.max(...places))])),
  );
}

/** It uses every change's chance, and so tells two rankers apart on fewer programs than a tally does. */
export function logLoss(trials: readonly Trial[]): number {
  const lossOf = (agrees: boolean, chance = 0): number =>
    -Math.log(Math.max(LEAST_CHANCE, agrees ? chance : 1 - chance));
  return mean(
    trials.map(([{ example }, { changes }]) =>
      mean(example.changes.labels.map((agrees, i) => lossOf(agrees, changes[i]))),
    ),
  );
}
