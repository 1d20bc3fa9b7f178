/** What the training of each kind of model is given. */
import { join } from 'node:path';
import { trainerPython } from '../../../models/trainer/environment.js';
import type { Workplace } from '../../../models/trainer/run.js';
import { hashOf, type ModelName } from '../../common/index.js';
import type { Attempt, Problem } from '../../problem/index.js';
import { modelsFolder, type Store } from '../../store/index.js';
import type { Observer } from '../history/grading.js';

/** A problem with its imported history. Its language is loaded. */
export interface Material {
  problem: Problem;
  history: Attempt[];
}

export interface TrainingResult<Record> {
  record: Record;
  change: 'trained' | 'unchanged';
}

/** A kind of model gives its networks, and names the problems that have too little history for it. */
export interface Outcomes<Record> {
  networks: TrainingResult<Record>[];
  shortage: string | undefined;
}

export interface Trainer {
  /** The folder of trained models. */
  models: string;
  store: Store;
  observer: Observer;
  /** The first call sets Python up, so a run with nothing to train needs none. */
  workplace(model: ModelName, stage: string, job: string): Promise<Workplace>;
}

export function createTrainer(store: Store, scratch: string, named: string | undefined, observer: Observer): Trainer {
  let python: string | undefined;
  return {
    models: modelsFolder(store),
    store,
    observer,
    async workplace(model, stage, job) {
      python ??= await trainerPython(named, observer.say);
      const onProgress = (done: number, total: number): void => observer.progress(stage, done, total);
      return { python, folder: join(scratch, model, job.slice(0, 16)), onProgress };
    },
  };
}

/** One student in five is kept from the networks, to measure on and for the ranker to learn from. */
export function isHeldOut(student: string, seed: number): boolean {
  return Number.parseInt(hashOf(seed, student).slice(0, 8), 16) % 5 === 0;
}
