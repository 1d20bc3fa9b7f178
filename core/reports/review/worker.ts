/** The reports that take too long for the thread which acknowledges chat. Each opens the database for itself. */
import { modelsFolder, openStore, type Store, selectNamedProblems } from '../../store/index.js';
import { failuresOf } from './failures.js';
import { overviewOf } from './overview.js';

/** With no problem, of the whole course. */
async function mistakesOf(store: Store, { problem }: { problem: string | null }) {
  const problems = selectNamedProblems(store, problem === null ? [] : [problem]).map((stored) => stored.problem);
  // Loaded here, so that the other reports do not wait for the parsers.
  const { findMistakes } = await import('../../course/index.js');
  return findMistakes(modelsFolder(store), problems);
}

/** Each reads one snapshot, whatever is written meanwhile. */
function inSnapshot<Query, Result>(report: (store: Store, query: Query) => Result) {
  return (store: Store, query: Query): Result => store.db.transaction(report)(store, query);
}

const REPORTS = { overview: inSnapshot(overviewOf), failures: inSnapshot(failuresOf), mistakes: mistakesOf };

export type ReportName = keyof typeof REPORTS;
export type QueryOf<Name extends ReportName> = Parameters<(typeof REPORTS)[Name]>[1];
export type ResultOf<Name extends ReportName> = Awaited<ReturnType<(typeof REPORTS)[Name]>>;

export interface ReportJob extends Pick<Store, 'folder' | 'course'> {
  name: ReportName;
  query: unknown;
}

export async function runReport({ folder, course, name, query }: ReportJob): Promise<unknown> {
  const store = openStore(folder, course);
  try {
    return await REPORTS[name](store, query as never);
  } finally {
    store.db.close();
  }
}
