/** The trained correct-code models of a models folder. */
import { z } from 'zod';
import { ModelFile, readModelFile } from '../files.js';
import { NetworkList, Provenance } from '../list.js';
import { Figures, Recipe } from './job.js';
import { Network } from './network.js';

const NetworkRecord = Provenance.extend({
  language: z.string(),
  /** In the order in which the network numbers them. `history` is a hash of the attempts that were read. */
  trainedOn: z.array(z.object({ problem: z.string(), programs: z.int(), history: z.string() })),
  /** How many of the SVM's examples came from students' own corrections, and how many from corrupted programs. */
  corrections: z.object({ real: z.int(), corrupted: z.int() }),
  /** The problems of which it has read no held-out student's program. The first release did not record them. */
  spares: z.array(z.string()).optional(),
  recipe: Recipe,
  figures: Figures,
  vocabulary: z.array(z.string()),
  lstm: ModelFile,
  svm: ModelFile,
});
export type NetworkRecord = z.infer<typeof NetworkRecord>;

export const CODE_MODELS = new NetworkList('ccm.json', NetworkRecord, ({ lstm, svm }) => [lstm, svm]);

export async function openNetwork(folder: string, { lstm, svm, vocabulary, recipe }: NetworkRecord): Promise<Network> {
  const size = { symbols: vocabulary.length, units: recipe.units };
  return Network.open(readModelFile(folder, lstm), readModelFile(folder, svm), size);
}
