import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CODE_MODELS } from './ccm/manifest.js';
import { EMBEDDING_MODELS } from './embedding/manifest.js';
import { ModelFile } from './files.js';

/** Every kind of model, by the name of the proposer that uses it. */
export const NETWORK_LISTS = { ccm: CODE_MODELS, embedding: EMBEDDING_MODELS };

/** Deletes the files that no list names: those replaced, retired, or left by a run that was killed. Not while training. */
export function sweep(folder: string): void {
  const needed = Object.values(NETWORK_LISTS).flatMap((list) => list.files(folder, true));
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const isModel = ModelFile.safeParse(name.replace(/\.partial$/, '')).success;
    if (isModel && !needed.includes(name)) rmSync(join(folder, name));
  }
}
