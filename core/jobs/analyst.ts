import { findDamage } from '../../models/doctor.js';
import type { Grade } from '../grading/grade.js';
import { passesAll } from '../grading/mask.js';
import type { Analysis, SearchOptions } from '../repair/repair.js';
import { INDEX_VERSION } from '../repair/repair-index.js';
import { selectHistory } from '../store/history.js';
import type { StoredProblem } from '../store/problems.js';
import { hasIndex, type IndexKey, selectOptionalIndex, upsertIndex } from '../store/repair-indexes.js';
import { modelsFolder, type Store } from '../store/store.js';
import { startWorkers, type Workers } from './workers.js';

/** Given for a student who is waiting. */
export interface Watch {
  /** Called once, as soon as the tests have run. */
  onGrade(grade: Grade): void;
  /** Called if the search cannot start at once, with its place among those waiting. The next to start is 1. */
  onPlace(place: number): void;
}

/** Joins the database to the workers, which have no access to it. */
export interface Analyst {
  /** Always runs the program: there is no cache of answers here. `seconds` includes any wait for the sandbox. */
  analyse(store: Store, problem: StoredProblem, code: string, options: SearchOptions, watch?: Watch): Promise<Analysis>;
  close(): Promise<void>;
}

export interface AnalystOptions {
  threads: number;
  /** Off for a command that answers one request and ends. */
  keepSpare: boolean;
  /** Told once of each model that cannot be used. The search goes on without it. */
  warn: (message: string) => void;
}

export function createAnalyst({ threads, keepSpare, warn }: AnalystOptions): Analyst {
  let started: Workers | undefined;
  const rebuilding = new Map<string, Promise<void>>();
  const warned = new Set<string>();

  function onModelFault(message: string): void {
    if (!warned.has(message)) warn(`${message} Until then, hints are found without it.`);
    warned.add(message);
  }

  const inspected = new Set<string>();

  /** Most searches end before they load a model, so damage would otherwise go unseen for a long time. */
  function inspect(models: string): void {
    if (!inspected.has(models)) for (const damage of findDamage(models)) onModelFault(damage);
    inspected.add(models);
  }

  function workers(): Workers {
    started ??= startWorkers(threads);
    return started;
  }

  /** The first request on a problem with no current index builds it, and others wait for that. */
  async function ensureIndex(store: Store, { problem }: StoredProblem, key: IndexKey): Promise<void> {
    if (hasIndex(store, key)) return;
    const rebuild =
      rebuilding.get(key.contentHash) ??
      workers()
        .buildIndex({ problem, history: selectHistory(store, key.problemId) })
        .then((index) => upsertIndex(store, key, index))
        .finally(() => rebuilding.delete(key.contentHash));
    rebuilding.set(key.contentHash, rebuild);
    await rebuild;
  }

  const analyse: Analyst['analyse'] = async (store, stored, code, options, watch) => {
    const onGrade = watch?.onGrade ?? (() => {});
    inspect(modelsFolder(store));
    const { problemId, problem, contentHash } = stored;
    const key = { problemId, contentHash, version: INDEX_VERSION };
    if (!hasIndex(store, key)) {
      // An index can take a minute to build, and neither a mask nor a program that passes needs one.
      const started = performance.now();
      const grade = await workers().grade({ problem, code });
      onGrade(grade);
      const seconds = (performance.now() - started) / 1000;
      if (passesAll(grade.mask) && !options.want) return { grade, repair: null, writtenIn: null, seconds };
      await ensureIndex(store, stored, key);
      return analyse(store, stored, code, options);
    }

    const content = () => {
      const index = selectOptionalIndex(store, key);
      if (index === undefined) throw new Error(`${problem.id} was imported again while a request waited.`);
      return { problem, index };
    };
    const models = modelsFolder(store);
    return workers().analyse({ contentHash, code, options, models, keepSpare, content, onGrade, onModelFault });
  };

  return {
    analyse,
    async close() {
      await started?.close();
    },
  };
}
