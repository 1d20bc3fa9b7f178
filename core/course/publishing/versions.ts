/** Tells whether the problems that a draft was checked against are still as they were. */
import type { Store } from '../../store/index.js';
import { findStored } from '../problems.js';
import { versionOf } from './edit.js';
import type { Versions } from './job.js';

export function changedSince(store: Store, versions: Versions): string[] {
  return versions.flatMap(([id, version]) => {
    const stored = findStored(store, id);
    return (stored ? versionOf(stored.problem) : null) === version ? [] : id;
  });
}

export function describeChanged(ids: readonly string[]): string {
  return `${ids.join(', ')} changed after this was checked. Check it again, and see what it would replace.`;
}
