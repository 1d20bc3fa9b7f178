/** What a vetoed hint's program is offered now. That takes a search, which a page does not wait for. */
import { LRUCache } from 'lru-cache';
import { InputError } from '../../core/common/index.js';
import type { Searches, VetoedHint } from '../../core/reports/index.js';
import type { Store } from '../../core/tutor/index.js';
import type { Site } from './site.js';

/** A ladder holds a student's code, so it stays in memory only for about as long as its page is read. */
const KEPT = { max: 20, ttl: 10 * 60_000, ttlAutopurge: true };

export type NextBest =
  | { state: 'searching' }
  | { state: 'found'; ladder: Awaited<ReturnType<Searches['ladderFor']>> }
  | { state: 'failed'; fault: string };

const bySite = new WeakMap<Site, LRUCache<string, NextBest>>();

/** Starts the search if it has not been started. A failure is told once, and the next look tries again. */
export function nextBest(site: Site, store: Store, { stored, files, searchId }: VetoedHint): NextBest {
  const searches = bySite.get(site) ?? new LRUCache<string, NextBest>(KEPT);
  bySite.set(site, searches);
  const known = searches.get(searchId);
  if (known?.state === 'failed') searches.delete(searchId);
  if (known) return known;

  searches.set(searchId, { state: 'searching' });
  site.searches.ladderFor(store, stored, files).then(
    (ladder) => searches.set(searchId, { state: 'found', ladder }),
    (error) => {
      if (!(error instanceof InputError)) site.onFault(error);
      const fault = error instanceof InputError ? error.message : 'The search failed. Reload the page to try again.';
      searches.set(searchId, { state: 'failed', fault });
    },
  );
  return { state: 'searching' };
}
