/** Whether the trained models can be used. */
import { filesOf, type NetworkRecord, openNetwork, readNetworks } from './ccm/manifest.js';
import { ModelError } from './errors.js';
import { readModelFile } from './files.js';

export interface ModelCheck {
  name: string;
  ok: boolean;
  detail: string;
}

function failure(name: string, error: unknown): ModelCheck {
  if (!(error instanceof ModelError)) throw error;
  return { name, ok: false, detail: error.message };
}

async function checkNetwork(folder: string, record: NetworkRecord): Promise<ModelCheck> {
  const { language, serves, trainedOn, trainedAt } = record;
  const name = `Model (${serves.length === 1 ? serves[0] : `${serves.length} ${language} problems`})`;
  try {
    const network = await openNetwork(folder, record);
    await network.advance(0, [{ symbols: [0] }]).finally(() => network.close());
    const programs = trainedOn.reduce((sum, each) => sum + each.programs, 0);
    const place = network.device === 'cuda' ? 'with CUDA' : 'on the CPU';
    return { name, ok: true, detail: `runs ${place}; trained on ${programs} programs, ${trainedAt.slice(0, 10)}` };
  } catch (error) {
    return failure(name, error);
  }
}

/** What is wrong with the first file that is missing or damaged. It loads no model, so it is quick. */
export function findDamage(folder: string): string | undefined {
  try {
    for (const name of filesOf(readNetworks(folder))) readModelFile(folder, name);
    return undefined;
  } catch (error) {
    return failure('Models', error).detail;
  }
}

/** Loads and runs each one. */
export async function checkModels(folder: string): Promise<ModelCheck[]> {
  try {
    const networks = readNetworks(folder);
    if (networks.length === 0) return [{ name: 'Models', ok: true, detail: 'none trained; hints work without them' }];
    const checks: ModelCheck[] = [];
    for (const network of networks) checks.push(await checkNetwork(folder, network));
    return checks;
  } catch (error) {
    return [failure('Models', error)];
  }
}
