/** Looks a problem up by what people call it, which is seldom its id to the letter. */
import { append } from '../../../sandboxes/collections.js';
import { idKey, keysOf, type Listing, MAX_ID_CHARS } from '../../problem/index.js';

/** Each gives every problem that fits. */
export interface Directory<T> {
  problems: readonly T[];
  exactly(typed: string): T[];
  /** `Lab 2 ex3.c` is `lab02-ex03`, unless it is exactly another problem. */
  loosely(typed: string): T[];
  byTitle(typed: string): T[];
}

const EXTENSION = /\.(c|cc|cpp|java|py|txt)$/;
const ONLY_WORDS = /^[\p{L}\p{M}\p{N}.-]+$/u;

/** Without separators or leading zeros. Numbers stay apart, since `1.2` is not `12`. */
function looseKey(key: string): string {
  return key.replace(/\d+/g, (digits) => `#${digits.replace(/^0+(?=\d)/, '')}`).replace(/[^\p{L}\p{M}\p{N}#]/gu, '');
}

function indexBy<T>(problems: readonly T[], keys: (problem: T) => string[]): (key: string) => T[] {
  const index = new Map<string, T[]>();
  for (const problem of problems) {
    for (const key of new Set(keys(problem))) if (key) append(index, key, problem);
  }
  return (key) => index.get(key) ?? [];
}

export function directoryOf<T extends Listing>(problems: readonly T[]): Directory<T> {
  const exact = indexBy(problems, keysOf);
  const loose = indexBy(problems, (problem) => keysOf(problem).map(looseKey));
  const titled = indexBy(problems, ({ title }) => [looseKey(idKey(title))]);
  const keyOf = (typed: string): string => (typed.length > MAX_ID_CHARS ? '' : idKey(typed));
  return {
    problems,
    exactly: (typed) => exact(keyOf(typed)),
    loosely(typed) {
      const key = keyOf(typed);
      if (exact(key).length > 0 || !ONLY_WORDS.test(key)) return exact(key);
      return loose(looseKey(key.replace(EXTENSION, '')));
    },
    byTitle: (typed) => titled(looseKey(keyOf(typed))),
  };
}
