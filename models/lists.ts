import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CODE_MODELS } from './ccm/manifest.js';
import { EMBEDDING_MODELS } from './embedding/manifest.js';
import { ModelFile } from './files.js';
import { RANKERS } from './ranker/manifest.js';

/** Every kind of model, by its name in `--models`. */
export const NETWORK_LISTS = { ccm: CODE_MODELS, embedding: EMBEDDING_MODELS, ranker: RANKERS };

const DESCRIPTIONS = 'descriptions-';

/** Holds what a language model wrote about past edits. It is named for the edit models in use, and goes with them. */
export function descriptionsFolder(folder: string): string {
  const hash = createHash('sha256').update(EMBEDDING_MODELS.files(folder, true).join()).digest('hex');
  return join(folder, DESCRIPTIONS + hash.slice(0, 32));
}

/** Deletes the files that no list names: those replaced, retired, or left by a run that was killed. Not while training. */
export function sweep(folder: string): void {
  const needed = Object.values(NETWORK_LISTS).flatMap((list) => list.files(folder, true));
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const isModel = ModelFile.safeParse(name.replace(/\.partial$/, '')).success;
    if (isModel && !needed.includes(name)) rmSync(join(folder, name));
    const isOutdated = name.startsWith(DESCRIPTIONS) && join(folder, name) !== descriptionsFolder(folder);
    if (isOutdated) rmSync(join(folder, name), { recursive: true });
  }
}
