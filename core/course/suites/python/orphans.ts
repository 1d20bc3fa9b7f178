/** Takes out of a suite's files what only its hidden tests used. */

import { posix } from 'node:path';
import type { SourceFile } from '../../../../sandboxes/sandbox.js';
import { child, type Node } from '../../../program/index.js';
import { mentionsFile } from '../mentions.js';
import { flatten } from './flatten.js';
import {
  boundBy,
  contentOf,
  isClass,
  isDefinition,
  nameOf,
  parse,
  partsOf,
  replaceAll,
  rewrite,
  textOf,
} from './syntax.js';
import { isModule, membersOf } from './test-file.js';

/** The framework uses these itself, though nothing names them. */
const USED_UNNAMED = /^(test|set_?up|tear_?down|pytest|load_tests|__)/i;
/** Sets an attribute, or works on it and on no other. */
const ATTRIBUTE = /^(?:self|cls)\.(\w+)(?: ?=|[.[](?!.*\b(?:self|cls)\.(?!\1\b)))/;
const FILLING = /^(\w+)(?:\.(?:append|extend|update|add)\(|\[)/;

const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? [];
const stemOf = (path: string): string => wordsIn(posix.basename(path))[0] ?? '';
const isPython = ({ name }: SourceFile): boolean => name.endsWith('.py');

function tally(texts: readonly string[]): (word: string) => number {
  const counts = new Map<string, number>();
  for (const word of texts.flatMap(wordsIn)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return (word) => counts.get(word) ?? 0;
}

/** An import of the program stays whole, since a name that is missing from it fails the public tests too. */
function isOwnImport(node: Node, files: readonly SourceFile[]): boolean {
  const from = child(node, 'module_name') ?? (node.type === 'import_statement' ? child(node, 'name') : null);
  return from !== null && files.some(({ name }) => isModule(textOf(child(from, 'name') ?? from), name));
}

/** So that one name of an import can go without the others. */
function withSingleImports(text: string, files: readonly SourceFile[]): string {
  return rewrite(flatten(text), (node) => {
    const names = node.children.filter(({ field }) => field === 'name');
    if (node.type !== 'import_from_statement' || names.length < 2 || !isOwnImport(node, files)) return undefined;
    return names.map((name) => `from ${textOf(child(node, 'module_name'))} import ${textOf(name)}`).join('; ');
  });
}

/** The names that a statement defines or fills, if it can go once they are unused. */
function namesOf(node: Node, files: readonly SourceFile[]): string[] {
  const text = textOf(node);
  if (isDefinition(node)) return USED_UNNAMED.test(nameOf(node)) || /autouse|def test/.test(text) ? [] : [nameOf(node)];
  if (node.type.startsWith('import')) return isOwnImport(node, files) ? boundBy(node) : [];
  const filled = ATTRIBUTE.exec(text) ?? FILLING.exec(text);
  return filled?.slice(1) ?? (contentOf(node).type === 'assignment' ? boundBy(node) : []);
}

/** Top-level statements, members of classes, and the attributes that set-up methods assign. */
function partsIn(text: string): Node[] {
  const top = partsOf(parse(text));
  const members = top.filter(isClass).flatMap(membersOf);
  const setUp = members.filter((each) => isDefinition(each) && /^set_?up/i.test(nameOf(each))).flatMap(membersOf);
  return [...top, ...members, ...setUp.filter((each) => ATTRIBUTE.test(textOf(each)))];
}

/** Of those that were used before, and are not now. */
function withoutStatements(files: SourceFile[], before: (word: string) => number): SourceFile[] {
  const now = tally(files.filter(isPython).map(({ text }) => text));
  const parts = files.map((file) =>
    (isPython(file) ? partsIn(file.text) : []).map((node) => ({ node, names: namesOf(node, files) })),
  );
  const isOrphan = (name: string) => {
    if (before(name) <= now(name)) return false;
    const own = parts.flat().filter(({ names }) => names.includes(name));
    return now(name) <= tally(own.map(({ node }) => textOf(node)))(name);
  };
  return files.map((file, at) => {
    const gone = (parts[at] ?? []).filter(({ names }) => names.length > 0 && names.every(isOrphan));
    return gone.length > 0
      ? {
          ...file,
          text: replaceAll(
            file.text,
            gone.map(({ node }) => [node, 'pass']),
          ),
        }
      : file;
  });
}

/** `kept` are the paths of the files that still hold tests. `original` is the whole suite. */
export function withoutOrphans(given: SourceFile[], kept: readonly string[], original: SourceFile[]): SourceFile[] {
  const codeOf = (files: readonly SourceFile[]) => files.filter(isPython).map(({ text }) => text);
  const before = tally(codeOf(original));

  function isNeeded({ name }: SourceFile, _: number, all: SourceFile[]): boolean {
    const stem = stemOf(name);
    if (kept.includes(name) || /^(conftest|__init__)$/.test(stem)) return true;
    const others = codeOf(all.filter((other) => other.name !== name));
    // A helper may add the extension.
    const spellings = name.endsWith('.py') ? [] : [name, name.replace(/\.\w+$/, '')];
    const spelt = spellings.find((each) => codeOf(original).some((text) => mentionsFile(text, each)));
    if (spelt) return others.some((text) => mentionsFile(text, spelt));
    if (others.some((text) => wordsIn(text).includes(stem))) return true;
    // One that nothing ever named may be found by a pattern or a built name.
    return !name.endsWith('.py') && before(stem) === 0 && !/hidden|secret|private/i.test(name);
  }

  let files = given.map((file) => (isPython(file) ? { ...file, text: withSingleImports(file.text, original) } : file));
  for (let last = ''; last !== JSON.stringify(files); ) {
    last = JSON.stringify(files);
    files = withoutStatements(files, before).filter(isNeeded);
  }
  return files;
}
