/** What every group shares: errors, hashes, text, the environment, and the shape of a reply. */

export { CACHE_SECONDS } from './cache.js';
export {
  FORMAT_IDS,
  type FormatId,
  PLATFORMS,
  type Platform,
  ROLES,
  type Role,
  SWITCHES,
  type Switch,
} from './choices.js';
export { showControls } from './controls.js';
export { counted } from './counted.js';
export { DEFAULT_QUEUE_LIMIT, DEFAULTS, type Defaults, MAX_WAIT_MINUTES } from './defaults.js';
export { number, parseEnvironment, type Variables } from './environment.js';
export { checkNames, faultsInFile } from './environment-keys.js';
export { hashOf } from './hash.js';
export { InputError, inField } from './input-error.js';
export { CAP_SETTINGS, CAPS, type Cap, LEVELS, type Level } from './level.js';
export { type Random, seededRandom } from './random.js';
export {
  type Block,
  codeBlock,
  inline,
  listed,
  loggedText,
  type Part,
  plainText,
  type Reply,
  say,
  table,
  text,
} from './reply.js';
export { connect } from './rpc.js';
export {
  type CarriedFix,
  CCM_METHODS,
  type CcmMethod,
  DEFAULT_SEARCH,
  EMBEDDING_METHODS,
  type EmbeddingMethod,
  MODELS,
  type ModelName,
  NETWORKS,
  PROPOSERS,
  type ProposerName,
  RANKER_CHOICES,
  type RankerChoice,
  type SearchOptions,
  searchWith,
} from './search-options.js';
export { anyList, storedJson } from './stored.js';
export { decodeText, embeddedText, escapeRegExp, parseShare, readBytes, readText, unixLines } from './text.js';
export { JobLost, startThread, type Thread } from './thread.js';
export { createThreadPool } from './thread-pool.js';
