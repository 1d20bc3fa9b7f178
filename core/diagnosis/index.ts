/** Works out what is wrong with one program, and finds a checked step. It knows nothing of students or the database. */

export { explainDiagnostic } from './compile/explain.js';
export { diagnose } from './diagnose.js';
export { type Diagnosis, type Finding, mayPassByLuck, undiagnosed } from './diagnosis.js';
export { isPure, nextAfter, printsOutput, readsInput, writeAt } from './evidence/facts/effects.js';
export { nameByGaps } from './explaining/by-gaps.js';
export { allCauses, blanksIn, causeOf } from './explaining/catalogue.js';
export { type Filled, withoutExample } from './explaining/explanation.js';
export { match, readPattern } from './explaining/pattern.js';
export { plays, type RoleName } from './explaining/roles.js';
export { referenceFilesOf } from './files/context.js';
export { changesFor } from './proposers/ccm/index.js';
export { type CodeModel, loadCodeModel } from './proposers/ccm/model.js';
export { type EditModel, findEdits, loadEditModel } from './proposers/embedding/model.js';
export { nextPrograms } from './proposers/embedding/next.js';
export { retrieve } from './proposers/embedding/retrieve.js';
export { decodeExactly } from './proposers/embedding/script.js';
export {
  MAX_SYMBOLS,
  ownSpelling,
  pretrainedSpelling,
  type Spelling,
  type Spelt,
  signsIn,
} from './proposers/embedding/spelling.js';
export { Ingredients } from './proposers/ingredients.js';
export { PROPOSER_LIST } from './proposers/list.js';
export {
  type AskForFix,
  type Models,
  modelsFor,
  NO_MODELS,
  shippedModels,
  type WrongProgram,
} from './proposers/models.js';
export { shownOf } from './ranking/learned/choice.js';
export { featuresOf, ratedIn } from './ranking/learned/rating.js';
export { type Scene, sceneOf, statementsChanged } from './ranking/learned/scene.js';
export type { Shortlist } from './ranking/learned/shortlist.js';
export { revisionOf } from './ranking/revision.js';
export { suspectsIn } from './research/ccm-trials.js';
export { decodeNext } from './research/decode.js';
export { diagnoseWithEach } from './research/rankers.js';
export { diagnoseVariant, isVariant } from './research/variants.js';
export { carryOver } from './search/carry.js';
export { describeStep } from './search/describe.js';
export { budgetOf, expectedMs } from './search/effort.js';
export { hunksBetween, maxEditLength } from './search/hunks.js';
export { codeTokens } from './search/new-tokens.js';
export { inOwnLayout, tokenChanges } from './search/own-layout.js';
export { type Proposal, ProposalQueue } from './search/proposal-queue.js';
export type { Change, Repair, Step } from './search/repair.js';
export { buildIndex, INDEX_VERSION, type RepairIndex } from './search/repair-index.js';
export { Screener } from './search/screener.js';
export { SMALL_SHARE } from './search/search.js';
export { hiddenTestDetector } from './search/secrets.js';
export { RepairTask } from './search/task.js';
export { LEFT_OUT, leavingOut } from './search/without.js';
export { type Example, exampleOf } from './showing/example.js';
export type { Hotspot, Symptom } from './showing/symptom.js';
export {
  type Column,
  type Focus,
  type Table,
  type Trace,
  type TraceEvent,
  UNKNOWN_VALUE,
  withFewDecimals,
} from './tracing/trace.js';
export { type ChangeKey, ChangeKeys } from './vetoes/change-key.js';
export { includesChange, keyOfHint, Vetoes } from './vetoes/vetoes.js';
