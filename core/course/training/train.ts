/** Trains a course's models. Only the imported history is read: what students send in chat never is. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { NetworkRecord } from '../../../models/ccm/manifest.js';
import type { EmbeddingRecord } from '../../../models/embedding/manifest.js';
import { NETWORK_LISTS, sweep } from '../../../models/lists.js';
import { withLock } from '../../../models/lock.js';
import type { RankerRecord } from '../../../models/ranker/manifest.js';
import { hashOf, InputError, MODELS, type ModelName } from '../../common/index.js';
import { idKey, type Problem } from '../../problem/index.js';
import { loadLanguage } from '../../program/index.js';
import {
  courseFolder,
  modelsFolder,
  type Store,
  selectHistory,
  selectListings,
  selectNamedProblems,
} from '../../store/index.js';
import { finishHistory, type Observer } from '../history/grading.js';
import { createSandboxPool } from '../sandbox-pool.js';
import type { CodeModelOptions } from './ccm/plan.js';
import { trainCodeModels } from './ccm/train.js';
import type { EditModelOptions } from './embedding/plan.js';
import { trainEditModel } from './embedding/train.js';
import { type RankerOptions, trainRanker } from './ranker/train.js';
import { createTrainer, type Material, type Outcomes, type Trainer, type TrainingResult } from './trainer.js';

export interface TrainingRequest extends CodeModelOptions, EditModelOptions, RankerOptions {
  models: readonly ModelName[];
  /** Ids as typed. Empty for every problem. */
  problems: readonly string[];
  python: string | undefined;
}

export interface Trained {
  ccm: TrainingResult<NetworkRecord>[];
  embedding: TrainingResult<EmbeddingRecord>[];
  ranker: TrainingResult<RankerRecord>[];
}

type TrainKind<Record> = (
  trainer: Trainer,
  materials: Material[],
  request: TrainingRequest,
) => Promise<Outcomes<Record>>;

const MORE_HISTORY = 'Add attempts to history.jsonl and run `rung import` again. Hints work without a model.';

const scratchOf = (store: Store): string => join(courseFolder(store), 'training');
const remove = (folder: string): void => rmSync(folder, { recursive: true, force: true });

async function readMaterials(store: Store, typed: readonly string[]): Promise<Material[]> {
  const stored = selectNamedProblems(store, typed);
  for (const { problem } of stored) await loadLanguage(problem.language);
  return stored.map(({ problem, problemId }) => ({ problem, history: selectHistory(store, problemId) }));
}

/** A problem with too little history left for a new model must not keep one that was made from what has gone. */
function retireStale(folder: string, model: ModelName, materials: readonly Material[]): void {
  const list = NETWORK_LISTS[model];
  const hashes = new Map(materials.map(({ problem, history }) => [idKey(problem.id), hashOf(history)]));
  const stale = list
    .readOrNone(folder)
    .flatMap(({ serves, trainedOn }) => trainedOn.map(({ problem, history }) => ({ problem, history, serves })))
    .filter(({ problem, history, serves }) => serves.includes(problem) && (hashes.get(problem) ?? history) !== history);
  list.retire(
    folder,
    stale.map(({ problem }) => problem),
  );
}

async function trainAll(store: Store, request: TrainingRequest, observer: Observer): Promise<Trained> {
  const trainer = createTrainer(store, scratchOf(store), request.python, observer);
  const materials = await readMaterials(store, request.problems);
  observer.say(`Reading ${materials.reduce((sum, { history }) => sum + history.length, 0)} past attempts.`);

  async function trainKind<Record>(model: ModelName, train: TrainKind<Record>): Promise<Outcomes<Record>> {
    if (!request.models.includes(model)) return { networks: [], shortage: undefined };
    const outcomes = await train(trainer, materials, request);
    retireStale(trainer.models, model, materials);
    // Checkpoints are kept until a new model of their kind is in use.
    if (outcomes.networks.some(({ change }) => change === 'trained')) remove(join(scratchOf(store), model));
    return outcomes;
  }

  const [ccm, edits] = [await trainKind('ccm', trainCodeModels), await trainKind('embedding', trainEditModel)];
  // Last, since it learns what the other two are worth.
  const ranker = await trainKind('ranker', trainRanker);
  const shortages = [ccm.shortage, edits.shortage, ranker.shortage].filter((shortage) => shortage !== undefined);
  const advice = [...shortages, MORE_HISTORY].join('\n');
  if (ccm.networks.length + edits.networks.length + ranker.networks.length === 0) throw new InputError(advice);
  if (shortages.length > 0) observer.say(advice);
  return { ccm: ccm.networks, embedding: edits.networks, ranker: ranker.networks };
}

/** One command at a time changes the models, and leaves no file that is out of use. */
function changingModels<T>(store: Store, say: Observer['say'], work: () => Promise<T>): Promise<T> {
  const onWait = () => say('Waiting for `rung train` to finish in this data folder.');
  return withLock(join(courseFolder(store), 'training.lock'), onWait, () =>
    work().finally(() => sweep(modelsFolder(store))),
  );
}

/** History that an import has left ungraded is graded first. */
export async function trainModels(store: Store, request: TrainingRequest, observer: Observer): Promise<Trained> {
  const pool = createSandboxPool();
  await finishHistory({ store, pool }, observer).finally(() => pool.close());
  return changingModels(store, observer.say, () => trainAll(store, request, observer));
}

/** Whatever models these problems have. */
export function networksOf(problems: readonly Problem[]): Served[] {
  return MODELS.map((model) => ({ model, serves: problems.map(({ id }) => idKey(id)) }));
}

/** A network in use, and the keys of the problems that it is used for. */
export interface Served {
  model: ModelName;
  serves: string[];
}

/**
 * The networks that may have learned from these problems' history: those trained on one of them, whatever they serve
 * now, and those trained on a history that has since changed, since nothing records whose work was in it.
 */
export function networksTrainedOn(store: Store, problemIds: readonly number[]): Served[] {
  const networks = MODELS.flatMap((model) =>
    NETWORK_LISTS[model].readOrNone(modelsFolder(store)).map(({ serves, trainedOn }) => ({ model, serves, trainedOn })),
  );
  if (networks.length === 0) return [];
  const others = selectListings(store).filter(({ problemId }) => !problemIds.includes(problemId));
  const clean = new Map(others.map(({ id, problemId }) => [idKey(id), hashOf(selectHistory(store, problemId))]));
  return networks
    .filter(({ trainedOn }) => trainedOn.some(({ problem, history }) => clean.get(problem) !== history))
    .map(({ model, serves }) => ({ model, serves }));
}

/** Runs `erase` while nothing trains. The networks that it passes to `retire` are deleted whole, with any unfinished run. */
export function retiringNetworks<T>(
  store: Store,
  say: Observer['say'],
  erase: (retire: (networks: readonly Served[]) => void) => T,
): Promise<T> {
  return changingModels(store, say, async () =>
    erase((networks) => {
      for (const { model, serves } of networks) NETWORK_LISTS[model].retire(modelsFolder(store), serves);
      remove(scratchOf(store));
    }),
  );
}
