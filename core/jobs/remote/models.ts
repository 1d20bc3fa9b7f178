/** How trained models get from the service's folder to a temporary one on a worker. */
import { mkdtemp, readdir, readFile, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import type { Redis } from 'ioredis';
import { ModelError } from '../../../models/errors.js';
import { RETRAIN } from '../../../models/files.js';
import type { NetworkList, Provenance } from '../../../models/list.js';
import { NETWORK_LISTS } from '../../../models/lists.js';
import { CACHE_SECONDS, hashOf, MODELS, type ModelName } from '../../common/index.js';
import { idKey, type Problem } from '../../problem/index.js';
import type { SearchJob } from '../machine.js';
import { fetchContent, matches, offer } from './content.js';
import type { ModelSet } from './wire.js';

const FOLDER_PREFIX = 'rung-worker-models-';
const SWEEP_MS = 20_000;

const listOf = (kind: ModelName) => NETWORK_LISTS[kind] as unknown as NetworkList<Provenance>;

async function readIntact(path: string): Promise<Buffer> {
  const content = await readFile(path).catch(() => null);
  if (content && (await matches(parse(path).name, content))) return content;
  throw new ModelError(`The model ${path} is missing or damaged. ${RETRAIN}`);
}

/** On the service. A model that cannot be used is left out, as it would be from a search there. */
export async function offerModels(redis: Redis, job: SearchJob, problem: Problem): Promise<ModelSet> {
  const set: ModelSet = [];
  // A course's ranker may read a network whose proposer is off.
  const isRanked = job.options.ranker === 'trained' && NETWORK_LISTS.ranker.served(job.models).length > 0;
  for (const kind of MODELS.filter((name) => isRanked || (name !== 'ranker' && job.options.proposers.includes(name)))) {
    try {
      const networks = listOf(kind).read(job.models);
      if (!networks.some(({ serves }) => serves.includes(idKey(problem.id)))) continue;
      const files = listOf(kind).files(job.models);
      for (const file of files) await offer(redis, parse(file).name, () => readIntact(join(job.models, file)));
      set.push({ kind, networks, files });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      job.onModelFault(error.message);
    }
  }
  return set;
}

/** On a worker. */
export interface ModelCache {
  /** A models folder that holds the set. */
  folderFor(set: ModelSet): Promise<string>;
  close(): Promise<void>;
}

const remove = (folder: string) => rm(folder, { recursive: true, force: true });

async function download(redis: Redis, set: ModelSet): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), FOLDER_PREFIX));
  try {
    for (const { kind, networks, files } of set) {
      for (const file of files) await writeFile(join(folder, file), await fetchContent(redis, parse(file).name));
      for (const network of networks) listOf(kind).publish(folder, network);
    }
    return folder;
  } catch (error) {
    await remove(folder);
    throw error;
  }
}

/** Removes the folders that have not been used lately, those of a worker that was killed among them. */
export async function sweepModels(parent = tmpdir()): Promise<void> {
  const oldest = Date.now() - CACHE_SECONDS * 1000 + SWEEP_MS;
  const names = (await readdir(parent)).filter((name) => name.startsWith(FOLDER_PREFIX));
  // Another worker may be sweeping too, and another user's folder is not ours to remove.
  await Promise.allSettled(
    names.map(async (name) => (await stat(join(parent, name))).mtimeMs < oldest && remove(join(parent, name))),
  );
}

export function createModelCache(redis: Redis): ModelCache {
  const folders = new Map<string, Promise<string>>();
  const sweep = () => sweepModels().catch(() => {});
  const sweeper = setInterval(sweep, SWEEP_MS);
  void sweep();

  /** Rejects if the download failed, or its folder has been swept. */
  async function markUsed(downloading: Promise<string>): Promise<string> {
    const folder = await downloading;
    await utimes(folder, new Date(), new Date());
    return folder;
  }

  return {
    async folderFor(set) {
      // With no model to hold, a search does not depend on the disk.
      if (set.length === 0) return join(tmpdir(), `${FOLDER_PREFIX}none`);
      const key = hashOf(set);
      const fresh = () => download(redis, set);
      const known = folders.get(key);
      const folder = known ? markUsed(known).catch(fresh) : fresh();
      folders.set(key, folder);
      return folder;
    },
    async close() {
      clearInterval(sweeper);
      await Promise.allSettled([...folders.values()].map(async (folder) => remove(await folder)));
    },
  };
}
