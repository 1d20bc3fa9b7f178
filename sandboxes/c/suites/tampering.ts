/** Finds the ways in which a program could change what the framework does. Code that shares its process can find others. */

import type { Diagnostic, SourceFile } from '../../sandbox.js';
import type { NativeFramework } from './frameworks.js';
import { masked } from './text.js';

/** A directive cannot come out of a macro, so every one is in the text. This matches inside comments too. */
const GAP = String.raw`(?:[^\S\n]|\/\*(?:[^*]|\*(?!\/))*\*\/)`;
const MACRO_CHANGE = new RegExp(String.raw`(?:#|%:|\?\?=)(?=${GAP}*(?:define|undef)${GAP}+(\w+))`, 'g');
const SPLICE = /(?:\\|\?\?\/)[^\S\n]*(?:\r\n?|\n)/g;
const DEFINITION = /^[ \t]*#[ \t]*define[ \t]+(\w+)(\([^)]*\))?(.*)/gm;
/** Beginners define these for themselves, as do some frameworks where the library lacks them. */
const COMMON = ['true', 'false', 'bool', 'NULL', 'EOF', 'NOMINMAX', 'INT_MAX', 'UINT_MAX', 'ULONG_MAX'];
const QUALIFIED = /\bnamespace\s+(Catch|doctest)\b|\b(Catch|doctest|testing\s*::\s*internal)\s*::|\bUnity\s*\./;

const macroWords = new Map<string, Set<string>>();

/** The framework's macros, and the words that they expand to. */
function wordsOf(folder: string, headers: string): Set<string> {
  const known = macroWords.get(folder);
  if (known) return known;
  const words = new Set<string>();
  for (const [, name = '', parameters = '', body = ''] of masked(headers).replace(SPLICE, '').matchAll(DEFINITION)) {
    const own = new Set(parameters.match(/\w+/g));
    for (const word of [name, ...(body.match(/\b[A-Za-z_]\w*/g) ?? [])]) if (!own.has(word)) words.add(word);
  }
  for (const word of COMMON) words.delete(word);
  macroWords.set(folder, words);
  return words;
}

const lineAt = (text: string, index: number): number => text.slice(0, index).split('\n').length;

function refusal(file: string, line: number | null, what: string, { title }: NativeFramework): Diagnostic {
  const message = `${what} belongs to ${title}, which only the tests may use. Remove it, or choose another name`;
  return { message, line, column: null, file };
}

/** For a file of the program's that is compiled as part of the tests. */
export function tamperingIn(
  { name, text }: SourceFile,
  framework: NativeFramework,
  kit: { folder: string; headers: string },
): Diagnostic | null {
  const words = wordsOf(kit.folder, kit.headers);
  const joined = text.replace(SPLICE, '');
  const macro = [...joined.matchAll(MACRO_CHANGE)].find(([, word = '']) => words.has(word))?.[1];
  if (macro) {
    const at = text.search(new RegExp(`(define|undef)\\s+${macro}\\b`));
    return refusal(name, at < 0 ? null : lineAt(text, at), `The name '${macro}'`, framework);
  }
  const use = QUALIFIED.exec(masked(text));
  return use && refusal(name, lineAt(text, use.index), `'${use[0]}'`, framework);
}

/** For an object that was compiled from a file of the program's alone. */
export function tamperingBy(file: string, symbols: readonly string[], framework: NativeFramework): Diagnostic | null {
  const symbol = symbols.find((name) => framework.symbol.test(name) || name === 'rung_missing');
  return symbol ? refusal(file, null, `The symbol '${symbol}'`, framework) : null;
}
