import { CODE_MODELS, openNetwork } from '../../../../models/ccm/manifest.js';
import type { Network } from '../../../../models/ccm/network.js';
import { keptOpen } from '../../../../models/open.js';
import { idKey, type Problem } from '../../../problem/index.js';
import { Vocabulary } from '../../../program/index.js';

/** A network, set to one of its problems. */
export interface CodeModel {
  network: Network;
  vocabulary: Vocabulary;
  /** The network's number for the problem. */
  problem: number;
}

/** Null if none has been trained. */
export async function loadCodeModel(folder: string, { id, language }: Problem): Promise<CodeModel | null> {
  const key = idKey(id);
  const record = CODE_MODELS.read(folder).find((each) => each.language === language && each.serves.includes(key));
  if (!record) return null;
  const network = await keptOpen([folder, record.lstm, record.svm], () => openNetwork(folder, record));
  const problem = record.trainedOn.findIndex((each) => each.problem === key);
  return { network, vocabulary: new Vocabulary(record.vocabulary), problem };
}
