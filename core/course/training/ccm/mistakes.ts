/** The SVM's examples: wrong programs, each with the shortest script that corrects it. */

import { type Mistake, OPERATIONS } from '../../../../models/ccm/job.js';
import { groupBy } from '../../../../sandboxes/collections.js';
import type { Random } from '../../../common/index.js';
import { distance, EDGE, kindOf, type Vocabulary } from '../../../program/index.js';
import type { Corpus, Sample } from './corpus.js';
import { shortestScript } from './edit-script.js';

/** Symbols. The script between programs further apart is an accident of alignment, and teaches nothing. */
const MAX_APART = 10;
/** A student's correct attempts that each wrong one is compared with. */
const MAX_COMPARED = 5;
/** With fewer real examples than this of any operation, corrupted programs are added. */
const MIN_PER_OPERATION = 10;
const CORRUPTED_PROGRAMS = 600;
/** Wrong attempts read for one network, which bounds the SVM's time and memory. */
const MAX_WRONG = 20_000;

interface Pair {
  author: string;
  wrong: string[];
  correct: string[];
}

/** Each wrong attempt with its author's nearest correct one. */
function realPairs({ wrong, correct }: Corpus, most: number): Pair[] {
  const byAuthor = groupBy(correct, ({ author }) => author);
  const pairs = wrong.slice(0, most).flatMap(({ author, symbols }) => {
    const [nearest] = (byAuthor.get(author) ?? [])
      .filter((each) => Math.abs(each.symbols.length - symbols.length) <= MAX_APART)
      .slice(0, MAX_COMPARED)
      .map((each) => ({ correct: each.symbols, apart: distance(symbols, each.symbols) }))
      .sort((a, b) => a.apart - b.apart);
    return nearest && nearest.apart <= MAX_APART ? [{ author, wrong: symbols, correct: nearest.correct }] : [];
  });
  return [...new Map(pairs.map((pair) => [[pair.author, ...pair.wrong].join('\0'), pair])).values()];
}

/** Drops a symbol, adds one, or swaps one for another of its kind. */
function corrupted({ author, symbols }: Sample, random: Random): Pair {
  const body = symbols.filter((symbol) => symbol !== EDGE);
  const at = random.integer(0, body.length - 1);
  const alike = body.filter((symbol) => kindOf(symbol) === kindOf(body[at] as string));
  const wrong = random.pick([
    symbols.toSpliced(at, 1),
    symbols.toSpliced(at, 0, random.pick(body)),
    symbols.with(at, random.pick(alike)),
  ]);
  return { author, wrong, correct: symbols };
}

export function countCorrections(mistakes: readonly Mistake[]): number {
  return mistakes.reduce((sum, { corrections }) => sum + corrections.length, 0);
}

export function mistakesIn(
  corpora: readonly Corpus[],
  vocabulary: Vocabulary,
  random: Random,
): { real: Mistake[]; corrupted: Mistake[] } {
  const authors = new Map<string, number>();
  const mistakeOf = ({ author, wrong, correct }: Pair): Mistake[] => {
    if (!authors.has(author)) authors.set(author, authors.size);
    const symbols = vocabulary.encode(wrong);
    const corrections = shortestScript(symbols, vocabulary.encode(correct)).map((correction) => ({
      ...correction,
      operation: OPERATIONS.indexOf(correction.operation),
    }));
    return corrections.length > 0 ? [{ author: authors.get(author) as number, symbols, corrections }] : [];
  };

  const real = corpora.flatMap((corpus) => realPairs(corpus, MAX_WRONG / corpora.length)).flatMap(mistakeOf);
  const labels = real.flatMap(({ corrections }) => corrections.map(({ operation }) => operation));
  const enough = OPERATIONS.every((_, label) => labels.filter((each) => each === label).length >= MIN_PER_OPERATION);
  const programs = corpora.flatMap((corpus) => corpus.programs);
  const made = Array.from({ length: enough ? 0 : CORRUPTED_PROGRAMS }, () => corrupted(random.pick(programs), random));
  return { real, corrupted: made.flatMap(mistakeOf) };
}
