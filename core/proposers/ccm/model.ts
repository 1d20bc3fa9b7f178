import { openNetwork, readNetworks } from '../../../models/ccm/manifest.js';
import type { Network } from '../../../models/ccm/network.js';
import { ModelError } from '../../../models/errors.js';
import { idKey } from '../../course/ids.js';
import type { Problem } from '../../course/problem.js';
import { Vocabulary } from './vocabulary.js';

/** A network, set to one of its problems. */
export interface CodeModel {
  network: Network;
  vocabulary: Vocabulary;
  /** The network's number for the problem. */
  problem: number;
}

/** Does some work with a problem's model. Null if there is none or it fails, and the search goes on without it. */
export type Consult = <T>(work: (model: CodeModel) => Promise<T>) => Promise<T | null>;

export const NO_MODEL: Consult = async () => null;

/** More than the languages of a course. With a network for each problem, a load costs some milliseconds. */
const MAX_OPEN = 8;

/** By file, in order of last use. A thread serves one request at a time, so none is closed while in use. */
const open = new Map<string, Network>();

/** The list is read every time, so that a model trained while Rung serves is used from the next request on. */
async function loadModel(folder: string, { id, language }: Problem): Promise<CodeModel | null> {
  const key = idKey(id);
  const record = readNetworks(folder).find((each) => each.language === language && each.serves.includes(key));
  if (!record) return null;
  const files = [folder, record.lstm, record.svm].join();
  const network = open.get(files) ?? (await openNetwork(folder, record));
  open.delete(files);
  open.set(files, network);
  for (const [name, oldest] of [...open].slice(0, -MAX_OPEN)) if (open.delete(name)) await oldest.close();
  const problem = record.trainedOn.findIndex((each) => each.problem === key);
  return { network, vocabulary: new Vocabulary(record.vocabulary), problem };
}

/** For one request. The model is loaded when first needed, so it never delays a mask. */
export function consultModel(folder: string, problem: Problem, onFault: (message: string) => void): Consult {
  let loading: Promise<CodeModel | null> | undefined;
  return async (work) => {
    try {
      loading ??= loadModel(folder, problem);
      const model = await loading;
      return model && (await work(model));
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      loading = Promise.resolve(null);
      onFault(error.message);
      return null;
    }
  };
}
