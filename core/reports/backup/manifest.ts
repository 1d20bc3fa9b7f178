/** The list that makes a folder a backup: when it was made, and each of its files with a checksum. */
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { InputError, readText } from '../../common/index.js';
import { DATABASE } from '../../store/index.js';

const MANIFEST = 'backup.json';

/** Only what a backup holds, so that no list can name a place outside the data folder. */
const BackedUpPath = z.string().regex(/^(rung\.db|(courses\/\d+\/)?models\/\w+\.\w+)$/);

const Manifest = z.object({
  version: z.literal(1),
  madeAt: z.iso.datetime(),
  courses: z.array(z.string()),
  /** The SHA-256 of each. */
  files: z.record(BackedUpPath, z.string()).refine((files) => DATABASE in files),
});
export type Manifest = z.infer<typeof Manifest>;

export async function checksum(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}

export function writeManifest(folder: string, manifest: Manifest): void {
  writeFileSync(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });
}

export function readManifest(folder: string): Manifest {
  const path = join(folder, MANIFEST);
  if (!existsSync(path)) {
    throw new InputError(`${folder} is not a backup: it has no ${MANIFEST}. Name a folder that \`rung backup\` made.`);
  }
  const text = readText(path);
  try {
    return Manifest.parse(JSON.parse(text));
  } catch (error) {
    throw new InputError(`${path} is damaged, or is from a later release of Rung. Use another backup.`, {
      cause: error,
    });
  }
}
