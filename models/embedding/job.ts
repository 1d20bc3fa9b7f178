/** What the trainer is given for the embedding model, and what it answers. */
import { z } from 'zod';

/** The first three are the published ones. */
export const LOSSES = ['contrastive', 'reconstruction', 'regularisation', 'script', 'cause'] as const;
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
  /** The backbone's highest learning rate. */
  rate: z.number(),
  /** A model of the first release has only the published losses. */
  weights: z.partialRecord(z.enum(LOSSES), z.number()),
});
export type Recipe = z.infer<typeof Recipe>;

export interface JobProgram {
  problem: number;
  symbols: number[];
  /** The length of each of its windows. */
  windows: number[];
  /** Of brackets, before each symbol and after the last. */
  depths: number[];
  /** Null for a program with a planted slip. Each of the others gets a vector, whether or not it is trained on. */
  mask: string | null;
}

export interface JobEdit {
  /** Indexes into the programs. */
  before: number;
  after: number;
  /** A student made it, it mends a planted slip, or it is one of those backwards or two of those in a row. */
  source: 'history' | 'planted' | 'derived';
  /** Its actions, with the state in which each is taken. */
  script: Record<'actions' | 'cursors' | 'unclosed', number[]>;
  /** The numbers of the mistakes that it mends, as far as they are known. */
  causes: number[];
}

export interface EmbeddingJob {
  seed: number;
  /** The size of the vocabulary. */
  symbols: number;
  /** How many there are to tell apart. */
  causes: number;
  recipe: Recipe;
  programs: JobProgram[];
  /** Those to train on. */
  edits: JobEdit[];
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
  /** The most symbols that the encoder reads at once. A model of the first release reads only a program's start. */
  window: z.int().optional(),
  /** The sizes of the script decoder's marks and memory. A model of the first release has no such decoder. */
  script: z.object({ marks: z.int(), memory: z.int() }).optional(),
});
export type Shape = z.infer<typeof Shape>;

const floats = z.array(z.number());

export const EmbeddingReport = z.object({
  device: z.string(),
  shape: Shape,
  /** What the model made of the job's first edit before it was exported. */
  probe: z.object({
    vector: floats,
    embedding: floats,
    causes: floats,
    /** The log probabilities of the later program's first symbols, and of the script's actions. */
    symbols: floats,
    actions: floats,
  }),
});
export type EmbeddingReport = z.infer<typeof EmbeddingReport>;
