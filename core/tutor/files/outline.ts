/** What a text declares, and where. It reads a fragment or a broken program too, so it needs no parser. */
import type { Language, SourceFile } from '../../../sandboxes/sandbox.js';
import { scan } from '../../program/index.js';
import { outlineBraces } from './outline-braces.js';
import { outlinePython } from './outline-python.js';

export interface Token {
  text: string;
  start: number;
  end: number;
  /** The space before it, if it is the first on its line. */
  indent: string | null;
}

export interface Item {
  kind: 'import' | 'function' | 'class' | 'namespace' | 'variable' | 'other';
  /** For an import or `other`, its whole text without layout. */
  name: string;
  /** A function's parameters, which tell overloads apart. */
  signature: string[];
  start: number;
  end: number;
  /** Of a class or namespace: its members, and where its heading ends. */
  members: Item[];
  bodyStart: number;
}

/** Classes and namespaces within one another. A deeper one is read without its members. */
const MAX_DEPTH = 8;

function tokensOf(code: string, language: Language): Token[] {
  const tokens: Token[] = [];
  let [start, line]: [number, string | null] = [0, ''];
  for (const { kind, text } of scan(code, language)) {
    if (kind === 'space' && (start === 0 || text.includes('\n'))) line = text.slice(text.lastIndexOf('\n') + 1);
    if (kind === 'token' || kind === 'string') {
      tokens.push({ text, start, end: start + text.length, indent: tokens.at(-1)?.text === '\\' ? null : line });
      line = null;
    }
    start += text.length;
  }
  return tokens;
}

export function outline(code: string, language: Language): Item[] {
  return (language === 'python' ? outlinePython : outlineBraces)(tokensOf(code, language), MAX_DEPTH);
}

const outlines = new WeakMap<SourceFile, Item[]>();

/** A file is looked at several times as a project is sorted out, on the thread that acknowledges chat. */
export function outlineOf(file: SourceFile, language: Language): Item[] {
  const items = outlines.get(file) ?? outline(file.text, language);
  outlines.set(file, items);
  return items;
}

/** With the members of classes and namespaces. */
export function allItems(items: readonly Item[]): Item[] {
  return items.flatMap((item) => [item, ...allItems(item.members)]);
}

export function namesOf(items: readonly Item[], ...kinds: Item['kind'][]): Set<string> {
  return new Set(allItems(items).flatMap(({ kind, name }) => (kinds.includes(kind) ? [name] : [])));
}

/** Whether the items of `code` start a program: `main`, or in Python a statement that calls something. */
export function hasEntry(items: readonly Item[], code: string, language: Language): boolean {
  const functions = namesOf(items, 'function');
  if (language !== 'python') return functions.has('main');
  return items.some(({ kind, name, start, end }) => {
    if (kind === 'other') return /^(if|for|while|try|with)\b|^\w+ (?!["'])[^(]*\(/.test(name);
    // A table such as `seen = set()` may come with a single function.
    const called = kind === 'variable' ? (code.slice(start, end).match(/\b\w+(?=\()/g) ?? []) : [];
    return called.some((each) => /^(input|read|readlines?)$/.test(each) || functions.has(each));
  });
}

/** The names in some code, outside its strings and comments. */
export function wordsIn(code: string, language: Language): Set<string> {
  return new Set(
    scan(code, language).flatMap(({ kind, text }) => (kind === 'token' && /^\w/.test(text) ? [text] : [])),
  );
}
