import {
  type CcmMethod,
  DEFAULT_SEARCH,
  type EmbeddingMethod,
  type ProposerName,
  type SearchOptions,
} from '../../core/repair/repair.js';
import { type Config, loadConfig } from '../config.js';

export interface CommonFlags {
  data?: string;
}

export interface SearchFlags extends CommonFlags {
  proposers?: ProposerName[];
  ccm?: CcmMethod;
  embedding?: EmbeddingMethod;
  budget?: number;
}

/** The configuration, with the command line taking precedence. */
export function settingsFrom(flags: SearchFlags): Config & { search: SearchOptions } {
  const config = loadConfig();
  return {
    ...config,
    data: flags.data ?? config.data,
    search: {
      proposers: flags.proposers ?? DEFAULT_SEARCH.proposers,
      ccm: flags.ccm ?? DEFAULT_SEARCH.ccm,
      embedding: flags.embedding ?? config.embedding,
      budgetSeconds: flags.budget ?? config.budgetSeconds,
    },
  };
}
