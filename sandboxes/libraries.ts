/** Where the libraries that a course names are kept on this machine, once `rung install` has fetched them. */

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type Language, SandboxError, type Settings } from './sandbox.js';

/** One folder for each list, so that two problems can want two versions. */
export function libraryFolder(language: Language, libraries: readonly string[]): string {
  const root = process.env.RUNG_LIBRARIES || join(homedir(), '.local/share/rung/libraries');
  const list = createHash('sha256').update(JSON.stringify(libraries.toSorted())).digest('hex');
  return join(root, `${language}-${list.slice(0, 16)}`);
}

export class NotInstalled extends SandboxError {
  override name = 'NotInstalled';
}

/** The folder to mount read-only: Python's packages, or Java's jars. Null if the problem names no library. */
export function installedLibraries(language: Language, { libraries }: Pick<Settings, 'libraries'>): string | null {
  if (!libraries) return null;
  const folder = libraryFolder(language, libraries);
  if (existsSync(folder)) return folder;
  throw new NotInstalled(`This needs ${libraries.join(', ')}. Run "rung install" with the course's folder first.`);
}
