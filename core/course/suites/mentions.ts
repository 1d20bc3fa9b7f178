/** Which data files some code may read, judged by its text. */

import { posix } from 'node:path';
import { escapeRegExp } from '../../common/index.js';

/** By its whole base name, so `1.txt` is not in `11.txt`, and not if the text puts that name in another folder. */
export function mentionsFile(text: string, path: string): boolean {
  const { base, dir } = posix.parse(path);
  const pattern = new RegExp(String.raw`(?<![\w.-])(?:([\w-]+)/)?${escapeRegExp(base)}(?![\w-]|\.\w)`, 'g');
  return [...text.matchAll(pattern)].some(([, folder]) => !folder || !dir || folder === posix.basename(dir));
}

/** How exactly code says which file it wants. */
export const MENTION = { none: 0, extension: 1, folder: 2, name: 3, path: 4 } as const;

/** `all` holds the paths of the files that it must be told from. Only one that has a namesake needs its `path` given. */
export function mentionOf(path: string, code: readonly string[], all: readonly string[]): number {
  const { dir, base, name, ext } = posix.parse(path);
  const has = (pattern: string) => {
    const compiled = new RegExp(pattern);
    return code.some((text) => compiled.test(text));
  };
  const folder = escapeRegExp(posix.basename(dir));
  const isInFolder = dir !== '' && has(`["'/]${folder}["'/]`);
  // As in `*.txt`, `f"{name}.txt"`, `name + ".txt"` and `"%d.txt"`.
  const isBuilt = ext !== '' && has(`([*}"']|%\\w)${escapeRegExp(ext)}\\b`);
  const isNamed = has(`(?<![\\w-])${escapeRegExp(base)}(?!\\w)`) || (isBuilt && has(`["']${escapeRegExp(name)}["']`));
  if (!isNamed) return isInFolder ? MENTION.folder : isBuilt ? MENTION.extension : MENTION.none;
  const hasNamesake = all.some((other) => other !== path && posix.basename(other) === base);
  return hasNamesake && isInFolder ? MENTION.path : MENTION.name;
}
