import { CODE_MODELS } from './ccm/manifest.js';
import { EMBEDDING_MODELS } from './embedding/manifest.js';

/** Every kind of model, by the name of the proposer that uses it. */
export const NETWORK_LISTS = { ccm: CODE_MODELS, embedding: EMBEDDING_MODELS };
