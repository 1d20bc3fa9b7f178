/** The trained embedding models of a models folder. */
import { z } from 'zod';
import { ModelFile, readModelFile } from '../files.js';
import { NetworkList, Provenance } from '../list.js';
import { Recipe, Shape } from './job.js';
import { EditNetwork, PARTS, SCRIPT_PARTS } from './network.js';

const EmbeddingRecord = Provenance.extend({
  trainedOn: z.array(
    z.object({
      problem: z.string(),
      /** Those trained on. The bank also has those of the students who were kept out. */
      edits: z.int(),
      /** Hashes of the attempts that were read, and of the tests that gave their masks. */
      history: z.string(),
      tests: z.string(),
      bank: ModelFile,
    }),
  ),
  recipe: Recipe,
  shape: Shape,
  /** How well distance tells similar edits from others, on students who were kept out. Null if there were too few. */
  separation: z.number().nullable(),
  /** The network's own symbols, or the file of a pretrained backbone's tokenizer. */
  vocabulary: z.union([z.array(z.string()), ModelFile]),
  parts: z.record(z.enum(PARTS), ModelFile),
  /** Absent if `shape` has no `script`. */
  scriptParts: z.record(z.enum(SCRIPT_PARTS), ModelFile).optional(),
});
export type EmbeddingRecord = z.infer<typeof EmbeddingRecord>;

export const EMBEDDING_MODELS = new NetworkList(
  'embedding.json',
  EmbeddingRecord,
  ({ parts, scriptParts, vocabulary, trainedOn, serves }) => [
    ...Object.values({ ...parts, ...scriptParts }),
    ...(typeof vocabulary === 'string' ? [vocabulary] : []),
    ...trainedOn.filter(({ problem }) => serves.includes(problem)).map(({ bank }) => bank),
  ],
);

export function editNetworkOf(folder: string, { parts, scriptParts, shape }: EmbeddingRecord): EditNetwork {
  const files = { ...parts, ...scriptParts };
  return new EditNetwork((part) => readModelFile(folder, files[part] as string), shape);
}
