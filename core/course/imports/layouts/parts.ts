/** The files of an assignment, each under the name that it has in the sandbox. */

import { posix } from 'node:path';
import { isHeader } from '../../../../sandboxes/files.js';
import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import { decodeText, unixLines } from '../../../common/index.js';
import type { Context } from '../format.js';
import { languageOf, type Tree } from '../tree.js';

/** Twice the size of Catch2's single header. Every file is sent to the sandbox for each run. */
export const MAX_PART_BYTES = 2 * 2 ** 20;

export interface Part extends SourceFile {
  /** In the assignment's folder. */
  path: string;
  /** For messages. */
  label: string;
}

/** What builds, documents or licenses an assignment, and what building it leaves behind. */
const MACHINERY = [
  /(^|\/)(gnu)?makefile$|\.(mk|cmake|gradle|kts|sh|bat|cmd|ps1|toml|cfg|lock|iml|md|pdf|zip|jar|class|o|exe|pyc)$/i,
  /(^|\/)(cmakelists\.txt|pom\.xml|gradlew|mvnw|gradle\.properties|(pytest|tox|mypy)\.ini|setup\.py|pipfile)$/i,
  /(^|\/)(dockerfile|run_autograder|(licen[cs]e|readme|copying)(\.\w+)?|[\w-]*requirements[\w-]*\.txt)$/i,
  /^(gradle|build|target|cmake-build-[\w-]+)\//i,
];

/** The path in `#include "path"`. */
export const INCLUDE = /(?<=^[ \t]*#[ \t]*include[ \t]*")[^"\n]+/gm;

export const isMachinery = (file: string): boolean => MACHINERY.some((pattern) => pattern.test(file));
export const isCode = (file: string): boolean => isHeader(file) || languageOf(file) !== undefined;

/** Java's sources go by their plain names, and its resources by their paths on the class path. */
export function nameOf(path: string): string {
  const name = languageOf(path) === 'java' ? posix.basename(path) : path.replace(/^src\/(main|test)\/resources\//i, '');
  return isCode(name) ? name.replace(/\.\w+$/, (extension) => extension.toLowerCase()) : name;
}

/** Keeps the first of each name. */
export const firstOfEach = <T extends SourceFile>(files: readonly T[]): T[] =>
  files.filter(({ name }, at) => files.findIndex((other) => other.name === name) === at);

export function partOf(tree: Tree, path: string, name = nameOf(path)): Part {
  return { path, label: tree.label(path), name, text: tree.read(path) };
}

/** Of files that nothing names as needed, those that can be put in a sandbox. */
export function usableParts(tree: Tree, paths: readonly string[], context: Context): Part[] {
  return paths.flatMap((path) => {
    const isSmall = tree.size(path) <= MAX_PART_BYTES;
    if (isSmall && isCode(path)) return partOf(tree, path);
    const text = isSmall ? decodeText(tree.bytes(path)) : null;
    if (text !== null) return { path, label: tree.label(path), name: nameOf(path), text: unixLines(text) };
    context.skip(tree.label(path), isSmall ? 'not text' : `over ${MAX_PART_BYTES / 2 ** 20} MiB`);
    return [];
  });
}
