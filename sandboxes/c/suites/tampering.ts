/** Finds the ways in which a program could change what the framework does. Code that shares its process can find others. */

import type { Diagnostic, SourceFile } from '../../sandbox.js';
import type { NativeFramework } from './frameworks.js';
import { masked } from './text.js';

/** A directive cannot come out of a macro, so every one is in the text. */
const MACRO_CHANGE = /(?:#|%:|\?\?=)\s*(?:define|undef)\s+(\w+)/g;
const SPLICE = /(?:\\|\?\?\/)[^\S\n]*(?:\r\n?|\n)/g;
const DEFINITION = /^[ \t]*#[ \t]*define[ \t]+(\w+)(\([^)]*\))?(.*)/gm;
/** What decides a verdict in a macro's body: what it calls, the scopes that it names, and its jumps. */
const ACTING = /\b[A-Za-z_]\w*(?=\s*(?:\(|::))|\b(?:Unity\w*|else|do|return|goto|break|try|throw)\b/g;
/** Beginners define these for themselves, as do some frameworks where the library lacks them. */
const COMMON = /^(.|true|false|bool|void|char|int|long|float|double|size|min|max|NULL|EOF|NOMINMAX|U?(INT|LONG)_MAX)$/;
const QUALIFIED = /\bnamespace\s+(Catch|doctest)\b|\b(Catch|doctest|testing\s*::\s*internal)\s*::|\bUnity\s*\./;

interface Macros {
  /** With a plain name such as `FAIL`, one matters only to tests that use it. */
  names: Set<string>;
  /** The other names, and the words by which they all act. */
  reserved: Set<string>;
}

const macrosByKit = new Map<string, Macros>();

function macrosOf(folder: string, headers: string): Macros {
  const known = macrosByKit.get(folder);
  if (known) return known;
  const definitions = [...masked(headers).replace(SPLICE, '').matchAll(DEFINITION)];
  const names = new Set(definitions.map(([, name = '']) => name));
  const words = definitions.flatMap(([, name = '', parameters = '', body = '']) => {
    const own = new Set(parameters.match(/\w+/g));
    const expanded = body.match(/\w+/g)?.filter((word) => names.has(word)) ?? [];
    return [...(name.includes('_') ? [name] : []), ...expanded, ...(body.match(ACTING) ?? [])].filter(
      (word) => !own.has(word),
    );
  });
  const macros = { names, reserved: new Set(words) };
  macrosByKit.set(folder, macros);
  return macros;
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
  tests: readonly SourceFile[],
): Diagnostic | null {
  const { names, reserved } = macrosOf(kit.folder, kit.headers);
  const isUsed = (word: string) => tests.some((file) => new RegExp(`\\b${word}\\b`).test(masked(file.text)));
  const isTaken = (word: string) => !COMMON.test(word) && (reserved.has(word) || (names.has(word) && isUsed(word)));
  const joined = masked(text.replace(SPLICE, ''));
  const macro = [...joined.matchAll(MACRO_CHANGE)].find(([, word = '']) => isTaken(word))?.[1];
  if (macro) {
    const at = masked(text).search(new RegExp(`(define|undef)\\s+${macro}\\b`));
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
