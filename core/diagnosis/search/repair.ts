import type { Language } from '../../../sandboxes/sandbox.js';
import type { LlmPolicy } from '../../llm/index.js';
import type { Grade, Mask } from '../../problem/index.js';

/** The proposers that need `rung train`. */
export const MODELS = ['ccm', 'embedding'] as const;
export type ModelName = (typeof MODELS)[number];

export const PROPOSERS = ['peer', 'mutation', 'history', ...MODELS, 'llm'] as const;
export type ProposerName = (typeof PROPOSERS)[number];

/** How the `ccm` proposer uses its model. The last two are the published method and its baseline, for comparison. */
export const CCM_METHODS = ['beam', 'published', 'single-pass'] as const;
export type CcmMethod = (typeof CCM_METHODS)[number];

/** How the `embedding` proposer uses past edits: carries them over, decodes their embeddings as published, or both. */
export const EMBEDDING_METHODS = ['carry', 'decode', 'both'] as const;
export type EmbeddingMethod = (typeof EMBEDDING_METHODS)[number];

export interface SearchOptions {
  proposers: readonly ProposerName[];
  ccm: CcmMethod;
  embedding: EmbeddingMethod;
  /** Asks for one step that gives exactly this mask, in place of a fix. It has a mark for each of the tests. */
  want?: Mask | undefined;
  /** Wall time for a whole request; more in a language whose pace is slow. The search stops once no smaller fix is likely. */
  budgetSeconds: number;
  /** A pseudonym in the history. That student's attempts, and the trained models, are left out of this search. */
  without?: string | undefined;
  /** The one hosted language model to which the code may be sent, as students are told of it. By default none. */
  hostedModel?: string | null;
}

/** `embedding` is left out, because the search found no more small fixes with it, and `llm` needs setting up. */
export const DEFAULT_SEARCH: SearchOptions = {
  proposers: PROPOSERS.filter((name) => name !== 'embedding' && name !== 'llm'),
  ccm: 'beam',
  embedding: 'carry',
  budgetSeconds: 7,
};

/** The default search. Naming a method for `embedding` switches that proposer on, as `readLlmPolicy()` may `llm`. */
export function searchWith(embedding: EmbeddingMethod | undefined, llm?: LlmPolicy): SearchOptions {
  const proposers = [...DEFAULT_SEARCH.proposers];
  if (embedding) proposers.push('embedding');
  if (llm?.proposes) proposers.push('llm');
  const hostedModel = llm?.hostedModel ?? null;
  return { ...DEFAULT_SEARCH, proposers, embedding: embedding ?? DEFAULT_SEARCH.embedding, hostedModel };
}

/** One place that a step changes, described without its new text. */
export interface Change {
  operation: 'insert' | 'delete' | 'replace' | 'move';
  /** What kind of thing, in a student's words: `comparison operator`, `return statement`. */
  what: string;
  /** A line of the text before the step. An insertion counts as the line before which it goes. */
  line: number;
  /** Whether an insertion adds whole lines, or goes within `line`. */
  ownLine: boolean;
}

export interface Step {
  /** The whole program after this step. */
  code: string;
  /** What that program was seen to give; null if it does not compile yet. */
  mask: Mask | null;
  /** It took so long that some tests were not run. */
  slow?: true;
  changes: Change[];
  /** What showing it gives away, in the tokens that the budget for code counts. */
  newTokens: number;
  /** Too large to be a hint, so never shown as code. */
  tooLarge: boolean;
  /** The function that the step changes most, if any. */
  within: string | null;
}

/** What a search found. Everything here has been run with the course's real toolchain. */
export interface Repair {
  /** The whole program with every test passing, or null if only a step was found. */
  fix: string | null;
  /** The first step, which the ladder reveals. */
  step: Step;
  /** Steps from the student's program to the fix, the first included; null without a fix. */
  stepsLeft: number | null;
  /** The fix keeps so little of the program that the approach is wrong, and no single place is to blame. */
  rewrite: boolean;
  /** Lines of the student's text that the fix touches, the one that the `location` rung names first. */
  lines: number[];
  /** A proposer's name, or `compiler` for a fix that needed only the compiler's errors mended. */
  proposer: string;
}

/** All that Rung knows about one submission. Plain data, stored as it is. */
export interface Analysis {
  grade: Grade;
  /** Null when the program passes, is in another language, or has no checked step. */
  repair: Repair | null;
  /** Set when the program does not compile and is plainly written in this other language. */
  writtenIn: Language | null;
  seconds: number;
  /** Set when load cut the search short or left it out. A full search may find more, so this is not one to keep. */
  effort?: 'shortened' | 'skipped';
}
