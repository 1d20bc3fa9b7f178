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

export const DEFAULT_WEIGHTS: LossWeights = { contrastive: 0.5, reconstruction: 2, regularisation: 0.5 };

/** In the whole course. With fewer there is nothing to cluster, and the `history` proposer offers all that they hold. */
export const MIN_EDITS = 10;
/** Edits from which a course can spare some students for measuring. */
const HOLD_OUT_FROM = 300;
/** Symbols encoded in training, all steps together: ten to twenty minutes of one core. */
const SYMBOL_BUDGET = 4_500_000;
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
  const epochs = backbone ? MAX_EPOCHS : Math.min(MAX_EPOCHS, SYMBOL_BUDGET / symbols);
  return {
    backbone: backbone ?? null,
    width,
    layers: LAYERS,
    steps: steps ?? Math.ceil((epochs * edits.length) / (2 * BATCH)),
    batch: BATCH,
    rate: backbone ? RATE.pretrained : RATE.fresh,
    weights: { ...DEFAULT_WEIGHTS, ...weights },
  };
}
