/** Trains a course's models. Only the imported history is read: what students send in chat never is. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { NetworkRecord } from '../../models/ccm/manifest.js';
import type { EmbeddingRecord } from '../../models/embedding/manifest.js';
import { withLock } from '../../models/lock.js';
import { InputError } from '../input-error.js';
import type { ModelName } from '../repair/repair.js';
import { selectHistory } from '../store/history.js';
import { selectNamedProblems } from '../store/problems.js';
import { modelsFolder, type Store } from '../store/store.js';
import { loadLanguage } from '../syntax/program.js';
import type { CodeModelOptions } from './ccm/plan.js';
import { trainCodeModels } from './ccm/train.js';
import type { EditModelOptions } from './embedding/plan.js';
import { trainEditModel } from './embedding/train.js';
import { createTrainer, type Material, type Observer, type Outcome } from './trainer.js';

export interface TrainingRequest extends CodeModelOptions, EditModelOptions {
  models: readonly ModelName[];
  /** Ids as typed. Empty for every problem. */
  problems: readonly string[];
  python: string | undefined;
}

export interface Trained {
  ccm: Outcome<NetworkRecord>[];
  embedding: Outcome<EmbeddingRecord>[];
}

const NOT_ASKED = { networks: [], shortage: undefined };
const MORE_HISTORY = 'Add attempts to history.jsonl and run `rung import` again. Hints work without a model.';

async function readMaterials(store: Store, typed: readonly string[]): Promise<Material[]> {
  const stored = selectNamedProblems(store, typed);
  for (const { problem } of stored) await loadLanguage(problem.language);
  return stored.map(({ problem, problemId }) => ({ problem, history: selectHistory(store, problemId) }));
}

async function trainAll(store: Store, request: TrainingRequest, observer: Observer): Promise<Trained> {
  const scratch = join(store.folder, 'training');
  const trainer = createTrainer(modelsFolder(store), scratch, request.python, observer);
  const materials = await readMaterials(store, request.problems);
  observer.say(`Reading ${materials.reduce((sum, { history }) => sum + history.length, 0)} past attempts.`);
  const ccm = request.models.includes('ccm') ? await trainCodeModels(trainer, materials, request) : NOT_ASKED;
  const edits = request.models.includes('embedding') ? await trainEditModel(trainer, materials, request) : NOT_ASKED;

  const shortages = [ccm.shortage, edits.shortage].filter((shortage) => shortage !== undefined);
  const advice = [...shortages, MORE_HISTORY].join('\n');
  if (ccm.networks.length + edits.networks.length === 0) throw new InputError(advice);
  if (shortages.length > 0) observer.say(advice);
  rmSync(scratch, { recursive: true, force: true });
  return { ccm: ccm.networks, embedding: edits.networks };
}

export function trainModels(store: Store, request: TrainingRequest, observer: Observer): Promise<Trained> {
  const onWait = () => observer.say('Waiting for another `rung train` in this data folder.');
  return withLock(join(store.folder, 'training.lock'), onWait, () => trainAll(store, request, observer));
}
