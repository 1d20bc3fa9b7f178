/** Tells whether the problems that a draft was checked against are still as they were. */
import { findProblem } from '../../problem/index.js';
import { type Store, selectListings, selectProblem } from '../../store/index.js';
import { versionOf } from './edit.js';
import type { Versions } from './job.js';

export function versionsOf(store: Store, ids: readonly string[]): Versions {
  const listings = selectListings(store);
  return ids.map((id) => {
    const listing = findProblem(listings, id);
    return [id, listing ? versionOf(selectProblem(store, listing.problemId).problem) : null];
  });
}

export function changedSince(store: Store, versions: Versions): string[] {
  const current = new Map(
    versionsOf(
      store,
      versions.map(([id]) => id),
    ),
  );
  return versions.flatMap(([id, version]) => (current.get(id) === version ? [] : id));
}

export function describeChanged(ids: readonly string[]): string {
  return `${ids.join(', ')} changed after this was checked. Check it again, and see what it would replace.`;
}
