/** Decides which networks a course gets, what each reads, and for how long. */
import type { Recipe, TrainingJob } from '../../../../models/ccm/job.js';
import type { NetworkRecord } from '../../../../models/ccm/manifest.js';
import { hashOf, seededRandom } from '../../../common/index.js';
import { idKey } from '../../../problem/index.js';
import { Vocabulary } from '../../../program/index.js';
import { isHeldOut } from '../trainer.js';
import type { Corpus, Sample } from './corpus.js';
import { countCorrections, mistakesIn } from './mistakes.js';

export interface CodeModelOptions {
  /** One network for each problem with the paper's settings, in place of one for each language. */
  perProblem: boolean;
  units: number;
  /** By default, as many as fit in `SYMBOL_BUDGET`. */
  epochs?: number | undefined;
  seed: number;
}

export interface Plan {
  job: TrainingJob;
  record: Pick<
    NetworkRecord,
    'language' | 'serves' | 'trainedOn' | 'spares' | 'corrections' | 'job' | 'seed' | 'recipe' | 'vocabulary'
  >;
}

/** Distinct correct programs. With fewer, the peers already offer all that a model could learn. */
export const MIN_PROGRAMS = 5;
/** Symbols read in training one course, all epochs together: three to eight minutes of one core. */
const SYMBOL_BUDGET = 4_500_000;
/** A history too large for this many epochs is sampled. */
const MIN_EPOCHS = 6;
const MAX_EPOCHS = 100;
/** Programs of one language from which some students can be spared for measuring. */
const HOLD_OUT_FROM = 100;

const PUBLISHED = { dropout: 0.5, batch: 4, rate: 0.001, anneal: false };
/** Learns more in the few epochs that a CPU can afford. */
const SHARED = { dropout: 0.35, batch: 8, rate: 0.008, anneal: true };

const lengthOf = (samples: readonly Sample[]): number => samples.reduce((sum, { symbols }) => sum + symbols.length, 0);
const sizeOf = (corpora: readonly Corpus[]): number => lengthOf(corpora.flatMap(({ programs }) => programs));

/** Takes programs from the problems that have most, so that time and memory stay bounded however large the history. */
function withinBudget(corpora: readonly Corpus[], seed: number): Corpus[] {
  const shuffled = corpora.map((corpus) => {
    const keyed = corpus.programs.map((sample) => ({ sample, key: hashOf(seed, sample.symbols) }));
    return { ...corpus, programs: keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ sample }) => sample) };
  });
  const capped = (most: number) => shuffled.map((corpus) => ({ ...corpus, programs: corpus.programs.slice(0, most) }));
  let most = Math.max(...corpora.map(({ programs }) => programs.length));
  while (most > MIN_PROGRAMS && sizeOf(capped(most)) * MIN_EPOCHS > SYMBOL_BUDGET) most = Math.floor(most * 0.9);
  return capped(Math.max(most, MIN_PROGRAMS));
}

function split({ programs }: Corpus, holdsOut: boolean, seed: number): { trained: Sample[]; heldOut: Sample[] } {
  const isHeld = ({ author }: Sample) => isHeldOut(author, seed);
  const trained = programs.filter((sample) => !isHeld(sample));
  return holdsOut && trained.length >= MIN_PROGRAMS
    ? { trained, heldOut: programs.filter(isHeld) }
    : { trained: programs, heldOut: [] };
}

function planOf(corpora: readonly Corpus[], recipe: Recipe, seed: number, holdsOut: boolean): Plan {
  const parts = corpora.map((corpus) => ({ corpus, ...split(corpus, holdsOut, seed) }));
  const vocabulary = Vocabulary.of(parts.flatMap(({ trained }) => trained.map(({ symbols }) => symbols)));
  const sequences = (side: 'trained' | 'heldOut') =>
    parts.flatMap((part, problem) =>
      part[side].map(({ symbols }) => ({ problem, symbols: vocabulary.encode(symbols) })),
    );
  const { real, corrupted } = mistakesIn(corpora, vocabulary, seededRandom(seed));
  const job: TrainingJob = {
    seed,
    symbols: vocabulary.symbols.length,
    problems: corpora.length,
    recipe,
    programs: sequences('trained'),
    heldOut: sequences('heldOut'),
    mistakes: [...real, ...corrupted],
  };
  const trainedOn = parts.map(({ corpus, trained }) => ({
    problem: idKey(corpus.problem.id),
    programs: trained.length,
    history: corpus.history,
  }));
  const record = {
    language: (corpora[0] as Corpus).problem.language,
    serves: trainedOn.map(({ problem }) => problem),
    trainedOn,
    spares: parts.flatMap(({ corpus, heldOut }) => (heldOut.length > 0 ? idKey(corpus.problem.id) : [])),
    corrections: { real: countCorrections(real), corrupted: countCorrections(corrupted) },
    job: hashOf(job, vocabulary.symbols, trainedOn),
    seed,
    recipe,
    vocabulary: [...vocabulary.symbols],
  };
  return { job, record };
}

/** Each corpus has at least `MIN_PROGRAMS`. */
export function planNetworks(all: readonly Corpus[], { perProblem, units, epochs, seed }: CodeModelOptions): Plan[] {
  const corpora = withinBudget(all, seed);
  const affordable = Math.max(1, Math.min(MAX_EPOCHS, Math.floor(SYMBOL_BUDGET / sizeOf(corpora))));
  const recipe = { units, epochs: epochs ?? affordable, ...(perProblem ? PUBLISHED : SHARED) };
  const groupOf = ({ problem }: Corpus): string => (perProblem ? problem.id : problem.language);
  return [...new Set(corpora.map(groupOf))].map((name) => {
    const group = corpora.filter((corpus) => groupOf(corpus) === name);
    const alike = corpora.filter(({ problem }) => problem.language === group[0]?.problem.language);
    return planOf(group, recipe, seed, alike.flatMap(({ programs }) => programs).length >= HOLD_OUT_FROM);
  });
}
