/** How a search is set up. The command line lists these names without loading the search. */

/** The proposers that need `rung train`, and all that it makes. */
export const NETWORKS = ['ccm', 'embedding'] as const;
export const MODELS = [...NETWORKS, 'ranker'] as const;
export type ModelName = (typeof MODELS)[number];

export const PROPOSERS = ['peer', 'mutation', 'history', ...NETWORKS, 'llm'] as const;
export type ProposerName = (typeof PROPOSERS)[number];

/** How the `ccm` proposer uses its model. The last two are the published method and its baseline, for comparison. */
export const CCM_METHODS = ['beam', 'published', 'single-pass'] as const;
export type CcmMethod = (typeof CCM_METHODS)[number];

/**
 * How the `embedding` proposer uses past edits: carries them over, decodes their embeddings as published, does both,
 * or decodes them as edit scripts.
 */
export const EMBEDDING_METHODS = ['carry', 'decode', 'both', 'script'] as const;
export type EmbeddingMethod = (typeof EMBEDDING_METHODS)[number];

/** What chooses among the changes found: the course's own ranker if it has one, the shipped one, or the rules alone. */
export const RANKER_CHOICES = ['trained', 'shipped', 'off'] as const;
export type RankerChoice = (typeof RANKER_CHOICES)[number];

/** What is left of the fix of a student's last program, made in their new one. It has not been run. */
export interface CarriedFix {
  /** The text of the file that it is a fix of. */
  of: string;
  code: string;
  proposer: string;
}

export interface SearchOptions {
  proposers: readonly ProposerName[];
  ccm: CcmMethod;
  embedding: EmbeddingMethod;
  ranker: RankerChoice;
  /** For training the ranker: the diagnosis holds its shortlist, and nothing is worked out for a student to read. */
  shortlist?: true;
  /** Asks for one step that gives exactly this mask, in place of a fix. It has a mark for each of the tests. */
  want?: string | undefined;
  /** The work of a search, in seconds of an ordinary core; more in a slow language. It stops once no smaller fix is likely. */
  budgetSeconds: number;
  /** A pseudonym in the history. That student's attempts, and the trained models, are left out of this search. */
  without?: string | undefined;
  /** The one hosted language model to which the code may be sent, as students are told of it. By default none. */
  hostedModel?: string | null;
  /** The key of each change that staff have ruled out for the problem. The analyst fills this in. */
  vetoed?: string[][];
  /** Tried ahead of the search. It derives from one student's earlier code, so the result is for them alone. */
  carried?: CarriedFix;
}

/** `embedding` is left out, because the search found no more good hints with it, and `llm` needs setting up. */
export const DEFAULT_SEARCH: SearchOptions = {
  proposers: PROPOSERS.filter((name) => name !== 'embedding' && name !== 'llm'),
  ccm: 'beam',
  embedding: 'carry',
  ranker: 'trained',
  budgetSeconds: 7,
};

/** The default search. Naming a method for `embedding` switches that proposer on, as `readLlmPolicy()` may `llm`. */
export function searchWith(
  embedding: EmbeddingMethod | undefined,
  llm?: { proposes: boolean; hostedModel: string | null },
): SearchOptions {
  const proposers = [...DEFAULT_SEARCH.proposers];
  if (embedding) proposers.push('embedding');
  if (llm?.proposes) proposers.push('llm');
  const hostedModel = llm?.hostedModel ?? null;
  return { ...DEFAULT_SEARCH, proposers, embedding: embedding ?? DEFAULT_SEARCH.embedding, hostedModel };
}
