/** How a search reaches the trained models and the language model, and goes on without one that fails. */
import { ModelError } from '../../../models/errors.js';
import { loadShippedRanker, loadTrainedRanker } from '../../../models/ranker/manifest.js';
import type { Ranker } from '../../../models/ranker/network.js';
import { type Grade, idKey, type Problem } from '../../problem/index.js';
import { type CodeModel, loadCodeModel } from './ccm/model.js';
import { type EditModel, loadEditModel } from './embedding/model.js';

export interface WrongProgram {
  problem: Problem;
  code: string;
  grade: Grade;
  /** The hosted model of which students have been told, if any. */
  hostedModel: string | null;
}

/** The model's answer as it came. Null if there is no model or no answer. */
export type AskForFix = (wrong: WrongProgram) => Promise<string | null>;

/** Does some work with a problem's model. Null if there is none or it fails. */
type Consult<Model> = <T>(work: (model: Model) => Promise<T>) => Promise<T | null>;

export interface Models {
  ccm: Consult<CodeModel>;
  embedding: Consult<EditModel>;
  ranker: Consult<Ranker>;
  llm: AskForFix;
}

const none = async (): Promise<null> => null;

export const NO_MODELS: Models = { ccm: none, embedding: none, ranker: none, llm: none };

function consulting<Model>(load: () => Promise<Model | null>, onFault: (message: string) => void): Consult<Model> {
  let loading: Promise<Model | null> | undefined;
  return async (work) => {
    try {
      loading ??= load();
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

/** What any course has before it has trained anything. */
export function shippedModels(onFault: (message: string) => void): Models {
  return { ...NO_MODELS, ranker: consulting(loadShippedRanker, onFault) };
}

/**
 * For one request. A model is looked up when first needed, so it never delays a mask, and one that is trained while
 * Rung serves is used from the next request on.
 */
export function modelsFor(
  folder: string,
  problem: Problem,
  onFault: (message: string) => void,
  llm = NO_MODELS.llm,
): Models {
  const trained = consulting(() => loadTrainedRanker(folder, idKey(problem.id)), onFault);
  const shipped = shippedModels(onFault).ranker;
  return {
    ccm: consulting(() => loadCodeModel(folder, problem), onFault),
    embedding: consulting(() => loadEditModel(folder, problem), onFault),
    ranker: async (work) => (await trained(work)) ?? shipped(work),
    llm,
  };
}
