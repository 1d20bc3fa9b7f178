/** How a search reaches the trained models and the language model, and goes on without one that fails. */
import { ModelError } from '../../../models/errors.js';
import type { Grade, Problem } from '../../problem/index.js';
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
  llm: AskForFix;
}

export const NO_MODELS: Models = { ccm: async () => null, embedding: async () => null, llm: async () => null };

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
  return {
    ccm: consulting(() => loadCodeModel(folder, problem), onFault),
    embedding: consulting(() => loadEditModel(folder, problem), onFault),
    llm,
  };
}
