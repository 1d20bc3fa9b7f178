/**
 * Compiles many programs as one translation unit and links them once, since starting gcc and linking take ten times
 * as long as a small program does. Each keeps the course's flags and gets the machine code that it would get alone.
 */
import { randomBytes } from 'node:crypto';
import type { SourceFile } from '../../sandbox.js';
import { type Build, PLAIN_MESSAGES, runCompiler, type Workshop } from '../compiler.js';
import { includeLines } from '../outline.js';
import { renamed } from './rename.js';

/** Flags under which gcc treats each function by itself, and `main` like any other. */
const SHAREABLE_FLAG =
  /^-(ansi|std=\w+|pedantic(-errors)?|O0|g|lm|w|W(all|extra|error|pedantic|shadow|vla|conversion|unused[\w-]*|no-(?!error)[\w-]+))$/;
const C90 = /^-(ansi|std=(c|gnu)(89|90))$/;
const DIAGNOSTIC = /^(?:(\d+)\.c:|.*?)[\d:]* (?:fatal )?(error|warning): (.*)/gm;
/** Errors that neither a new name nor the program before can cause. */
const CERTAIN_ERROR = /^(C\+\+ style comments are not allowed|'for' loop initial declarations are only allowed)/;
/** This warning depends on columns, which renaming moves. */
const DOUBTFUL_WARNING = /-Wmisleading-indentation/;
/** An error can hide others until its program has been taken out. */
const MAX_PASSES = 4;
const SYMBOL = /^\s*\.(?:type\s+([\w.]+), *[@%](function|object)|comm\s+([\w.]+))/gm;

export interface Shared {
  executable: Buffer | null;
  /** For each program. One that `runs` is started by its place, as runner/choose.c says. */
  fates: ('runs' | 'does not compile' | 'alone')[];
}

export const canShare = (flags: readonly string[]): boolean => flags.every((flag) => SHAREABLE_FLAG.test(flag));

function gcc({ compiler, jobs }: Workshop, file: SourceFile, beside: SourceFile[], args: string[]): Promise<Build> {
  const command = [compiler.program, ...PLAIN_MESSAGES, '-pipe', '-o', 'main', file.name, ...args];
  return runCompiler(jobs, { file: { name: file.name, content: file.text }, beside, command });
}

/** Every word in the headers' declarations, and the names of their macros. Null if one is missing. */
export async function wordsOf(workshop: Workshop, headers: string[], flags: readonly string[]) {
  const file = { name: 'headers.c', text: includeLines(headers) };
  const { executable: text } = await gcc(workshop, file, [], [...flags, '-E', '-dD', '-P']);
  const declared = text?.toString().replace(/^#define (\w+).*|^#.*/gm, '$1');
  return declared === undefined ? null : new Set(declared.match(/\b[A-Za-z]\w*/g));
}

/** `program` is NaN for one that is in no program's file. */
function diagnosticsIn({ messages }: Build) {
  return [...messages.matchAll(DIAGNOSTIC)].map(([, place, kind, text = '']) => ({
    program: Number(place),
    kind,
    text,
  }));
}

/** The assembly of those that have no errors, and their warnings. Fills in the fates of the others. */
async function compile(workshop: Workshop, opening: string, texts: string[], flags: string[], fates: Shared['fates']) {
  for (let pass = 0; pass < MAX_PASSES && fates.includes('runs'); pass++) {
    const files = texts.flatMap((text, at) => (fates[at] === 'runs' ? { name: `${at}.c`, text } : []));
    const unit = { name: 'all.c', text: opening + files.map(({ name }) => `#include "${name}"\n`).join('') };
    const built = await gcc(workshop, unit, files, [...flags, '-S']);
    const diagnostics = diagnosticsIn(built);
    if (built.stopped || diagnostics.some(({ program }) => Number.isNaN(program))) return null;
    if (built.executable) return { assembly: built.executable.toString('latin1'), warnings: diagnostics };
    for (const { program, kind, text } of diagnostics) {
      if (kind !== 'error' || fates[program] === 'does not compile') continue;
      fates[program] = CERTAIN_ERROR.test(text) ? 'does not compile' : 'alone';
    }
  }
  return null;
}

/** The symbols that programs use and lack, and their variables. Null if one has defined a name that others share. */
function readSymbols(assembly: string, tag: string): { missing: string[]; variables: string[] } | null {
  const defined = [...assembly.matchAll(SYMBOL)].map(([, typed, kind, common]) => ({
    name: typed ?? common ?? '',
    kind,
  }));
  if (defined.some(({ name }) => !name.includes(tag))) return null;
  const names = new Set(defined.map(({ name }) => name));
  const used = new Set(assembly.match(new RegExp(String.raw`\b\w+${tag}\d+(\.\d+)?`, 'g')));
  return {
    missing: [...used].filter((name) => !names.has(name)),
    variables: defined.flatMap(({ name, kind }) => (kind === 'function' ? [] : name)),
  };
}

/** `programs` are the texts of plain programs that include these headers, whose words are `known`. */
export async function buildShared(
  workshop: Workshop,
  programs: readonly string[],
  { headers, known }: { headers: string[]; known: ReadonlySet<string> },
  flags: readonly string[],
): Promise<Shared> {
  // No program can know the names of another.
  const tag = `_${randomBytes(4).toString('hex')}_`;
  const mainReturnsZero = !C90.test(flags.findLast((flag) => /^-(ansi|std=)/.test(flag)) ?? '');
  const texts = programs.map((text, at) => renamed(text, { suffix: tag + at, known, mainReturnsZero }) ?? '');
  const fates: Shared['fates'] = texts.map((text) => (text ? 'runs' : 'alone'));
  const unbuilt = () => ({ executable: null, fates: fates.map((fate) => (fate === 'runs' ? 'alone' : fate)) });

  // Without -Werror, a program with a warning does not cost the others a second pass.
  const lenient = flags.filter((flag) => flag !== '-Werror');
  const compiled = await compile(workshop, includeLines(headers), texts, lenient, fates);
  const symbols = compiled && readSymbols(compiled.assembly, tag);
  if (!compiled || !symbols) return unbuilt();

  const ownerOf = (symbol: string) => Number.parseInt(symbol.split(tag)[1] ?? '', 10);
  // Past the end of a global array lie the neighbours' variables, so a program that has any runs by itself.
  for (const symbol of symbols.variables) fates[ownerOf(symbol)] = 'alone';
  for (const { program, text } of flags.includes('-Werror') ? compiled.warnings : []) {
    if (!DOUBTFUL_WARNING.test(text)) fates[program] = 'does not compile';
    else if (fates[program] === 'runs') fates[program] = 'alone';
  }
  // It may be a library's function, called without its header.
  for (const symbol of symbols.missing) fates[ownerOf(symbol)] = 'alone';
  if (!fates.includes('runs')) return unbuilt();

  const mains = fates.map((fate, at) => `.quad ${fate === 'runs' ? `main${tag}${at}` : 0}`);
  const stubs = symbols.missing.map((symbol) => `${symbol}:`);
  const table = ['.text', ...stubs, '.section .data.rel.ro', '.balign 8', '.globl rung_mains', 'rung_mains:', ...mains];
  const file = { name: 'all.s', text: `${compiled.assembly}${table.join('\n')}\n` };
  const { executable } = await gcc(workshop, file, [], ['/w/choose.o', '-s', '-lm']);
  return executable ? { executable, fates } : unbuilt();
}
