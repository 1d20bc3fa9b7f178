import {
  type CcmMethod,
  type EmbeddingMethod,
  type ProposerName,
  type SearchOptions,
  searchWith,
} from '../../core/repair/repair.js';
import { openStore, type Store } from '../../core/store/store.js';
import { type Config, loadConfig } from '../config.js';

export interface CommonFlags {
  data?: string;
  course?: string;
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
  const search = searchWith(flags.embedding ?? config.embedding);
  return {
    ...config,
    data: flags.data ?? config.data,
    course: flags.course ?? config.course,
    search: {
      proposers: flags.proposers ?? search.proposers,
      ccm: flags.ccm ?? search.ccm,
      embedding: search.embedding,
      budgetSeconds: flags.budget ?? config.budgetSeconds,
    },
  };
}

/** The course that the command is about. The caller closes its database. */
export function storeFrom(flags: CommonFlags): Store {
  const { data, course } = settingsFrom(flags);
  return openStore(data, course);
}
