/** The reports that take too long for the thread which acknowledges chat. Each opens the database for itself. */
import { type Store, selectProblem, withStore } from '../../store/index.js';
import { classReport } from '../class/report.js';
import { failuresOf } from './failures.js';
import { quotingIn, reachOf } from './notes.js';
import { overviewOf } from './overview.js';

/** With no problem, of the whole course. */
async function mistakesOf(store: Store, { problem }: { problem: string | null }) {
  // Loaded here, so that the other reports do not wait for the parsers.
  const { findMistakes } = await import('../../course/index.js');
  return findMistakes(store, problem === null ? [] : [problem]);
}

/** A problem as a course folder, zipped. */
async function downloadOf(store: Store, { problemId }: { problemId: number }) {
  const { courseFolderOf, zipFiles } = await import('../../course/index.js');
  return zipFiles(courseFolderOf(selectProblem(store, problemId).problem));
}

/** Each reads one snapshot, whatever is written meanwhile. */
function inSnapshot<Query, Result>(report: (store: Store, query: Query) => Result) {
  return (store: Store, query: Query): Result => store.db.transaction(report)(store, query);
}

const REPORTS = {
  overview: inSnapshot(overviewOf),
  failures: inSnapshot(failuresOf),
  class: inSnapshot(classReport),
  mistakes: mistakesOf,
  reach: inSnapshot(reachOf),
  quoting: quotingIn,
  download: downloadOf,
};

export type ReportName = keyof typeof REPORTS;
export type QueryOf<Name extends ReportName> = Parameters<(typeof REPORTS)[Name]>[1];
export type ResultOf<Name extends ReportName> = Awaited<ReturnType<(typeof REPORTS)[Name]>>;

export interface ReportJob extends Pick<Store, 'folder' | 'course'> {
  name: ReportName;
  query: unknown;
}

export function runReport({ folder, course, name, query }: ReportJob): Promise<unknown> {
  return withStore({ data: folder, course }, async (store) => REPORTS[name](store, query as never));
}
