/** Whether the trained models can be used. */
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join, parse } from 'node:path';
import { CODE_MODELS, type NetworkRecord, openNetwork } from './ccm/manifest.js';
import { readBank } from './embedding/bank.js';
import { EMBEDDING_MODELS, type EmbeddingRecord, editNetworkOf } from './embedding/manifest.js';
import { Scripts } from './embedding/script.js';
import { ModelError } from './errors.js';
import { readModelFile } from './files.js';
import type { Provenance } from './list.js';
import { NETWORK_LISTS } from './lists.js';
import type { Device } from './onnx.js';
import { openRanker, RANKERS, type RankerRecord } from './ranker/manifest.js';

export interface ModelCheck {
  name: string;
  ok: boolean;
  detail: string;
}

function messageOf(error: unknown): string {
  if (!(error instanceof ModelError)) throw error;
  return error.message;
}

/** Piece by piece, so that a large file does not block the thread. A file is named for the start of its hash. */
async function looksIntact(folder: string, name: string): Promise<boolean> {
  const hash = createHash('sha256');
  try {
    for await (const piece of createReadStream(join(folder, name))) hash.update(piece);
  } catch {
    return false;
  }
  return hash.digest('hex').startsWith(parse(name).name);
}

/** For each kind of model, what is wrong with its first missing or damaged file. It loads none, so it is quick. */
export async function findDamage(folder: string): Promise<string[]> {
  const faults: string[] = [];
  for (const list of Object.values(NETWORK_LISTS)) {
    try {
      // Reading a bad file as a search would gives the same message, which is then shown only once.
      for (const name of list.files(folder)) if (!(await looksIntact(folder, name))) readModelFile(folder, name);
    } catch (error) {
      faults.push(messageOf(error));
    }
  }
  return faults;
}

async function tryCodeModel(folder: string, record: NetworkRecord): Promise<[Device, data: string]> {
  const network = await openNetwork(folder, record);
  await network.advance(0, [{ symbols: [0] }]).finally(() => network.close());
  return [network.device, `${record.trainedOn.reduce((sum, { programs }) => sum + programs, 0)} programs`];
}

async function tryEmbedding(folder: string, record: EmbeddingRecord): Promise<[Device, data: string]> {
  const { trainedOn, serves, shape, vocabulary } = record;
  if (typeof vocabulary === 'string') readModelFile(folder, vocabulary);
  for (const { problem, bank } of trainedOn) if (serves.includes(problem)) readBank(folder, bank, shape.width);
  const network = editNetworkOf(folder, record);
  try {
    const vector = await network.encode([shape.end]);
    const embeddings = await network.embed([[vector, vector]]);
    await network.decode(embeddings, 1);
    if (network.writesScripts)
      await network.scripting(new Scripts([shape.end], Array(shape.end + 1).fill(0)), embeddings);
    return [await network.device(), `${trainedOn.reduce((sum, { edits }) => sum + edits, 0)} edits`];
  } finally {
    await network.close();
  }
}

async function tryRanker(folder: string, record: RankerRecord): Promise<[Device, data: string]> {
  const ranker = await openRanker(folder, record);
  await ranker.rate({ places: [{}], changes: [{}] }).finally(() => ranker.close());
  const { past, planted } = record.cases;
  return ['cpu', `${past} past mends and ${planted} planted slips${record.inUse ? '' : ' (not in use: no gain)'}`];
}

async function checkEach<Record extends Provenance>(
  kind: string,
  read: () => Record[],
  run: (record: Record) => Promise<[Device, data: string]>,
): Promise<ModelCheck[]> {
  const checks: ModelCheck[] = [];
  try {
    for (const record of read()) {
      const { serves, trainedAt } = record;
      const name = `${kind} (${serves[0]}${serves.length > 1 ? ` and ${serves.length - 1} more` : ''})`;
      const check = await run(record).then(
        ([device, data]) => {
          const place = device === 'cuda' ? 'with CUDA' : 'on the CPU';
          return { ok: true, detail: `runs ${place}; trained on ${data}, ${trainedAt.slice(0, 10)}` };
        },
        (error) => ({ ok: false, detail: messageOf(error) }),
      );
      checks.push({ name, ...check });
    }
  } catch (error) {
    checks.push({ name: kind, ok: false, detail: messageOf(error) });
  }
  return checks;
}

/** Where inference runs, and why. The CPU is never a failure. */
export async function checkDevice(): Promise<ModelCheck> {
  // Every command loads this file, and only the doctor needs that one's libraries.
  const why = await (await import('./inference/gpu.js')).whyNoCuda();
  const detail = why ? `on the CPU, since ${why}` : 'on the GPU, since CUDA works; the smallest models stay on the CPU';
  return { name: 'Inference', ok: true, detail };
}

/** Loads and runs each one. */
export async function checkModels(folder: string): Promise<ModelCheck[]> {
  const checks = [
    ...(await checkEach(
      'Code model',
      () => CODE_MODELS.read(folder),
      (record) => tryCodeModel(folder, record),
    )),
    ...(await checkEach(
      'Edit model',
      () => EMBEDDING_MODELS.read(folder),
      (record) => tryEmbedding(folder, record),
    )),
    ...(await checkEach(
      'Ranker',
      () => RANKERS.read(folder),
      (record) => tryRanker(folder, record),
    )),
  ];
  return checks.length > 0 ? checks : [{ name: 'Models', ok: true, detail: 'none trained; hints work without them' }];
}
