import {
  type CcmMethod,
  type EmbeddingMethod,
  InputError,
  type ProposerName,
  type SearchOptions,
  searchWith,
} from '../../core/common/index.js';
import { readLlmPolicy } from '../../core/llm/index.js';
import { selectCoursesWithProblems } from '../../core/store/courses.js';
import { noCourseIn } from '../../core/store/database.js';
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
      budgetSeconds: flags.budget ?? config.budgetSeconds,
    },
  };
}

/** The course that the command is about, which must have been imported. The caller closes its database. */
export function storeFrom(flags: CommonFlags, { readOnly = false } = {}): Store {
  const { data, course } = loadConfig();
  const store = openStore(flags.data ?? data, flags.course ?? course, { readOnly });
  if (selectCoursesWithProblems(store.db).some(({ id }) => id === store.courseId)) return store;
  store.db.close();
  throw noCourseIn(store.folder, `holds no problems for the course "${store.course}"`);
}
