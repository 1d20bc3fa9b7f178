/** Output that need only hold a text or a pattern. */

import { LRUCache } from 'lru-cache';
import { RE2JS, RE2JSException } from 're2js';
import type { Comparison, Match } from '../problem.js';

// A student chooses the text that a pattern meets, so the engine is one that never backtracks.
const compiled = new LRUCache<string, RE2JS>({
  max: 200,
  memoMethod: (pattern) => RE2JS.compile(pattern, RE2JS.MULTILINE),
});

export function isMatch(comparison: Comparison | undefined): comparison is Match {
  return typeof comparison === 'object' && !('args' in comparison) && !('absolute' in comparison);
}

/** Why the text is no pattern, if it is not. */
export function patternFault(pattern: string): string | undefined {
  try {
    compiled.memo(pattern);
    return undefined;
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    return `${error.message}. Patterns are in RE2's syntax, which has no look-around or back-references`;
  }
}

export function matches(output: string, { contains = [], pattern }: Match): boolean {
  const text = output.replaceAll('\r\n', '\n');
  return (
    contains.every((part) => text.includes(part)) &&
    (pattern === undefined || compiled.memo(pattern).matcher(text).find())
  );
}
