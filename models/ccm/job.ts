/** What the trainer is given for one network, and what it answers. Symbols are indexes into the vocabulary. */
import { z } from 'zod';

export const OPERATIONS = ['insert', 'delete', 'replace'] as const;
export type Operation = (typeof OPERATIONS)[number];

export const Recipe = z.object({
  /** Of the LSTM. */
  units: z.int().positive(),
  dropout: z.number(),
  /** Programs in one step. */
  batch: z.int(),
  epochs: z.int(),
  /** Adam's learning rate. */
  rate: z.number(),
  /** The rate rises at first, then falls to nothing. */
  anneal: z.boolean(),
});
export type Recipe = z.infer<typeof Recipe>;

/** A correct program. Its last symbol is the edge. */
export interface Sequence {
  problem: number;
  symbols: number[];
}

/** One place in a program: the symbol before it, the one that is there, and the one that should be. */
export interface Triple {
  previous: number;
  actual: number;
  predicted: number;
}

/** A wrong program, and the shortest script of edits that corrects it. */
export interface Mistake {
  /** The same for all of one student's. */
  author: number;
  symbols: number[];
  /** `operation` is an index into `OPERATIONS`. */
  corrections: (Triple & { operation: number })[];
}

export interface TrainingJob {
  seed: number;
  /** How many there are of each. */
  symbols: number;
  problems: number;
  recipe: Recipe;
  programs: Sequence[];
  /** By students who are not trained on. */
  heldOut: Sequence[];
  mistakes: Mistake[];
}

/** Null where there were too few students to measure on. */
export const Figures = z.object({
  trainedPerplexity: z.number(),
  heldOutPerplexity: z.number().nullable(),
  /** Of the SVM in ten folds, and of always guessing the commonest operation. */
  operationAccuracy: z.number().nullable(),
  commonestShare: z.number().nullable(),
});

const symbols = z.array(z.int());
const rows = z.array(z.array(z.number()));

export const CcmReport = z.object({
  device: z.string(),
  figures: Figures,
  /** Inputs, with the outputs that the models gave before they were exported. */
  codeProbe: z.object({ problem: z.int(), symbols, next: rows }),
  operationProbe: z.object({ symbols, triples: z.array(z.tuple([z.int(), z.int(), z.int()])), scores: rows }),
});
export type CcmReport = z.infer<typeof CcmReport>;
