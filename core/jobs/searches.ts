/** Puts searches to the scheduler. Identical ones that are in flight together share one. */
import { hashOf, type SearchOptions } from '../common/index.js';
import { budgetOf, type Diagnosis, undiagnosed } from '../diagnosis/index.js';
import type { SubmittedFiles } from '../problem/index.js';
import { GRAMMARS } from '../program/index.js';
import { modelsFolder, type Store, type StoredProblem, selectHistory, selectOptionalIndex } from '../store/index.js';
import { maxWaitSeconds, shorten } from './budget.js';
import { identityOf, indexKeyOf } from './indexes.js';
import type { Content, Graded } from './machine.js';
import type { Scheduler, Task, Ticket } from './scheduler.js';

/** A student's program has always been graded by the time that it is searched. */
export type SearchRequest = { store: Store; stored: StoredProblem; files: SubmittedFiles; options: SearchOptions } & (
  | { forStudent: true; graded: Graded }
  | { forStudent: false; graded?: Graded | undefined }
);

/** The problem or its history was replaced while a request waited. */
export class ContentReplaced extends Error {
  override name = 'ContentReplaced';
}

export function skipped({ grade, seconds }: Graded): Diagnosis {
  return { ...undiagnosed(grade, seconds), effort: 'skipped' };
}

function contentOf({ store, stored, options }: SearchRequest): Content {
  const { problem, problemId } = stored;
  const index = selectOptionalIndex(store, indexKeyOf(stored));
  if (index === undefined) throw new ContentReplaced(`${problem.id} was imported again while a request waited.`);
  return { problem, index, ...(options.without !== undefined && { history: selectHistory(store, problemId) }) };
}

function taskOf(request: SearchRequest, onModelFault: (message: string) => void): Task<Diagnosis> {
  const { store, stored, files, options, graded, forStudent } = request;
  const { language } = stored.problem;
  const content = async () => contentOf(request);
  const job = { contentHash: stored.contentHash, content, files, graded, models: modelsFolder(store), onModelFault };
  return {
    kind: 'search',
    language,
    forStudent,
    homeOnly: options.without !== undefined,
    ...(forStudent && {
      // At twice its budget, a search is most likely waiting for a language model and using no core.
      holdSeconds: (2 * budgetOf(options, GRAMMARS[language])) / 1000 + 1,
      giveUp: { afterSeconds: maxWaitSeconds(options), answer: () => skipped(graded) },
    }),
    async run(machine, pressure) {
      const shortened = forStudent ? shorten(options, pressure) : null;
      const diagnosis = await machine.search({ ...job, options: shortened ?? options });
      return shortened ? { ...diagnosis, effort: 'shortened' } : diagnosis;
    },
  };
}

export function createSearches(
  scheduler: Scheduler,
  onModelFault: (message: string) => void,
): (request: SearchRequest) => Ticket<Diagnosis> {
  const inFlight = new Map<string, Ticket<Diagnosis>>();
  return (request) => {
    const { store, stored, files, options, forStudent, graded } = request;
    // A program that depends on chance can have two masks, and each student has been shown their own.
    const key = hashOf(identityOf(store, stored), files, options, forStudent, graded?.grade);
    const shared = inFlight.get(key);
    if (shared) return shared;
    const { result, place } = scheduler.submit(taskOf(request, onModelFault));
    const ticket = { result: result.finally(() => inFlight.delete(key)), place };
    inFlight.set(key, ticket);
    return ticket;
  };
}
