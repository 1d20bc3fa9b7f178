/** Works out what each problem will be, and what history it will hold, after an import. It runs and stores nothing. */

import { idClashes, idKey, keysOf, type Problem, requireProblem } from '../problem/index.js';
import {
  type Store,
  type StoredProblem,
  selectClosedIds,
  selectListings,
  selectProblem,
  selectProblemsAttemptedBy,
  selectSourcedHistory,
} from '../store/index.js';
import { anonymise } from './anonymise.js';
import { hasBrowserEdit, isEditOf } from './browser-edits.js';
import { looksEdited } from './edited.js';
import { throwFaults } from './faults.js';
import { type Drop, type Entry, type Merged, mergeHistory } from './merge.js';
import { sourceHash } from './prepare.js';
import type { CourseSource } from './read-course.js';
import type { ProblemSource } from './read-problem.js';
import { enrol, type Roster } from './roster.js';

/** The source of rows that came without their problem. */
const ADDED = 'added';

/** What the instructor has asked for. With none of it, an import takes nothing away. */
export interface Choices {
  drop?: Drop | undefined;
  /** Ids under which another problem comes. The stored one is set aside. */
  replace?: readonly string[] | undefined;
  /** Ids of problems that are edits of the stored ones, however they look. */
  edited?: readonly string[] | undefined;
  /** They have seen what changed files would undo of edits made in the browser, and go ahead. */
  overwritesEdits?: boolean | undefined;
}

/** A problem that the import touches: one that it brings, or a stored one whose history changes. */
type Target = ({ source: ProblemSource; before?: StoredProblem } | { source?: undefined; before: StoredProblem }) & {
  /** The stored problems that give up an id or an alias to it. */
  displaced: StoredProblem[];
  /**
   * Set if it was edited in the browser, and the instructor has not named it. The edit is `kept` if its files are as
   * they were, and then they bring only history.
   */
  browserEdit?: 'kept' | 'overwritten' | undefined;
};

export type PlannedProblem = Target & Merged;

export interface Plan {
  problems: PlannedProblem[];
  roster: Roster;
}

/** A problem that comes under the id of a stored one. */
export interface Meeting {
  source: ProblemSource;
  stored: StoredProblem;
  isClosed: boolean;
}

export function subjectOf(target: Target): Omit<Problem, 'settings'> {
  return target.source ? target.source : target.before.problem;
}

const comesInFiles = ({ source, browserEdit }: Target): boolean => source !== undefined || browserEdit === 'kept';

function meetingsOf(store: Store, { problems }: CourseSource): Meeting[] {
  const [listings, closed] = [selectListings(store), selectClosedIds(store)];
  return problems.flatMap((source) => {
    const listing = listings.find(({ id }) => idKey(id) === idKey(source.id));
    if (!listing) return [];
    return { source, stored: selectProblem(store, listing.problemId), isClosed: closed.has(listing.problemId) };
  });
}

const sourcesNamed = ({ problems }: CourseSource, ids: readonly string[] = []): ProblemSource[] =>
  ids.map((id) => requireProblem(problems, id));

/** Those that look like other problems than the stored ones, and of which the instructor has said nothing. */
export function doubtsOf(store: Store, course: CourseSource, { replace = [], edited = [] }: Choices): Meeting[] {
  const settled = sourcesNamed(course, [...replace, ...edited]);
  return meetingsOf(store, course).filter(
    ({ source, stored }) =>
      !settled.includes(source) && !isEditOf(store, stored, source) && !looksEdited(stored.problem, source),
  );
}

export function describeDoubt({ source, stored: { problem } }: Meeting): string {
  return (
    `${source.id}: "${source.title}" (${source.language}) looks like another problem than the stored ` +
    `"${problem.title}" (${problem.language}). Give it a new id, or add --replace ${source.id} to close the stored ` +
    `one and keep its log and history apart. If it is the same problem, add --edited ${source.id}.`
  );
}

/** The id of a closed problem is free for another. */
export function replacingClosed(choices: Choices, doubts: readonly Meeting[]): Choices {
  const freed = doubts.flatMap(({ source, isClosed }) => (isClosed ? source.id : []));
  return { ...choices, replace: [...(choices.replace ?? []), ...freed] };
}

function targetsOf(store: Store, course: CourseSource, choices: Choices): Target[] {
  const { problems, history } = course;
  const [meetings, closed] = [meetingsOf(store, course), selectClosedIds(store)];
  const staying = selectListings(store).filter(
    ({ problemId }) => !meetings.some(({ stored }) => stored.problemId === problemId),
  );
  throwFaults(
    'Nothing was imported, because of problems imported earlier. `rung remove` frees the names of one that is over:',
    idClashes([...staying.filter(({ problemId }) => !closed.has(problemId)), ...problems]),
  );

  const replacing = sourcesNamed(course, choices.replace);
  const named = [...replacing, ...sourcesNamed(course, choices.edited)];
  const brought = problems.map((source): Target => {
    const displaced = staying
      .filter((listing) => keysOf(listing).some((key) => keysOf(source).includes(key)))
      .map(({ problemId }) => selectProblem(store, problemId));
    const before = meetings.find((meeting) => meeting.source === source)?.stored;
    if (before && !named.includes(source) && hasBrowserEdit(store, before)) {
      if (isEditOf(store, before, source)) return { before, displaced: [], browserEdit: 'kept' };
      return { source, before, displaced, browserEdit: 'overwritten' };
    }
    // So that repeating a replacement changes nothing.
    const replaces = before && replacing.includes(source) && before.sourceHash !== sourceHash(source);
    return replaces ? { source, displaced: [before, ...displaced] } : { source, before, displaced };
  });
  const attempted = new Set(problems.length > 0 ? [] : history.map(({ problem }) => problem));
  return [...brought, ...staying.filter(({ id }) => attempted.has(id)).map(({ problemId }) => kept(store, problemId))];
}

function kept(store: Store, problemId: number): Target {
  return { before: selectProblem(store, problemId), displaced: [] };
}

function storedEntries(store: Store, { before }: Target, { merged }: Roster): Entry[] {
  const rows = before ? selectSourcedHistory(store, before.problemId) : [];
  return rows.map(({ code, student, order, source }) => ({
    code,
    student: merged.get(student ?? '') ?? student,
    order,
    // The example course's synthetic class has none.
    source: source ?? ADDED,
  }));
}

function incomingEntries({ history, format }: CourseSource, target: Target, roster: Roster): Entry[] {
  const [{ id }, source] = [subjectOf(target), comesInFiles(target) ? format : ADDED];
  return history
    .filter((row) => row.problem === id && !roster.isForgotten(row))
    .map((row) => ({ code: row.code, student: roster.pseudonymOf(row), order: row.order, source }));
}

/** The course with no names in its programs. This is the slow part of a plan, so it is done once, and with no lock held. */
export function anonymised(store: Store, course: CourseSource): CourseSource {
  const subjects = new Map(targetsOf(store, course, {}).map((target) => [subjectOf(target).id, subjectOf(target)]));
  const history = course.history.flatMap((row) => {
    const subject = subjects.get(row.problem);
    return subject ? { ...row, code: anonymise(row.code, row.group ?? [row], subject) } : [];
  });
  return { ...course, history };
}

/** For a course that has been `anonymised`. Problems whose students merely get another pseudonym come first. */
export function planImport(store: Store, course: CourseSource, choices: Choices): Plan {
  const targets = targetsOf(store, course, choices);
  const roster = enrol(store, course.history);
  const renamed = selectProblemsAttemptedBy(store, [...roster.merged.keys()])
    .filter((problemId) => !targets.some(({ before }) => before?.problemId === problemId))
    .map((problemId) => kept(store, problemId));
  const planned = (target: Target, incoming: Entry[]): PlannedProblem => {
    const own = comesInFiles(target) ? { format: course.format, drop: choices.drop } : undefined;
    return { ...target, ...mergeHistory(storedEntries(store, target, roster), incoming, own) };
  };
  const problems = [
    ...renamed.map((target) => planned(target, [])),
    ...targets.map((target) => planned(target, incomingEntries(course, target, roster))),
  ];
  return { problems, roster };
}
