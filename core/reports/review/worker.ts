/** The reports that take too long for the thread which acknowledges chat. Each opens the database for itself. */
import { InputError } from '../../common/index.js';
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

/** An error's class does not survive the way between threads, so a refusal travels as a value. */
export type ReportAnswer = { result: unknown } | { refusal: string };

export async function runReport({ folder, course, name, query }: ReportJob): Promise<ReportAnswer> {
  const store = openStore(folder, course);
  try {
    return { result: await REPORTS[name](store, query as never) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  } finally {
    store.db.close();
  }
}
