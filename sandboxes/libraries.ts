/** Where the libraries that a course names are kept on this machine, once `rung install` has fetched them. */

import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { jailOwner } from './jail.js';
import { type Language, SandboxError, type Settings } from './sandbox.js';

/** A name with a version, and never an address, a path or an option. */
const NAMES: Partial<Record<Language, [pattern: RegExp, example: string]>> = {
  python: [/^[A-Za-z0-9][\w.-]*(\[[\w,.-]+\])?([<>=!~]=?[\w.*+!]+,?)*$/, 'numpy or numpy==2.1.3'],
  java: [/^\w[\w.-]*:[\w.-]+:[\w.-]+$/, 'org.assertj:assertj-core:3.25.1'],
};

export function libraryFault(language: Language, library: string): string | undefined {
  const [pattern, example] = NAMES[language] ?? [];
  // pip takes a name that ends like an archive for a file.
  const isFile = /\.(whl|zip|tar|t?gz|bz2|xz|t[blx]z|lz|lzma)(\[|$)/i.test(library);
  return pattern?.test(library) && !isFile ? undefined : `${library} is not a library's name. Write it as ${example}.`;
}

/** Root's jails run as another user, who cannot enter root's home. */
const defaultRoot = (): string => (jailOwner() ? '/opt/rung-libraries' : join(homedir(), '.cache/rung/libraries'));

/** One folder for each list, so that two problems can want two versions. */
export function libraryFolder(language: Language, libraries: readonly string[]): string {
  const root = process.env.RUNG_LIBRARIES || defaultRoot();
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
