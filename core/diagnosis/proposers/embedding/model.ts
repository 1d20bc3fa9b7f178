import { type BankedEdit, readBank } from '../../../../models/embedding/bank.js';
import { EMBEDDING_MODELS, type EmbeddingRecord, editNetworkOf } from '../../../../models/embedding/manifest.js';
import type { EditNetwork } from '../../../../models/embedding/network.js';
import { ModelError } from '../../../../models/errors.js';
import { RETRAIN, readModelFile } from '../../../../models/files.js';
import { keptOpen } from '../../../../models/open.js';
import { idKey, type Problem, testsHash } from '../../../problem/index.js';
import { ownSpelling, pretrainedSpelling, type Spelling } from './spelling.js';

/** A network, with the past edits of one of its problems. */
export interface EditModel {
  network: EditNetwork;
  spelling: Spelling;
  edits: BankedEdit[];
}

/** Null if none has been trained. */
export function findEdits(folder: string, problem: Problem): { record: EmbeddingRecord; edits: BankedEdit[] } | null {
  const key = idKey(problem.id);
  const record = EMBEDDING_MODELS.read(folder).find(({ serves }) => serves.includes(key));
  const entry = record?.trainedOn.find((each) => each.problem === key);
  if (!record || !entry) return null;
  if (entry.tests !== testsHash(problem)) {
    throw new ModelError(`The tests of ${problem.id} have changed since its edit model was trained. ${RETRAIN}`);
  }
  return { record, edits: readBank(folder, entry.bank, record.shape.width) };
}

export async function loadEditModel(folder: string, problem: Problem): Promise<EditModel | null> {
  const found = findEdits(folder, problem);
  if (!found) return null;
  const { record, edits } = found;
  const { vocabulary } = record;
  const { network, spelling } = await keptOpen([folder, ...Object.values(record.parts)], async () => {
    const network = editNetworkOf(folder, record);
    const spelling = Array.isArray(vocabulary)
      ? ownSpelling(vocabulary)
      : await pretrainedSpelling(readModelFile(folder, vocabulary));
    return { network, spelling, close: () => network.close() };
  });
  return { network, spelling, edits };
}
