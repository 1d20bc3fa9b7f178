/** The list of trained networks in a models folder. Replacing this one file is what puts a network into use. */
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { ModelError } from '../errors.js';
import { MODEL_FILE_NAME, RETRAIN, readModelFile, writeAtomically, writeModelFile } from '../files.js';
import { Figures, Recipe } from './job.js';
import { Network } from './network.js';

const FILE = 'ccm.json';
const VERSION = 1;

const NetworkRecord = z.object({
  language: z.string(),
  /** The problems that it is used for now. A later network may have taken over some that it was trained on. */
  serves: z.array(z.string()),
  /** In the order in which the network numbers them. `history` is a hash of the attempts that were read. */
  trainedOn: z.array(z.object({ problem: z.string(), programs: z.int(), history: z.string() })),
  /** How many of the SVM's examples came from students' own corrections, and how many from corrupted programs. */
  corrections: z.object({ real: z.int(), corrupted: z.int() }),
  /** A hash of all that the trainer was given. */
  job: z.string(),
  seed: z.int(),
  recipe: Recipe,
  trainedAt: z.string(),
  device: z.string(),
  figures: Figures,
  /** The largest difference between an output before the export and after it. */
  parity: z.number(),
  vocabulary: z.array(z.string()),
  lstm: z.string().regex(MODEL_FILE_NAME),
  svm: z.string().regex(MODEL_FILE_NAME),
});
export type NetworkRecord = z.infer<typeof NetworkRecord>;

const Manifest = z.object({ version: z.literal(VERSION), networks: z.array(NetworkRecord) });

/** Empty if nothing has been trained. */
export function readNetworks(folder: string): NetworkRecord[] {
  const path = join(folder, FILE);
  if (!existsSync(path)) return [];
  try {
    return Manifest.parse(JSON.parse(readFileSync(path, 'utf8'))).networks;
  } catch (error) {
    throw new ModelError(`${path} is damaged, or is from a later version of Rung. ${RETRAIN}`, { cause: error });
  }
}

/** For those about to write a new list, which is the remedy for a damaged one. */
export function readNetworksOrNone(folder: string): NetworkRecord[] {
  try {
    return readNetworks(folder);
  } catch (error) {
    if (error instanceof ModelError) return [];
    throw error;
  }
}

export async function openNetwork(folder: string, { lstm, svm, vocabulary, recipe }: NetworkRecord): Promise<Network> {
  const size = { symbols: vocabulary.length, units: recipe.units };
  return Network.open(readModelFile(folder, lstm), readModelFile(folder, svm), size);
}

export function filesOf(networks: readonly NetworkRecord[]): string[] {
  return networks.flatMap(({ lstm, svm }) => [lstm, svm]);
}

/** Takes the problems from the networks that serve them, and deletes any network that is left with none. */
function replace(folder: string, problems: readonly string[], added: readonly NetworkRecord[]): void {
  const before = readNetworksOrNone(folder);
  const kept = before
    .map((network) => ({ ...network, serves: network.serves.filter((problem) => !problems.includes(problem)) }))
    .filter(({ serves }) => serves.length > 0);
  const networks = [...kept, ...added];
  writeAtomically(join(folder, FILE), `${JSON.stringify({ version: VERSION, networks }, null, 2)}\n`);
  for (const name of filesOf(before))
    if (!filesOf(networks).includes(name)) rmSync(join(folder, name), { force: true });
}

export function publishNetwork(
  folder: string,
  { lstm, svm, ...record }: Omit<NetworkRecord, 'lstm' | 'svm'> & { lstm: Uint8Array; svm: Uint8Array },
): NetworkRecord {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const network = { ...record, lstm: writeModelFile(folder, lstm), svm: writeModelFile(folder, svm) };
  replace(folder, network.serves, [network]);
  return network;
}

/** Stops using a model for these problems. */
export function retireNetworks(folder: string, problems: readonly string[]): void {
  const served = readNetworksOrNone(folder).flatMap(({ serves }) => serves);
  if (problems.some((problem) => served.includes(problem))) replace(folder, problems, []);
}
