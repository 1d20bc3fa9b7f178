/** Works out what is wrong with one program, and finds a checked step. It knows nothing of students or the database. */

export { explainDiagnostic } from './compile/explain.js';
export { analyse } from './diagnose.js';
export { changesFor } from './proposers/ccm/index.js';
export { type CodeModel, loadCodeModel } from './proposers/ccm/model.js';
export { suspectsIn } from './proposers/ccm/trials.js';
export { decodeNext } from './proposers/embedding/decode.js';
export { type EditModel, findEdits, loadEditModel } from './proposers/embedding/model.js';
export { retrieve } from './proposers/embedding/retrieve.js';
export {
  MAX_SYMBOLS,
  ownSpelling,
  pretrainedSpelling,
  type Spelling,
  type Spelt,
  signsIn,
} from './proposers/embedding/spelling.js';
export { proposeFromHistory } from './proposers/history/index.js';
export { Ingredients } from './proposers/ingredients.js';
export { type AskForFix, type Models, modelsFor, NO_MODELS, type WrongProgram } from './proposers/models.js';
export { proposeMutations } from './proposers/mutation/index.js';
export { proposePeerEdits } from './proposers/peer/index.js';
export { describeStep } from './search/describe.js';
export { effortFor } from './search/effort.js';
export { hunksBetween, maxEditLength } from './search/hunks.js';
export { codeTokens } from './search/new-tokens.js';
export { inOwnLayout } from './search/own-layout.js';
export { type Proposal, ProposalQueue } from './search/proposal-queue.js';
export {
  type Analysis,
  CCM_METHODS,
  type CcmMethod,
  type Change,
  DEFAULT_SEARCH,
  EMBEDDING_METHODS,
  type EmbeddingMethod,
  MODELS,
  type ModelName,
  PROPOSERS,
  type ProposerName,
  type Repair,
  type SearchOptions,
  type Step,
  searchWith,
} from './search/repair.js';
export { buildIndex, INDEX_VERSION, type RepairIndex } from './search/repair-index.js';
export { Screener } from './search/screener.js';
export { SMALL_SHARE } from './search/search.js';
export { hiddenTestDetector } from './search/secrets.js';
export { RepairTask } from './search/task.js';
export { leavingOut } from './search/without.js';
