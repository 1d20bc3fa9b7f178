import { posix } from 'node:path';
import { type Diagnostic, type Input, SandboxError, type SourceFile } from '../sandbox.js';
import { CODE_NAME } from './includes.js';
import { uncommented } from './lexer.js';

/** One error, with every place that gcc connects to it: where it is, then the macros and templates that led there. */
export interface CompilerError {
  message: string;
  places: { file: string; line: number; column: number | null }[];
}

const LOCATED = /^([^\s:][^:]*):(\d+):(?:(\d+):)? +(.*)$/;
const UNDEFINED_SYMBOL = /undefined reference to [`'](.+)'$/gm;
const DEFINED_TWICE = /multiple definition of [`']([^']+)'/g;
/** The linker says in which function of which object file it met a symbol. */
const MISSED_BY_TESTS = /in function [`'].*rung_script.*\n.*undefined reference to [`'](.+)'$/gm;
/** More than anyone reads. */
const MAX_DIAGNOSTICS = 50;
const MAX_MESSAGE_CHARS = 500;

/** A path as gcc's tools write it, from the program's folder. */
export function pathOf(reported: string): string {
  return posix.normalize(reported).replace(/^\/tmp\//, '');
}

export function parseErrors(messages: string): CompilerError[] {
  const errors: CompilerError[] = [];
  let instantiations: CompilerError['places'] = [];
  let last: CompilerError | undefined;
  for (const row of messages.split('\n')) {
    const [, file, line, column, text] = LOCATED.exec(row) ?? [];
    if (!file || !text) continue;
    const place = { file: pathOf(file), line: Number(line), column: column ? Number(column) : null };
    const message = /^(?:fatal )?error: (.*)/.exec(text)?.[1];
    if (message) {
      last = { message, places: [place, ...instantiations] };
      errors.push(last);
      instantiations = [];
    } else if (/^(recursively )?required (from|by)/.test(text)) instantiations.push(place);
    else if (text.startsWith('note: in expansion of macro')) last?.places.push(place);
    else if (text.startsWith('warning:')) [last, instantiations] = [undefined, []];
    else if (text.startsWith('note:')) instantiations = [];
  }
  return errors;
}

/** What the linker missed, as the source spells it. */
export function undefinedSymbols(messages: string): string[] {
  return [...new Set([...messages.matchAll(UNDEFINED_SYMBOL)].map((match) => match[1] ?? ''))];
}

/** The lines, from 1, that name a symbol. The linker gives C++ names with their scope and parameters. */
export function linesNaming(text: string, symbol: string): number[] {
  const name = /(\w+)(?:\[abi:\w+\])?(?:<.*>)?(?:\(|$)/.exec(symbol)?.[1];
  if (!name) return [];
  const word = new RegExp(`\\b${name}\\b`);
  return uncommented(text)
    .split('\n')
    .flatMap((line, index) => (word.test(line) && !/^\s*#\s*(include|line)/.test(line) ? [index + 1] : []));
}

/** The first line that names a symbol, in the first of the files that has one. */
function placeOfSymbol(symbol: string, files: readonly SourceFile[]): Omit<Diagnostic, 'message'> {
  for (const [at, { name, text }] of files.entries()) {
    const [line] = linesNaming(text, symbol);
    if (line) return { line, column: null, ...(at > 0 && { file: name }) };
  }
  return { line: null, column: null };
}

function linkErrors(messages: string, files: readonly SourceFile[]): Diagnostic[] {
  const symbolsBy = (pattern: RegExp) => [...new Set([...messages.matchAll(pattern)].map((match) => match[1] ?? ''))];
  const called = symbolsBy(MISSED_BY_TESTS);
  const code = files.filter(({ name }, at) => at === 0 || CODE_NAME.test(name));
  const missing = undefinedSymbols(messages).map((symbol) => {
    const place = symbol === 'main' ? { line: null, column: null } : placeOfSymbol(symbol, code);
    const why = place.line && called.includes(symbol) ? ': the tests call it, and it is declared but not defined' : '';
    return { message: `undefined reference to '${symbol}'${why}`, ...place };
  });
  const doubled = symbolsBy(DEFINED_TWICE).map((symbol) => ({
    message: `multiple definition of '${symbol}'`,
    ...placeOfSymbol(symbol, code),
  }));
  return [...missing, ...doubled];
}

/** Why a build failed. The first of the files is the program. An error that leads to none of them has no line. */
export function diagnose(messages: string, files: readonly SourceFile[]): Diagnostic[] {
  const found: Diagnostic[] = parseErrors(messages).map(({ message, places }) => {
    const own = places.find(({ file }) => file === files[0]?.name);
    const place = own ?? places.find(({ file }) => files.some(({ name }) => name === file));
    return {
      message,
      line: place?.line ?? null,
      column: place?.column ?? null,
      ...(place && !own && { file: place.file }),
    };
  });
  found.push(...linkErrors(messages, files));
  if (found.length === 0) found.push({ message: unplacedCause(messages), line: null, column: null });
  return found
    .slice(0, MAX_DIAGNOSTICS)
    .map((diagnostic) => ({ ...diagnostic, message: diagnostic.message.slice(0, MAX_MESSAGE_CHARS) }));
}

/**
 * Why hidden calls do not compile with a program that is sound without them. A macro, a template or an `#include` can
 * put a call's text into any message, at any line, so nothing is quoted but the name of a function that is missing.
 */
export function diagnoseHidden(messages: string, source: string, calls: readonly Input[]): Diagnostic[] {
  const called = calls.flatMap(({ kind, text }) => (kind === 'call' && /^\w+(?=\s*\()/.exec(text)) || []);
  const missing = called.find(
    (name) => new RegExp(`['\`]${name}['(]`).test(messages) && linesNaming(source, name).length === 0,
  );
  const message = missing ? `undefined reference to '${missing}'` : 'The hidden tests cannot call your code';
  return [{ message, line: null, column: null }];
}

/** A fault of the problem, and never of the program. */
export class FlagsError extends SandboxError {}

function unplacedCause(messages: string): string {
  const rows = messages.split('\n').filter((row) => row.trim() && !/warning:|note:|: In |Assembler messages/.test(row));
  const cause = rows[0] ?? 'The compiler failed without saying why.';
  if (/^(gcc|g\+\+|cc1\w*): error: (unrecognized|missing argument)/.test(cause)) {
    throw new FlagsError(`The compiler refuses this problem's flags. Correct them. ${cause}`);
  }
  return cause;
}
