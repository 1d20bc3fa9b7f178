import { type Diagnostic, type Input, SandboxError } from '../sandbox.js';

/** One error, with every place that gcc connects to it: where it is, then the macros and templates that led there. */
export interface CompilerError {
  message: string;
  places: { file: string; line: number; column: number | null }[];
}

const LOCATED = /^([^\s:]+):(\d+):(?:(\d+):)? +(.*)$/;
const UNDEFINED_SYMBOL = /undefined reference to [`'](.+)'$/gm;
/** More than anyone reads. */
const MAX_DIAGNOSTICS = 50;
const MAX_MESSAGE_CHARS = 500;

export function parseErrors(messages: string): CompilerError[] {
  const errors: CompilerError[] = [];
  let instantiations: CompilerError['places'] = [];
  let last: CompilerError | undefined;
  for (const row of messages.split('\n')) {
    const [, file, line, column, text] = LOCATED.exec(row) ?? [];
    if (!file || !text) continue;
    const place = { file, line: Number(line), column: column ? Number(column) : null };
    const message = /^(?:fatal )?error: (.*)/.exec(text)?.[1];
    if (message) {
      last = { message, places: [place, ...instantiations] };
      errors.push(last);
      instantiations = [];
    } else if (text.startsWith('required from here')) instantiations = [place];
    else if (text.startsWith('note: in expansion of macro')) last?.places.push(place);
    else if (text.startsWith('warning:')) last = undefined;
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
  return text.split('\n').flatMap((line, index) => (word.test(line) ? [index + 1] : []));
}

/** Why a build of `source`, compiled under the name `file`, failed. Errors elsewhere have no line. */
export function diagnose(messages: string, file: string, source: string): Diagnostic[] {
  const found: Diagnostic[] = parseErrors(messages).map(({ message, places }) => {
    const place = places.find((candidate) => candidate.file === file);
    return { message, line: place?.line ?? null, column: place?.column ?? null };
  });
  for (const symbol of undefinedSymbols(messages)) {
    const line = linesNaming(source, symbol)[0] ?? null;
    found.push({ message: `undefined reference to '${symbol}'`, line, column: null });
  }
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
