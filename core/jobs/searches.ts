/** Puts searches to the scheduler. Identical ones that are in flight together share one, unless it is one student's own. */
import { hashOf, type SearchOptions } from '../common/index.js';
import { budgetOf, type Diagnosis } from '../diagnosis/index.js';
import type { SubmittedFiles } from '../problem/index.js';
import { GRAMMARS } from '../program/index.js';
import { modelsFolder, type Store, type StoredProblem, selectHistory, selectOptionalIndex } from '../store/index.js';
import { identityOf, indexKeyOf } from './indexes.js';
import type { Content, Graded } from './machine.js';
import { expectedCost } from './order.js';
import type { Scheduler, Task, Ticket } from './scheduler.js';

export interface SearchRequest {
  store: Store;
  stored: StoredProblem;
  files: SubmittedFiles;
  options: SearchOptions;
  /** Without it, the search runs the tests too. */
  graded?: Graded | undefined;
  forStudent: boolean;
  /** When it was asked for, by `performance.now`. */
  since: number;
}

/** The problem or its history was replaced while a request waited. */
export class ContentReplaced extends Error {
  override name = 'ContentReplaced';
}

function contentOf({ store, stored, options }: SearchRequest): Content {
  const { problem, problemId } = stored;
  const index = selectOptionalIndex(store, indexKeyOf(stored));
  if (index === undefined) throw new ContentReplaced(`${problem.id} was imported again while a request waited.`);
  return { problem, index, ...(options.without !== undefined && { history: selectHistory(store, problemId) }) };
}

function taskOf(request: SearchRequest, onModelFault: (message: string) => void): Task<Diagnosis> {
  const { store, stored, files, options, graded, forStudent, since } = request;
  const { language } = stored.problem;
  const content = async () => contentOf(request);
  const job = { contentHash: stored.contentHash, content, files, graded, models: modelsFolder(store), onModelFault };
  return {
    kind: 'search',
    language,
    forStudent,
    homeOnly: options.without !== undefined,
    queued: { since, cost: expectedCost(stored.problem, files) },
    // At twice its budget, such a search is most likely waiting for the language model and using no core.
    ...(options.proposers.includes('llm') && { holdSeconds: (2 * budgetOf(options, GRAMMARS[language])) / 1000 + 1 }),
    run: (machine) => machine.search({ ...job, options }),
  };
}

export function createSearches(
  scheduler: Scheduler,
  onModelFault: (message: string) => void,
): (request: SearchRequest) => Ticket<Diagnosis> {
  const inFlight = new Map<string, { ticket: Ticket<Diagnosis>; sharers: number }>();
  return (request) => {
    const { store, stored, files, options, forStudent, graded } = request;
    if (options.carried) return scheduler.submit(taskOf(request, onModelFault));
    // A program that depends on chance can have two masks, and each student has been shown their own.
    const key = hashOf(identityOf(store, stored), files, options, forStudent, graded?.grade);
    const shared = inFlight.get(key) ?? { ticket: scheduler.submit(taskOf(request, onModelFault)), sharers: 0 };
    const forget = () => inFlight.get(key) === shared && inFlight.delete(key);
    inFlight.set(key, shared);
    shared.sharers++;
    const { result, isWaiting, withdraw } = shared.ticket;
    return {
      result: result.finally(forget),
      isWaiting,
      withdraw() {
        if (--shared.sharers > 0 || !isWaiting()) return;
        forget();
        withdraw();
      },
    };
  };
}
