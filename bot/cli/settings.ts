import { join } from 'node:path';
import {
  type CcmMethod,
  type EmbeddingMethod,
  InputError,
  type ProposerName,
  type RankerChoice,
  type SearchOptions,
  searchWith,
} from '../../core/common/index.js';
import { withCourse } from '../../core/course/index.js';
import { readLlmPolicy } from '../../core/llm/index.js';
import type { Store } from '../../core/tutor/index.js';
import { type Config, loadConfig } from '../config.js';

export interface CommonFlags {
  data?: string;
  course?: string;
}

export interface SearchFlags extends CommonFlags {
  proposers?: ProposerName[];
  ccm?: CcmMethod;
  embedding?: EmbeddingMethod;
  ranker?: RankerChoice;
  budget?: number;
}

/** The configuration, with the command line taking precedence. */
export function settingsFrom(flags: SearchFlags): Config & { search: SearchOptions } {
  const config = loadConfig();
  const llm = readLlmPolicy();
  if (flags.proposers?.includes('llm') && !llm.proposes) {
    throw new InputError(
      'The llm proposer needs a language model. Set RUNG_LLM and RUNG_LLM_MODEL, and keep fixes in RUNG_LLM_USES.',
    );
  }
  const search = searchWith(flags.embedding ?? config.embedding, llm);
  return {
    ...config,
    data: flags.data ?? config.data,
    course: flags.course ?? config.course,
    search: {
      ...search,
      proposers: flags.proposers ?? search.proposers,
      ccm: flags.ccm ?? search.ccm,
      ranker: flags.ranker ?? search.ranker,
      budgetSeconds: flags.budget ?? config.budgetSeconds,
    },
  };
}

/** Works on the course that the command is about, which must have been imported. A dry run cannot write. */
export function inCourse<T>(
  flags: CommonFlags & { dryRun?: boolean },
  work: (store: Store) => T | Promise<T>,
): Promise<T> {
  const { data, course } = loadConfig();
  return withCourse({ data: flags.data ?? data, course: flags.course ?? course }, work, flags.dryRun);
}

/** Who is at the terminal, for the logs. */
export const operator = (): string => `terminal:${process.env.USER ?? process.getuid?.()}`;

/** `rung serve` holds it while it runs. */
export const serviceLock = (data: string): string => join(data, 'service.lock');
