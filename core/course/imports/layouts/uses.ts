/** Which of an assignment's files need which, by their imports, includes and the names that they mention. */

import { posix } from 'node:path';
import { isHeader } from '../../../../sandboxes/files.js';
import type { Language, SourceFile } from '../../../../sandboxes/sandbox.js';
import { definedFunctions } from '../../../problem/index.js';
import { scan } from '../../../program/index.js';
import { stemOf } from '../tree.js';
import { INCLUDE } from './parts.js';

const IMPORT = /^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|[^\n#;]+)/gm;
const LOADED = /(?:import_module|__import__|run_module)\(\s*["']([\w.]+)|["' /](\w+)\.py["' ]/g;

/** Dotted paths. `from a import b` gives `a` and `a.b`, since `b` may be a module. */
export function importsOf(text: string): string[] {
  const imported = [...text.matchAll(IMPORT)].flatMap(([, from, list = '']) => {
    const names = list.split(',').flatMap((item) => /[\w.]+/.exec(item)?.[0] ?? []);
    return from === undefined ? names : [from, ...names.map((name) => `${from}.${name}`)];
  });
  return [...imported, ...[...text.matchAll(LOADED)].map(([, module, file]) => (module ?? file) as string)];
}

export const includesOf = (text: string): string[] => text.match(INCLUDE) ?? [];

export function typesOf(text: string): string[] {
  return [...text.matchAll(/^(?:\w+ )*(?:class|interface|enum|record|struct) +(\w+)/gm)].map(([, name]) => name ?? '');
}

export const definitionsOf = (text: string): string[] =>
  [...typesOf(text), ...definedFunctions(text)].filter((name) => name !== 'main');

/** What is known of one file's needs. */
export interface Needs {
  /** Whether it asks for a file of this name. */
  names(name: string): boolean;
  /** Also if it needs only something that the file defines. */
  uses(file: SourceFile): boolean;
}

function pythonNeeds({ name: own, text }: SourceFile): Needs {
  const paths = importsOf(text).map((module) => module.replace(/^\.+/, '').replaceAll('.', '/'));
  const wanted = paths.flatMap((path) => [path, posix.join(posix.dirname(own), path)]);
  const names = (name: string) => {
    const module = name.replace(/(\/__init__)?\.py$/, '');
    return wanted.some((path) => path === module || path.startsWith(`${module}/`));
  };
  return { names, uses: ({ name }) => names(name) };
}

function wordsOf(text: string, language: Language): Set<string> {
  const code = scan(text, language).flatMap((fragment) => (fragment.kind === 'comment' ? [] : fragment.text));
  return new Set(code.join(' ').match(/\w+/g));
}

function javaNeeds({ text }: SourceFile): Needs {
  const words = wordsOf(text, 'java');
  for (const own of typesOf(text)) words.delete(own);
  const names = (name: string) => words.has(stemOf(name));
  return { names, uses: (file) => names(file.name) || typesOf(file.text).some((type) => words.has(type)) };
}

function nativeNeeds({ name: own, text }: SourceFile, language: Language): Needs {
  const included = includesOf(text).map((path) => posix.basename(path));
  const headers = [...included, own].filter(isHeader).map(stemOf);
  const names = (name: string) =>
    included.includes(posix.basename(name)) || (!isHeader(name) && headers.includes(stemOf(name)));
  const words = wordsOf(text, language);
  for (const defined of definitionsOf(text)) words.delete(defined);
  const defines = (file: SourceFile) =>
    !isHeader(file.name) && definitionsOf(file.text).some((name) => words.has(name));
  return { names, uses: (file) => names(file.name) || defines(file) };
}

export function needsOf(file: SourceFile, language: Language): Needs {
  if (language === 'python') return pythonNeeds(file);
  return language === 'java' ? javaNeeds(file) : nativeNeeds(file, language);
}

/** The files among these that the roots need, at any remove, the nearest first. */
export function neededBy<T extends SourceFile>(
  roots: readonly SourceFile[],
  among: readonly T[],
  language: Language,
): T[] {
  const [found, queue] = [new Set<T>(), [...roots]];
  for (const file of queue) {
    if (found.size === among.length) break;
    const needs = needsOf(file, language);
    for (const other of among.filter((each) => !found.has(each) && needs.uses(each))) {
      found.add(other);
      queue.push(other);
    }
  }
  return [...found];
}
