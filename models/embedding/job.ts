/** What the trainer is given for the embedding model, and what it answers. */
import { z } from 'zod';

export const LOSSES = ['contrastive', 'reconstruction', 'regularisation'] as const;
export type LossWeights = Record<(typeof LOSSES)[number], number>;

export const Recipe = z.object({
  /** A pretrained T5: a name on the Hugging Face hub, or a folder. Null for a new one of `width` and `layers`. */
  backbone: z.string().nullable(),
  width: z.int(),
  /** In the encoder, and as many in the decoder. */
  layers: z.int(),
  steps: z.int(),
  /** Pairs of edits in one step. */
  batch: z.int(),
  /** AdamW's highest learning rate. */
  rate: z.number(),
  weights: z.record(z.enum(LOSSES), z.number()),
});
export type Recipe = z.infer<typeof Recipe>;

export interface EmbeddingJob {
  seed: number;
  /** The size of the vocabulary. */
  symbols: number;
  recipe: Recipe;
  /** Each gets a vector, whether or not it is trained on. */
  programs: { problem: number; symbols: number[]; mask: string }[];
  /** Those to train on, as indexes into `programs`. */
  edits: { before: number; after: number }[];
}

export const Shape = z.object({
  /** Of a program's vector and of an edit's embedding. */
  width: z.int(),
  /** Of the decoder's cache. */
  layers: z.int(),
  heads: z.int(),
  headSize: z.int(),
  /** The symbols with which decoding starts and ends. */
  start: z.int(),
  end: z.int(),
});
export type Shape = z.infer<typeof Shape>;

const floats = z.array(z.number());

export const EmbeddingReport = z.object({
  device: z.string(),
  shape: Shape,
  /** One edit, with what the model made of it before it was exported. */
  probe: z.object({
    before: z.array(z.int()),
    after: z.array(z.int()),
    vector: floats,
    embedding: floats,
    /** Of the first symbols of `after`, when decoding. */
    logProbabilities: floats,
  }),
});
export type EmbeddingReport = z.infer<typeof EmbeddingReport>;
