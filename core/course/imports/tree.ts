/** The files to import, listed once. Paths are relative, and are found without regard to case. */

import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, posix, resolve, sep } from 'node:path';
import { append } from '../../../sandboxes/collections.js';
import { TOOLCHAINS } from '../../../sandboxes/index.js';
import type { Language } from '../../../sandboxes/sandbox.js';
import { InputError, readBytes, readText } from '../../common/index.js';
import { STRAY } from '../folder.js';

/** Real exports nest five or six deep. This also ends a loop of links. */
const MAX_DEPTH = 32;
/** A file is read whole, and Node holds no string of twice this size. */
const MAX_FILE_BYTES = 256 * 2 ** 20;

/** Hidden folders in which Exercism and GitHub keep an assignment's settings. */
const SETTINGS_FOLDER = /^\.(meta|docs|exercism|github)$/i;

export const isStray = (name: string): boolean => STRAY.test(name) && !SETTINGS_FOLDER.test(name);
const isPlain = (file: string): boolean => !/(^|\/)\./.test(file);

const EXTENSIONS = new Map<string, Language>([
  ...TOOLCHAINS.map(({ extension, language }) => [`.${extension}`, language] as const),
  ...['.cc', '.cxx', '.c++'].map((extension) => [extension, 'cpp'] as const),
  ['.py3', 'python'],
]);

export interface Tree {
  /** The folder's own name. */
  name: string;
  /** Every file below it, in order. Only `find` and `enter` see into hidden folders of settings. */
  files: string[];
  /** With those in hidden folders of settings. */
  everyFile: string[];
  /** The names of the folders directly in it. */
  folders: string[];
  /** For messages. */
  label(file?: string): string;
  path(file?: string): string;
  /** The first of these that is there, as it is really spelled. */
  find(...files: string[]): string | undefined;
  enter(folder: string): Tree | undefined;
  size(file: string): number;
  bytes(file: string): Buffer;
  read(file: string): string;
}

export function languageOf(file: string): Language | undefined {
  return EXTENSIONS.get(posix.extname(file).toLowerCase());
}

/** `.C` is C++ to a compiler, and C to someone who types in capitals, so it fits a problem in either. */
export function isWrittenIn(file: string, language: Language): boolean {
  return file.endsWith('.C') ? language === 'c' || language === 'cpp' : languageOf(file) === language;
}

export function stemOf(file: string): string {
  return posix.parse(file).name;
}

/** Packages that were installed beside a project, with links to the machine's own programs. */
const isInstalled = (folder: string): boolean =>
  basename(folder) === 'node_modules' || existsSync(join(folder, 'pyvenv.cfg'));

export const BAD_LINK = 'a link that leads out of the folder, or nowhere. Put a copy in its place';

export function refuseLink(file: string): never {
  throw new InputError(`${file}: ${BAD_LINK}.`);
}

function walk(root: string, onBadLink: (file: string) => void, inside = '', found: string[] = []): string[] {
  if (inside.split('/').length > MAX_DEPTH) {
    throw new InputError(`${inside.slice(0, 100)}…: folders nest over ${MAX_DEPTH} deep. Look for a link that loops.`);
  }
  for (const entry of readdirSync(join(root, inside), { withFileTypes: true })) {
    const file = posix.join(inside, entry.name);
    if (isStray(entry.name) || (entry.isSymbolicLink() && !isPlain(file))) continue;
    const kind = entry.isSymbolicLink() ? statSync(join(root, file), { throwIfNoEntry: false }) : entry;
    if (entry.isSymbolicLink() && !(kind && realpathSync(join(root, file)).startsWith(root + sep))) {
      onBadLink(file);
      continue;
    }
    if (kind?.isDirectory() && isInstalled(join(root, file))) continue;
    if (kind?.isDirectory()) walk(root, onBadLink, file, found);
    else if (kind?.isFile()) found.push(file);
  }
  return found;
}

function treeOf(
  locate: (file: string) => string,
  label: (file?: string) => string,
  name: string,
  files: string[],
): Tree {
  const byKey = new Map(files.map((file) => [file.toLowerCase(), file]));
  const children = new Map<string, string[]>();
  for (const file of files.filter((each) => each.includes('/'))) {
    const folder = file.slice(0, file.indexOf('/'));
    append(children, folder, file.slice(folder.length + 1));
  }
  const path = (file = '') => locate(file);
  const size = (file: string) => statSync(path(file)).size;
  function sized(file: string): string {
    if (size(file) <= MAX_FILE_BYTES) return path(file);
    throw new InputError(`${label(file)}: over ${MAX_FILE_BYTES / 2 ** 20} MiB. Split it, and import each part.`);
  }
  const plain = files.filter(isPlain);
  const folders = [...children].flatMap(([folder, inside]) => (isPlain(folder) && inside.some(isPlain) ? folder : []));
  const foldersByKey = new Map([...children.keys()].map((folder) => [folder.toLowerCase(), folder]));
  return {
    name,
    files: plain,
    everyFile: files,
    folders,
    label,
    path,
    size,
    find: (...wanted) => wanted.map((file) => byKey.get(file.toLowerCase())).find(Boolean),
    enter(wanted) {
      const folder = children.has(wanted) ? wanted : foldersByKey.get(wanted.toLowerCase());
      if (folder === undefined) return undefined;
      const inside = (file = '') => posix.join(folder, file);
      return treeOf(
        (file) => locate(inside(file)),
        (file) => label(inside(file)),
        folder,
        children.get(folder) ?? [],
      );
    },
    bytes: (file) => readBytes(sized(file), label(file)),
    read: (file) => readText(sized(file), label(file)),
  };
}

const asItIs = (file = ''): string => file || '.';

/** A link that leads out of the folder is never followed. */
export function openTree(
  folder: string,
  name = basename(resolve(folder)),
  onBadLink: (file: string) => void = refuseLink,
): Tree {
  const root = realpathSync(folder);
  try {
    return treeOf((file) => join(root, file), asItIs, name, walk(root, onBadLink).sort());
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${folder} cannot be listed (${(error as Error).message}). Check its permissions and links.`);
  }
}

/** A file that was named on its own, with none of those beside it. */
export function singleFile(path: string): Tree {
  return treeOf((file) => resolve(path, '..', file), asItIs, stemOf(path), [basename(path)]);
}

/** The tree with each of these files replaced by a folder of the same name, less its extension. */
export function withFolders(tree: Tree, replacements: ReadonlyMap<string, Tree>): Tree {
  const paths = new Map<string, string>();
  for (const [replaced, folder] of replacements) {
    const place = posix.join(posix.dirname(replaced), stemOf(replaced));
    for (const file of ['', ...folder.everyFile]) paths.set(posix.join(place, file), folder.path(file));
  }
  const added = [...replacements].flatMap(([replaced, { everyFile }]) =>
    everyFile.map((file) => posix.join(posix.dirname(replaced), stemOf(replaced), file)),
  );
  const files = [...new Set([...tree.everyFile.filter((file) => !replacements.has(file)), ...added])].sort();
  return treeOf((file) => paths.get(file) ?? tree.path(file), tree.label, tree.name, files);
}

/** The tree with its files in other places. Their labels stay. */
export function rearranged(tree: Tree, placeOf: (file: string) => string): Tree {
  const origins = new Map(tree.everyFile.map((file) => [placeOf(file), file]));
  const originOf = (file = '') => origins.get(file) ?? file;
  return treeOf(
    (file) => tree.path(originOf(file)),
    (file) => tree.label(originOf(file)),
    tree.name,
    [...origins.keys()].sort(),
  );
}

export function subtrees(tree: Tree): Tree[] {
  return tree.folders.flatMap((folder) => tree.enter(folder) ?? []);
}
