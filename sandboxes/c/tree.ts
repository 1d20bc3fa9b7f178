/** Lays a program out as the files that the compiler is given. */
import { posix } from 'node:path';
import type { SourceFile } from '../sandbox.js';
import { callingFunction, helpersOf, type Script } from './calls.js';
import { startOf, type Workshop } from './compiler.js';
import { closureOf, includesIn } from './includes.js';
import { uncommented } from './lexer.js';

/** What a build is made of. */
export interface Tree {
  files: readonly SourceFile[];
  /** Those of the files that are compiled, and then linked. */
  units: readonly SourceFile[];
  /** Set if it need not be built just as the course would. It is faster, but a missing include may go unnoticed. */
  isLenient?: boolean;
  /** A unit that needs none of the build's checks and warnings, so that one object of it serves several builds. */
  plain?: SourceFile;
}

/** No file of a course or a student can have `@` in its name. */
export const TEST_NAME = 'rung@test';
const NO_CODE = /^(?:[\s;}]|using namespace [\w:]+;|namespace [\w:]+\s*\{)*$/;
/** Blank lines and directives, up to the first code or condition. */
const LEADING_DIRECTIVES = /^(?:[ \t]*(?:#[ \t]*(?:include|define|undef)\b.*(?<!\\\r?))?\r?\n)*/;

/** A byte order mark is legal only at the very start of a file. */
export function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

/** The program and the files beside it, with the prelude before the main one. */
export function programFiles({ program, entry, files }: Workshop, source: string, prelude: string): SourceFile[] {
  return [{ name: program, text: source }, ...files].map(({ name, text }) =>
    prelude && name === entry
      ? { name, text: `${startOf('prelude')}${withoutMark(prelude)}${startOf(name)}${withoutMark(text)}` }
      : { name, text },
  );
}

/** Every source is compiled, unless another file includes it. Where none is, a unit is made to include the main file. */
export function treeOf({ compiler, entry }: Workshop, files: readonly SourceFile[]): Tree {
  const sources = files.filter(({ name }) => compiler.sourceName.test(name));
  const included = sources.flatMap((source) => closureOf(source, files).read.filter((file) => file !== source));
  const units = sources.filter((source) => !included.includes(source));
  if (units.length > 0) return { files, units };
  const unit = { name: `rung@${compiler.file}`, text: `#include "${entry}"\n` };
  return { files: [...files, unit], units: [unit] };
}

/** Leaves out sources with no code of their own, such as a starter's whose class is all in its header. */
function withoutEmptyUnits(tree: Tree, kept: SourceFile): Tree {
  const headers = closureOf(kept, tree.files).read;
  const isEmpty = (unit: SourceFile) =>
    NO_CODE.test(uncommented(unit.text).replace(/^[ \t]*#.*/gm, '')) &&
    closureOf(unit, tree.files).read.every((file) => file === unit || headers.includes(file));
  return { ...tree, units: tree.units.filter((unit) => unit === kept || !isEmpty(unit)) };
}

export const reads = (unit: SourceFile, { files }: Tree, name: string) =>
  closureOf(unit, files).read.some((file) => file.name === name);

const stemOf = (name: string) => posix.parse(name).name;

/**
 * Calls that include the main file's own header are written as a test file is, and get a unit of their own as it does.
 * Others follow the main file, and can use all of its names.
 */
function standApart({ entry, files, program }: Workshop, helpers: string): boolean {
  const named = [{ name: program, text: '' }, ...files];
  return includesIn(helpers, TEST_NAME, named).some(({ file }) => stemOf(file.name) === stemOf(entry));
}

/** A header without a guard cannot be read twice. */
function withoutRepeats(helpers: string, main: SourceFile, files: readonly SourceFile[]): string {
  const { read } = closureOf(main, files);
  const isRepeat = (line: string) => includesIn(line, TEST_NAME, files).some(({ file }) => read.includes(file));
  return helpers.replace(/^.*include.*$/gm, (line) => (isRepeat(line) ? '' : line));
}

/**
 * The files with a function called `name`, which has the signature of main and runs the script whose index is the C
 * expression `number`. It lies in the unit that comes last.
 */
export function treeWithCalls(
  workshop: Workshop,
  files: readonly SourceFile[],
  scripts: readonly Script[],
  { name, number }: { name: string; number: string },
  isLenient: boolean,
): Tree {
  const { compiler, entry } = workshop;
  const main = files.find((file) => file.name === entry) as SourceFile;
  const isApart = standApart(workshop, helpersOf(scripts));
  const helpers = isApart ? helpersOf(scripts) : withoutRepeats(helpersOf(scripts), main, files);
  // As a system header, the calls draw no warning. The student's headers must, so they are included from outside it.
  const head = LEADING_DIRECTIVES.exec(helpers)?.[0] ?? '';
  const caller = callingFunction(name, scripts, number, isApart ? '' : compiler.opening);
  const calls = { name: `${TEST_NAME}.h`, text: `#pragma GCC system_header\n${helpers.slice(head.length)}${caller}` };
  const tail = `${head}${compiler.includesFor(scripts)}#include "${calls.name}"\n`;

  const follows = !isApart && treeOf(workshop, files).units.includes(main);
  const host = follows
    ? { name: entry, text: `${main.text}\n${startOf(TEST_NAME)}${tail}` }
    : { name: `${TEST_NAME}.${compiler.file}`, text: isApart ? tail : `#include "${entry}"\n${tail}` };
  const tree = treeOf(workshop, [...files.filter((file) => file.name !== host.name), calls, host]);
  const whole = { ...tree, units: [...tree.units.filter((unit) => unit !== host), host] };
  return isLenient ? withoutEmptyUnits(whole, host) : whole;
}
