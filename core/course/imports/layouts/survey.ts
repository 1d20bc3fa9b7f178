/** Reads the code in an assignment's folder, and gives each file the name that it will have in the sandbox. */

import { posix } from 'node:path';
import { isHeader } from '../../../../sandboxes/files.js';
import type { Language } from '../../../../sandboxes/sandbox.js';
import { isWrittenIn, stemOf, type Tree } from '../tree.js';
import { INCLUDE, isMachinery, MAX_PART_BYTES, nameOf, type Part } from './parts.js';
import { type Role, roleOf } from './roles.js';
import { importsOf, includesOf } from './uses.js';

export interface Entry extends Part, Role {}

/** These are built from whole source trees, so the machine's copy stands in for the course's. */
const FRAMEWORK_TREE = /(^|\/)(g(oogle)?(test|mock)[^/]*|catch2\/src)\//i;

export function isCodeIn(path: string, language: Language): boolean {
  return isWrittenIn(path, language) || ((language === 'c' || language === 'cpp') && isHeader(path));
}

/** From the outermost folder that some file imports, or else from the folder that holds the sources. */
function pythonNames(entries: Entry[]): Entry[] {
  const imported = new Set(entries.flatMap(({ text }) => importsOf(text).map((module) => module.split('.')[0])));
  return entries.map((entry) => {
    const parts = entry.path.split('/');
    const start = parts.findIndex((part) => imported.has(stemOf(part)));
    const plain = entry.area === 'given' ? posix.basename(entry.inner) : entry.inner.replace(/^(src|source)\//i, '');
    return { ...entry, name: nameOf(start < 0 ? plain : parts.slice(start).join('/')) };
  });
}

/**
 * Build scripts tell a compiler where headers are, and Rung runs none. So all files lie together, each under the name by
 * which the programs include it. Where a program includes `../x.h`, the folders stay as they are.
 */
function nativeNames(entries: Entry[], tests: readonly string[]): Entry[] {
  const isProgram = ({ path, area }: Entry) => !tests.includes(path) && area !== 'tests';
  const included = entries.filter(isProgram).flatMap(({ text }) => includesOf(text));
  if (included.some((path) => path.startsWith('../'))) return entries;
  const nameFor = ({ path }: Entry) =>
    included.find((each) => `/${path}`.endsWith(`/${each}`)) ?? nameOf(posix.basename(path));
  const names = new Map(entries.map((entry) => [posix.basename(entry.path), nameFor(entry)]));
  const redirected = (text: string) =>
    text.replace(INCLUDE, (path) => names.get(posix.basename(path)) ?? path.replace(/^(\.\.\/)+(src\/)?/, ''));
  return entries.map((entry) => ({
    ...entry,
    name: nameFor(entry),
    text: isProgram(entry) ? entry.text : redirected(entry.text),
  }));
}

/** `tests` holds the paths of the test files. */
export function survey(tree: Tree, language: Language, tests: readonly string[], read: Tree['read']): Entry[] {
  const entries = tree.files.flatMap((path): Entry[] => {
    const role = roleOf(path);
    const isWanted = isCodeIn(path, language) && !isMachinery(role.inner) && !FRAMEWORK_TREE.test(path);
    if (!tests.includes(path) && (!isWanted || role.area === 'aside' || tree.size(path) > MAX_PART_BYTES)) return [];
    return [{ ...role, path, label: tree.label(path), name: nameOf(role.inner), text: read(path) }];
  });
  if (language === 'java') return entries;
  if (language !== 'python') return nativeNames(entries, tests);
  // A test file stays in its folder, beside its data and its conftest.py.
  return pythonNames(entries).map((named, at) => (named.area === 'tests' ? (entries[at] as Entry) : named));
}
