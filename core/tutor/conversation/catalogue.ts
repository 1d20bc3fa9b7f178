/** The problems as students see them: only those that have been released, and not closed. */

import { type Reply, table } from '../../common/index.js';
import { named } from '../../hints/index.js';
import { findProblem, nearestIds } from '../../problem/index.js';
import {
  type StoredListing,
  selectClosedIds,
  selectListings,
  selectProblem,
  selectSettings,
} from '../../store/index.js';
import type { Visit } from './visit.js';
import * as wording from './wording.js';

type Viewer = Pick<Visit, 'store' | 'now'>;

export function released({ store, now }: Viewer): StoredListing[] {
  const toCome = named(selectSettings(store), 'release').filter(({ value }) => now() < value);
  const hidden = new Set([...selectClosedIds(store), ...toCome.map(({ problemId }) => problemId)]);
  return selectListings(store).filter(({ problemId }) => !hidden.has(problemId));
}

export function listProblems(viewer: Viewer): Reply {
  const rows = released(viewer).map(({ id, language, title }) => [id, wording.LANGUAGE_NAMES[language], title]);
  return rows.length === 0 ? wording.NO_COURSE : [table([['ID', 'Language', 'Title'], ...rows])];
}

/** Answers about the problem that a student named, or suggests the nearest. */
export function about(viewer: Viewer, typed: string, answer: (problemId: number) => Reply): Reply {
  const listings = released(viewer);
  const listing = findProblem(listings, typed);
  if (listing) return answer(listing.problemId);
  const stored = findProblem(selectListings(viewer.store), typed);
  if (stored && selectClosedIds(viewer.store).has(stored.problemId)) return wording.CLOSED;
  return listings.length > 0 ? wording.unknownProblem(typed, nearestIds(listings, typed), false) : wording.NO_COURSE;
}

export function showStarter(viewer: Viewer, typed: string): Reply {
  return about(viewer, typed, (problemId) => wording.starter(selectProblem(viewer.store, problemId).problem));
}

export function showStatement(viewer: Viewer, typed: string): Reply {
  return about(viewer, typed, (problemId) => wording.statement(selectProblem(viewer.store, problemId).problem));
}
