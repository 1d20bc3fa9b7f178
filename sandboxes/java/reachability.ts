/**
 * javac refuses a statement that cannot be reached, and a schema cannot see that. The commonest case is caught here:
 * a `return` or `break` put in the middle of a block, which would otherwise look like a very small fix.
 */

import type { Variant } from '../schema/plan.js';
import { type Token, tokenize } from '../schema/shape.js';

const BEFORE_A_LISTED_STATEMENT = new Set(['{', '}', ';']);
const NOT_A_STATEMENT = new Set(['}', 'case', 'default']);

/** Returns a test of a candidate's variants. `abrupt` holds those that always jump away, and may grow. */
export function createReachability(source: string, abrupt: ReadonlySet<Variant>) {
  const tokens = tokenize(source);
  const followers = new Map<Variant['place'], Token | undefined>();

  /** The start of the next statement of the same block. */
  function followerOf(place: Variant['place']): Token | undefined {
    if (!followers.has(place)) {
      const before = tokens.findLast(({ start }) => start < place.start)?.text ?? '';
      const after = tokens.find(({ start }) => start >= place.end);
      const isListed = place.kind === 'gap' || BEFORE_A_LISTED_STATEMENT.has(before);
      followers.set(place, isListed && after && !NOT_A_STATEMENT.has(after.text) ? after : undefined);
    }
    return followers.get(place);
  }

  return (variants: readonly Variant[]): boolean =>
    variants.some((variant) => {
      const follower = abrupt.has(variant) ? followerOf(variant.place) : undefined;
      // Another variant may delete the follower.
      return follower && !variants.some(({ place }) => place.start === follower.start && place.end > place.start);
    });
}
