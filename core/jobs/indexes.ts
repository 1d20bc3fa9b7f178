/** Builds the indexes that the database lacks, each once however many ask for it. */
import { INDEX_VERSION } from '../diagnosis/index.js';
import {
  hasIndex,
  type IndexKey,
  type Store,
  type StoredProblem,
  selectHistory,
  selectProblem,
  upsertIndex,
} from '../store/index.js';
import type { LocalMachine } from './local.js';
import type { Scheduler, Task } from './scheduler.js';

export type EnsureIndex = (store: Store, stored: StoredProblem, forStudent: boolean) => Promise<void>;

export function indexKeyOf({ problemId, contentHash }: StoredProblem): IndexKey {
  return { problemId, contentHash, version: INDEX_VERSION };
}

/** Two courses can hold the same content, and each keeps its own index. */
export function identityOf({ folder }: Store, { problemId, contentHash }: StoredProblem): string {
  return `${folder} ${problemId} ${contentHash}`;
}

export function createIndexer(scheduler: Scheduler, home: LocalMachine): EnsureIndex {
  const building = new Map<string, { task: Task<string>; done: Promise<void> }>();

  function build(store: Store, stored: StoredProblem, forStudent: boolean) {
    const { problem, problemId } = stored;
    const task: Task<string> = {
      kind: 'search',
      language: problem.language,
      forStudent,
      homeOnly: true,
      // It is far slower than a search, so students who do not need it go past it.
      holdSeconds: 0,
      run: async () => home.buildIndex({ problem, history: selectHistory(store, problemId) }),
    };
    const done = scheduler
      .submit(task)
      .result.then((index) => upsertIndex(store, indexKeyOf(stored), index))
      .finally(() => building.delete(identityOf(store, stored)));
    return { task, done };
  }

  return async (store, stored, forStudent) => {
    if (hasIndex(store, indexKeyOf(stored))) return;
    // The search will find that its content has been replaced, and ask again.
    if (selectProblem(store, stored.problemId).contentHash !== stored.contentHash) return;
    const identity = identityOf(store, stored);
    const { task, done } = building.get(identity) ?? build(store, stored, forStudent);
    building.set(identity, { task, done });
    if (forStudent && !task.forStudent) {
      task.forStudent = true;
      scheduler.dispatch();
    }
    await done;
  };
}
