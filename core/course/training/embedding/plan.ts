/** Decides what the embedding model is, and how long it is trained. */
import type { LossWeights, Recipe } from '../../../../models/embedding/job.js';
import { MAX_SYMBOLS } from '../../../diagnosis/index.js';
import { isHeldOut } from '../trainer.js';
import type { SampleEdit } from './corpus.js';

export interface EditModelOptions {
  backbone?: string | undefined;
  /** Of a new network. A pretrained one has its own. */
  width: number;
  /** By default, the paper's 100 epochs; for a new network, no more than fit in `SYMBOL_BUDGET`. */
  steps?: number | undefined;
  /** Those that are left out keep their defaults. */
  weights?: Partial<LossWeights> | undefined;
  seed: number;
}

export const DEFAULT_WEIGHTS: LossWeights = {
  contrastive: 0.5,
  reconstruction: 2,
  regularisation: 0.5,
  script: 4,
  cause: 1,
};

/** In the whole course. With fewer there is nothing to cluster, and the `history` proposer offers all that they hold. */
export const MIN_EDITS = 10;
/** Edits from which a course can spare some students for measuring. */
const HOLD_OUT_FROM = 300;
/** Symbols read in training, all steps together: ten minutes of one core. */
const SYMBOL_BUDGET = 4_300_000;
/** A course with fewer edits gets less, by the root of its share of these. */
const FULL_BUDGET_FROM = 3000;
/** What a step costs whatever it reads, in symbols. */
const STEP_COST = 1000;
/** A batch of long programs has fewer pairs, so that there are still many steps. */
const SYMBOLS_OF_A_BATCH = 3600;
const MIN_BATCH = 2;
const MAX_EPOCHS = 100;
const BATCH = 8;
const LAYERS = 2;
/** The paper's rate suits a pretrained network. A new one has few steps in which to learn everything. */
const RATE = { pretrained: 1e-4, fresh: 3e-3 };

export function trainedEdits(edits: readonly SampleEdit[], seed: number): SampleEdit[] {
  const kept = edits.filter(({ student }) => !isHeldOut(student, seed));
  return edits.length >= HOLD_OUT_FROM && kept.length >= MIN_EDITS ? kept : [...edits];
}

export function recipeFor(edits: readonly SampleEdit[], { backbone, width, steps, weights }: EditModelOptions): Recipe {
  const symbols = edits
    .flatMap(({ before, after }) => [before, after])
    .reduce((sum, { symbols }) => sum + Math.min(symbols.length, MAX_SYMBOLS), 0);
  const ofPair = (2 * symbols) / edits.length;
  const batch = backbone ? BATCH : Math.min(BATCH, Math.max(MIN_BATCH, Math.round(SYMBOLS_OF_A_BATCH / ofPair)));
  const budget = SYMBOL_BUDGET * Math.min(1, Math.sqrt(edits.length / FULL_BUDGET_FROM));
  const affordable = backbone ? Number.POSITIVE_INFINITY : budget / (batch * ofPair + STEP_COST);
  return {
    backbone: backbone ?? null,
    width,
    layers: LAYERS,
    steps: steps ?? Math.ceil(Math.min(affordable, (MAX_EPOCHS * edits.length) / (2 * batch))),
    batch,
    rate: backbone ? RATE.pretrained : RATE.fresh,
    weights: { ...DEFAULT_WEIGHTS, ...weights },
  };
}
