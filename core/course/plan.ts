/** Works out what history each problem will hold after an import. It runs no program. */
import { selectProblemsAttemptedBy, selectSourcedHistory } from '../store/history.js';
import { type StoredProblem, selectListings, selectProblem } from '../store/problems.js';
import type { Store } from '../store/store.js';
import { anonymise } from './anonymise.js';
import { throwFaults } from './faults.js';
import { idClashes, idKey } from './ids.js';
import type { Problem } from './problem.js';
import { COURSE_FORMAT, type CourseSource } from './read-course.js';
import type { ProblemSource } from './read-problem.js';
import { enrol, type Roster } from './roster.js';
import type { Author, PastRow } from './rows.js';

/** The source of rows that came without their problem. No later import replaces them. */
const ADDED = 'added';

export interface Entry {
  code: string;
  student: string | null;
  order: number | null;
  source: string;
}

/** A problem that the import touches: one that it brings, or a stored one whose history changes. */
type Target = { source: ProblemSource; before?: StoredProblem } | { source?: undefined; before: StoredProblem };

export type PlannedProblem = Target & {
  entries: Entry[];
  /** Attempts that were not there before, and those that will be gone. */
  gained: number;
  lost: number;
};

export interface Plan {
  problems: PlannedProblem[];
  /** Students whose work was left out, because they have been erased. */
  forgotten: number;
}

export function subjectOf(target: Target): Omit<Problem, 'settings'> {
  return target.source ? target.source : target.before.problem;
}

/** Those of `rows` that have no counterpart in `others`. Each counterpart stands for one row. */
function without<T>(rows: T[], others: T[], keyOf: (row: T) => string): T[] {
  const left = new Map<string, number>();
  for (const key of others.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return rows.filter((row) => {
    const count = left.get(keyOf(row)) ?? 0;
    left.set(keyOf(row), count - 1);
    return count <= 0;
  });
}

/** Exports differ in whether a program ends with a line end. */
const programKey = ({ code }: Entry): string => code.trim();
const attemptKey = (entry: Entry): string => `${entry.student}\0${programKey(entry)}`;

function targetsOf(store: Store, { problems, history }: CourseSource): Target[] {
  const listings = selectListings(store);
  const keys = new Set(problems.map(({ id }) => idKey(id)));
  const staying = listings.filter(({ id }) => !keys.has(idKey(id)));
  throwFaults('Nothing was imported, because of problems imported earlier:', idClashes([...staying, ...problems]));

  const attempted = new Set(history.map(({ problem }) => problem));
  return [
    ...problems.map((source) => {
      const listing = listings.find(({ id }) => idKey(id) === idKey(source.id));
      return { source, before: listing && selectProblem(store, listing.problemId) };
    }),
    ...staying
      .filter(({ id }) => attempted.has(id))
      .map(({ problemId }) => ({ before: selectProblem(store, problemId) })),
  ];
}

function planProblem(store: Store, course: CourseSource, roster: Roster, target: Target): PlannedProblem {
  const subject = subjectOf(target);
  const entriesOf = (row: Omit<PastRow, 'problem'>, source: string): Entry[] =>
    roster.isForgotten(row) ? [] : [{ code: row.code, student: roster.pseudonymOf(row), order: row.order, source }];

  const rows = target.before ? selectSourcedHistory(store, target.before.problemId) : [];
  const stored = rows.flatMap(({ code, student, order, source }) =>
    source === null
      ? entriesOf({ code: anonymise(code, [{ student }], subject), student, order }, COURSE_FORMAT)
      : { code, student: roster.merged.get(student ?? '') ?? student, order, source },
  );
  const incoming = course.history
    .filter(({ problem }) => problem === subject.id)
    .flatMap((row) => entriesOf(row, target.source ? course.format : ADDED));

  let entries: Entry[];
  if (!target.source) entries = [...stored, ...without(incoming, stored, attemptKey)];
  else if (course.dropsHistory) entries = [];
  else {
    const others = stored.filter(({ source }) => source !== course.format);
    entries = [...incoming, ...without(others, incoming, attemptKey)];
  }
  // So that the order in which sources are imported again changes nothing.
  entries.sort((a, b) => a.source.localeCompare(b.source, 'en'));
  const gained = without(entries, stored, programKey).length;
  return { ...target, entries, gained, lost: rows.length + gained - entries.length };
}

/** The students of rows stored before there were pseudonyms, who get theirs now. */
function unenrolled(store: Store, targets: Target[]): Author[] {
  const rows = targets.flatMap(({ before }) => (before ? selectSourcedHistory(store, before.problemId) : []));
  return rows.filter(({ source }) => source === null);
}

/** The course with no names in its programs. This is the slow part of a plan, so it is done once, and with no lock held. */
export function anonymised(store: Store, course: CourseSource): CourseSource {
  const subjects = new Map(targetsOf(store, course).map((target) => [subjectOf(target).id, subjectOf(target)]));
  const history = course.history.flatMap((row) => {
    const subject = subjects.get(row.problem);
    return subject ? { ...row, code: anonymise(row.code, row.group ?? [row], subject) } : [];
  });
  return { ...course, history };
}

/** For a course that has been `anonymised`. It records the students' identities, so call it inside a transaction. */
export function planImport(store: Store, course: CourseSource): Plan {
  const targets = targetsOf(store, course);
  const roster = enrol(store, [...course.history, ...unenrolled(store, targets)]);
  const renamed = selectProblemsAttemptedBy(store, [...roster.merged.keys()])
    .filter((problemId) => !targets.some(({ before }) => before?.problemId === problemId))
    .map((problemId) => ({ before: selectProblem(store, problemId) }));
  return {
    problems: [...targets, ...renamed].map((target) => planProblem(store, course, roster, target)),
    forgotten: roster.forgotten,
  };
}

/** The plan, with the database left as it was. */
export function previewImport(store: Store, course: CourseSource): Plan {
  store.db.exec('BEGIN IMMEDIATE');
  try {
    return planImport(store, course);
  } finally {
    store.db.exec('ROLLBACK');
  }
}
