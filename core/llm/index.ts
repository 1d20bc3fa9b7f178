/** The optional language model: its settings, and asking it a question. */

export { askOnce, askQuietly, NoAnswer, type Question } from './chat.js';
export { type LlmConfig, readLlmConfig, readLlmPolicy } from './config.js';
export { checkLlm } from './doctor.js';
export {
  type Assignment,
  describeAssignment,
  hintWithoutComments,
  MAX_PROGRAM_CHARS,
  withoutComments,
} from './material.js';
export { openRemembering } from './remembering.js';
export { type ExplainedLevel, keepsToRung, plainAnswer, plainSentence } from './sentence.js';
export { LlmError } from './transport.js';
