import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, readText } from '../common/index.js';

/** What operating systems, archivers and editors leave behind. */
export const STRAY = /^(\.|~\$|__macosx$|__pycache__$|thumbs\.db$|desktop\.ini$)|~$/i;

/** A folder of a course, whose entries are found without regard to case. */
export interface Folder {
  /** From the course's root, for messages. */
  label(name?: string): string;
  files: string[];
  folders: string[];
  /** The file with any of these names. */
  find(...names: string[]): string | undefined;
  read(name: string): string;
  enter(name: string): Folder | undefined;
}

export function openFolder(root: string, path = ''): Folder {
  const label = (name = '') => join(path, name);
  const entries = readdirSync(join(root, path))
    .filter((name) => !STRAY.test(name))
    .sort();
  const folders = entries.filter((name) => statSync(join(root, path, name), { throwIfNoEntry: false })?.isDirectory());
  const files = entries.filter((name) => !folders.includes(name));

  function pick(among: string[], names: string[]): string | undefined {
    const wanted = names.map((name) => name.toLowerCase());
    const found = among.filter((name) => wanted.includes(name.toLowerCase()));
    if (found.length > 1)
      throw new InputError(`${found.map(label).join(' and ')} stand for the same thing. Remove one.`);
    return found[0];
  }

  return {
    label,
    files,
    folders,
    find: (...names) => pick(files, names),
    read: (name) => readText(join(root, path, name), label(name)),
    enter(name) {
      const found = pick(folders, [name]);
      return found === undefined ? undefined : openFolder(root, label(found));
    },
  };
}
