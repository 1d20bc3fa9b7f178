/** Which of a problem's past programs are learned from. */

import { hashOf } from '../../../common/index.js';
import { type Attempt, type Problem, passesAll } from '../../../problem/index.js';
import { parseIfSound, transcribe } from '../../../program/index.js';

/** A past attempt that compiles, as the model reads it. */
export interface Sample {
  /** The student; where history names none, each program counts as by another. */
  author: string;
  symbols: string[];
}

export interface Corpus {
  problem: Problem;
  /** A hash of the attempts that this was made from. */
  history: string;
  /** Every correct attempt, and those that are learned from: distinct, and of ordinary length. */
  correct: Sample[];
  programs: Sample[];
  wrong: Sample[];
}

/** The chi-square value that 99% of a normal distribution stays under, at one degree of freedom. */
const CHI_SQUARE_99 = 6.635;

export function withoutOutliers<T extends Pick<Sample, 'symbols'>>(samples: readonly T[]): T[] {
  const meanOf = (of: (length: number) => number) =>
    samples.reduce((sum, { symbols }) => sum + of(symbols.length), 0) / samples.length;
  const mean = meanOf((length) => length);
  const variance = meanOf((length) => (length - mean) ** 2);
  return samples.filter(({ symbols }) => (symbols.length - mean) ** 2 <= CHI_SQUARE_99 * variance);
}

/** Programs that differ only in names, layout or comments are one. */
function distinct(samples: readonly Sample[]): Sample[] {
  return [...new Map(samples.map((sample) => [sample.symbols.join('\0'), sample])).values()];
}

/** The problem's language must be loaded. */
export function corpusOf(problem: Problem, history: readonly Attempt[]): Corpus {
  const [correct, wrong]: [Sample[], Sample[]] = [[], []];
  for (const { code, mask, student } of history) {
    const isCorrect = passesAll(mask);
    const program = isCorrect || (mask !== null && student !== null) ? parseIfSound(problem.language, code) : null;
    if (program)
      (isCorrect ? correct : wrong).push({ author: student ?? hashOf(code), symbols: transcribe(program).symbols });
  }
  return { problem, history: hashOf(history), correct, programs: withoutOutliers(distinct(correct)), wrong };
}
