/** The rankers of a models folder, and the one that comes with Rung. */
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { z } from 'zod';
import { ModelFile, readModelFile } from '../files.js';
import { NetworkList, Provenance } from '../list.js';
import { keptOpen } from '../open.js';
import { HEADS } from './job.js';
import { Ranker } from './network.js';

/** How one way of choosing did on the programs of students whom it had not learned from. */
const Tally = z.object({
  /** Programs whose hint was a change that their author made too, and those whose hint was another. */
  agreed: z.int(),
  differed: z.int(),
});
export type Tally = z.infer<typeof Tally>;

const RankerRecord = Provenance.extend({
  /** `history` is a hash of the attempts that were read. */
  trainedOn: z.array(z.object({ problem: z.string(), history: z.string() })),
  cases: z.object({ past: z.int(), planted: z.int() }),
  figures: z.object({
    measuredOn: z.enum(['past', 'planted']),
    rules: Tally,
    shipped: Tally,
    trained: Tally,
    /** With each network that it reads left out. */
    without: z.record(z.string(), Tally),
    /** How far its confidence was from the share that agreed, on average. */
    calibrationError: z.number(),
    /** The share of the programs in which the statement that it put first was one that the author changed. */
    firstPlace: z.number(),
  }),
  /** False if it did no better than the shipped one. It is listed all the same, so that it is not trained again. */
  inUse: z.boolean(),
  features: z.record(z.enum(HEADS), z.array(z.string())),
  model: ModelFile,
});
export type RankerRecord = z.infer<typeof RankerRecord>;

export const RANKERS = new NetworkList('ranker.json', RankerRecord, ({ model }) => [model]);

/** A models folder with one ranker, which is used whatever its `inUse` says. */
export const shippedFolder = (): string =>
  dirname(createRequire(import.meta.url).resolve('#root/models/ranker/shipped/ranker.json'));

export const shippedRecord = (): RankerRecord => RANKERS.read(shippedFolder())[0] as RankerRecord;

export function openRanker(folder: string, { model, features }: RankerRecord): Promise<Ranker> {
  return Ranker.open(readModelFile(folder, model), features);
}

const kept = (folder: string, record: RankerRecord): Promise<Ranker> =>
  keptOpen([folder, record.model], () => openRanker(folder, record));

export const loadShippedRanker = (): Promise<Ranker> => kept(shippedFolder(), shippedRecord());

/** Null if the course has none in use for the problem with this key. */
export async function loadTrainedRanker(folder: string, problem: string): Promise<Ranker | null> {
  const record = RANKERS.read(folder).find(({ serves, inUse }) => inUse && serves.includes(problem));
  return record ? kept(folder, record) : null;
}
