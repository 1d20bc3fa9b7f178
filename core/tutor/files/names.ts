/** What a file's name says of it. */
import { posix } from 'node:path';
import { isHeader as isHeaderPath } from '../../../sandboxes/files.js';
import type { Language } from '../../../sandboxes/sandbox.js';

const EXTENSIONS: Record<Language, RegExp> = {
  c: /\.[ch]$/i,
  cpp: /\.(cpp|cc|cxx)$/i,
  java: /\.java$/i,
  python: /\.py$/i,
};

export const baseOf = (path: string): string => posix.basename(path.replaceAll('\\', '/'));
/** Without its folders or any extension. */
export const stemOf = (path: string): string => baseOf(path).replace(/(\.[a-z+]{1,4})+$/i, '');
/** Notepad adds `.txt`. */
const asMeant = (name: string): string => name.replace(/\.txt$/i, '');
export const isHeader = (name: string): boolean => isHeaderPath(asMeant(name));

/** In this language, or with none given in any. */
export function isSource(name: string, language?: Language): boolean {
  if (isHeader(name) && (language ?? 'cpp') === 'cpp') return true;
  const bare = asMeant(name);
  return (language ? [EXTENSIONS[language]] : Object.values(EXTENSIONS)).some((extension) => extension.test(bare));
}

/** In lower case: `AnaBankAccount (1).java` is `ana bank account 1`. */
function wordsOf(name: string): string {
  const spaced = stemOf(name).replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)/gu, ' ');
  return (spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(' ');
}

export const isNamedAsTest = (name: string): boolean => /\b(tests?|tester|conftest)\b/.test(wordsOf(name));

export const LIKENESS = { none: 0, part: 1, base: 2, path: 3, exact: 4 };

/** How surely a file that was sent is the problem's file `wanted`, going by the names alone. */
export function likeness(sent: string, wanted: string): number {
  if (sent === '' || wanted === '') return LIKENESS.none;
  if (sent === wanted) return LIKENESS.exact;
  const [path, target] = [sent.replaceAll('\\', '/').toLowerCase(), wanted.toLowerCase()];
  if (`/${path}`.endsWith(`/${target}`)) return LIKENESS.path;
  if (baseOf(path) === baseOf(target)) return LIKENESS.base;
  const isSameKind = isHeader(sent) === isHeader(wanted) && isSource(wanted) && (isSource(sent) || /\.txt$/.test(path));
  return isSameKind && ` ${wordsOf(sent)} `.includes(` ${wordsOf(wanted)} `) ? LIKENESS.part : LIKENESS.none;
}
