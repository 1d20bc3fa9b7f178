/** What the ranker's trainer is given, and what it reports. */
import { z } from 'zod';

/** By name. One that is left out is 0, and one that a ranker does not know is ignored. */
export type Features = Record<string, number>;

/** The ranker rates the statements of a program, and changes to it. */
export const HEADS = ['places', 'changes'] as const;
export type Head = (typeof HEADS)[number];

/** One wrong program. A label says whether its author's own mend changed that statement, or made that change. */
export interface Example extends Record<Head, { features: Features[]; labels: boolean[] }> {
  /** No author is on both sides of a fold. */
  author: number;
  weight: number;
}

export interface RankerJob {
  examples: Example[];
  /** The ranker to start from and stay near, if any. */
  base: { model: string; features: Record<Head, string[]> } | null;
  /** A ranker is fitted for each of these lists, blind to the features whose names begin with a word of it. */
  blindTo: string[][];
}

const Chances = z.array(z.array(z.number()));

export const RankerReport = z.array(
  z.object({
    features: z.record(z.enum(HEADS), z.array(z.string())),
    /** For each example's rows, by a ranker that had not seen its author. */
    heldOut: z.record(z.enum(HEADS), Chances),
    /** For the first example's rows, by the exported ranker. */
    probe: z.record(z.enum(HEADS), z.array(z.number())),
  }),
);
