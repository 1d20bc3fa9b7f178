/** A course's problems as staff see them: closed and unreleased ones too. */
import { NETWORK_LISTS } from '../../models/lists.js';
import { findProblem, idKey, type Problem, requireProblem } from '../problem/index.js';
import {
  modelsFolder,
  type Store,
  type StoredListing,
  type StoredProblem,
  selectListings,
  selectProblem,
} from '../store/index.js';

export const listProblems = (store: Store): StoredListing[] => selectListings(store);

/** By its id or an alias, as typed. Throws `InputError`, with the nearest ids. */
export function requireStored(store: Store, typed: string): StoredProblem {
  return selectProblem(store, requireProblem(selectListings(store), typed).problemId);
}

export function findStored(store: Store, typed: string): StoredProblem | undefined {
  const listing = findProblem(selectListings(store), typed);
  return listing && selectProblem(store, listing.problemId);
}

/** The ids of those that no such model serves. */
export function untrainedIds(store: Store, model: keyof typeof NETWORK_LISTS, problems: readonly Problem[]): string[] {
  const served = NETWORK_LISTS[model].served(modelsFolder(store));
  return [...new Set(problems.map(({ id }) => id).filter((id) => !served.includes(idKey(id))))];
}
