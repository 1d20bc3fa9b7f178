/** Trains a course's models. Only the imported history is read: what students send in chat never is. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { type NetworkRecord, publishNetwork, readNetworksOrNone } from '../../models/ccm/manifest.js';
import { trainNetwork } from '../../models/ccm/train.js';
import { isIntact } from '../../models/files.js';
import { withLock } from '../../models/lock.js';
import { trainerPython } from '../../models/trainer/environment.js';
import { requireProblem } from '../course/ids.js';
import { InputError } from '../input-error.js';
import { selectHistory } from '../store/history.js';
import { selectListings, selectProblem } from '../store/problems.js';
import { modelsFolder, type Store } from '../store/store.js';
import { loadLanguage } from '../syntax/program.js';
import { type Corpus, corpusOf } from './corpus.js';
import { MIN_PROGRAMS, type Plan, planNetworks, type TrainingOptions } from './plan.js';

export interface TrainingRequest extends TrainingOptions {
  /** Ids as typed. Empty for every problem. */
  problems: readonly string[];
  python: string | undefined;
}

export interface Observer {
  say(message: string): void;
  progress(stage: string, done: number, total: number): void;
}

export interface TrainedNetwork {
  record: NetworkRecord;
  change: 'trained' | 'unchanged';
}

async function readCorpora(store: Store, typed: readonly string[], { progress }: Observer): Promise<Corpus[]> {
  const listings = selectListings(store);
  if (listings.length === 0) requireProblem(listings, '');
  const named = typed.map((id) => requireProblem(listings, id));
  const chosen = listings.filter((listing) => named.length === 0 || named.includes(listing));
  const corpora: Corpus[] = [];
  for (const { problemId, language } of chosen) {
    await loadLanguage(language);
    corpora.push(corpusOf(selectProblem(store, problemId).problem, selectHistory(store, problemId)));
    progress('Reading history', corpora.length, chosen.length);
  }
  return corpora;
}

function withEnoughHistory(corpora: readonly Corpus[], { say }: Observer): Corpus[] {
  const enough = corpora.filter(({ programs }) => programs.length >= MIN_PROGRAMS);
  const short = corpora.filter((corpus) => !enough.includes(corpus));
  const message =
    `Too little history to train on: ${short.map(({ problem, programs }) => `${problem.id} has ${programs.length}`).join(', ')}. ` +
    `A problem needs ${MIN_PROGRAMS} different correct programs. Add them to history.jsonl and run \`rung import\` again. ` +
    'Hints work without a model.';
  if (enough.length === 0) throw new InputError(message);
  if (short.length > 0) say(message);
  return enough;
}

function networkInUse(folder: string, { record }: Plan): NetworkRecord | undefined {
  return readNetworksOrNone(folder).find(
    ({ job, serves, lstm, svm }) =>
      job === record.job && serves.length === record.serves.length && isIntact(folder, lstm) && isIntact(folder, svm),
  );
}

/** Each network goes into use as soon as it is done, so an interrupted run repeats none. */
async function trainAll(store: Store, plans: readonly Plan[], request: TrainingRequest, observer: Observer) {
  const [folder, scratch] = [modelsFolder(store), join(store.folder, 'training')];
  const results: TrainedNetwork[] = [];
  let python: string | undefined;
  for (const plan of plans) {
    const { job, record } = plan;
    const inUse = networkInUse(folder, plan);
    if (inUse) {
      results.push({ record: inUse, change: 'unchanged' });
      continue;
    }
    python ??= await trainerPython(request.python, observer.say);
    const stage = `Training ${request.perProblem ? record.serves[0] : record.language}`;
    const onProgress = (done: number, total: number) => observer.progress(stage, done, total);
    const trained = await trainNetwork(python, join(scratch, record.job.slice(0, 16)), job, onProgress);
    const published = publishNetwork(folder, { ...record, ...trained, trainedAt: new Date().toISOString() });
    results.push({ record: published, change: 'trained' });
  }
  rmSync(scratch, { recursive: true, force: true });
  return results;
}

export function trainModels(store: Store, request: TrainingRequest, observer: Observer): Promise<TrainedNetwork[]> {
  const onWait = () => observer.say('Waiting for another `rung train` in this data folder.');
  return withLock(join(store.folder, 'training.lock'), onWait, async () => {
    const corpora = withEnoughHistory(await readCorpora(store, request.problems, observer), observer);
    return trainAll(store, planNetworks(corpora, request), request, observer);
  });
}
