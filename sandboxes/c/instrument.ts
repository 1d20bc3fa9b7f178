import { sum } from '../collections.js';
import type { Compiled } from '../schema.js';
import { type Budget, Work } from '../work.js';
import { build } from './build.js';
import { besideUnit, bundle, planBundles, unitFile, unitPrefix, type Wrapping } from './bundle.js';
import type { Script } from './calls.js';
import { type Build, meaningFlags, patternFlags, type Workshop } from './compiler.js';
import { linesNaming, parseErrors, undefinedSymbols } from './diagnostics.js';
import { JAILS } from './jail-pool.js';
import { outlineOf } from './outline.js';
import { SEED_FLAGS } from './program.js';
import { reads, type Tree } from './tree.js';

/** One of the programs in an instrumented executable. */
export interface Program {
  executable: Buffer;
  unit: number;
  /** What it was compiled from, and with which calls. */
  text: string;
  scripts: readonly Script[];
}

export interface Recipe extends Wrapping {
  flags: readonly string[];
  isSeeded: boolean;
}

type Result = Compiled<Program> | null;

const WRAPPED = ['main', 'exit', 'malloc', 'calloc', 'realloc', 'free'].map((name) => `--wrap=${name}`);
const FLAGS = [
  ...['-O0', '-no-pie', '-finstrument-functions', '-finstrument-functions-exclude-file-list=/usr/,/w/'],
  // A program's own `read` or `write` must not take the place of the one that the harness calls.
  '-fvisibility=hidden',
  // An undefined symbol costs only the variants that name it.
  `-Wl,${[...WRAPPED, '--warn-unresolved-symbols', '-z,lazy', '-rpath,/w', '-s'].join()}`,
  '/w/libscreen.so',
];
const OTHER_UNIT = /\brung\d+_/;
const UNDECLARED = /^'(\w+)' (?:undeclared|was not declared in this scope)/;

const isFaulty = (result: Result | undefined) => !!result && (!('program' in result) || !!result.errorLines?.length);

/** Compiles texts that can share a file. It charges `work`, and starts nothing past the deadline. */
async function compileBundle(
  workshop: Workshop,
  texts: readonly string[],
  recipe: Recipe,
  { work, deadline }: Budget,
): Promise<Result[]> {
  const flags = [
    ...meaningFlags(recipe.flags),
    ...(await patternFlags(workshop)),
    ...(recipe.scripts.length > 0 ? workshop.compiler.valueWriters : []),
    ...(recipe.isSeeded ? SEED_FLAGS : []),
    ...FLAGS,
  ];

  function compile(tree: Tree, ...extra: string[]): Promise<Build> {
    work.spendOnBuild(sum(tree.units.map(({ text }) => text.length)));
    return build(workshop, tree, [...flags, ...extra]);
  }

  /**
   * gcc reports an undeclared name once in each function, which would cost a compilation for each variant that uses
   * it. Declared as unavailable, it is reported at every use.
   */
  async function allErrors(members: readonly string[], tree: Tree, { messages }: Build) {
    const errors = parseErrors(messages);
    const names = new Set(errors.flatMap(({ message }) => UNDECLARED.exec(message)?.[1] ?? []));
    // The texts of a bundle have few variants, so there the second look rarely saves a slow compiler what it costs.
    if (names.size === 0 || (members.length > 1 && workshop.compiler.isSlow)) return errors;
    for (const member of members) for (const name of outlineOf(member).names) names.delete(name);
    const declarations = [...names].map((name) => `extern int ${name} __attribute__((unavailable));\n`);
    const header = { name: 'rung@unavailable.h', text: declarations.join('') };
    const own = tree.units.filter((unit) => reads(unit, tree, workshop.program));
    const again = { ...tree, files: [...tree.files, header], units: (own.length > 0 ? own : tree.units).slice(0, 1) };
    const second = await compile(again, '-fsyntax-only', '-include', header.name);
    return [...errors, ...parseErrors(second.messages).filter(({ message }) => message.endsWith('is unavailable'))];
  }

  function linked(members: readonly string[], executable: Buffer, messages: string): Result[] {
    const symbols = undefinedSymbols(messages);
    return members.map((text, unit) => {
      const own = symbols
        .map((symbol) => symbol.replaceAll(unitPrefix(unit), ''))
        .filter((symbol) => !OTHER_UNIT.test(symbol));
      return {
        program: { executable, unit, text, scripts: recipe.scripts },
        errorLines: own.flatMap((symbol) => linesNaming(text, symbol)),
      };
    });
  }

  async function compileTogether(members: readonly string[]): Promise<Result[]> {
    if (members.length === 0 || work.spent >= deadline) return members.map(() => null);
    const tree = bundle(workshop, members, recipe);
    const built = await compile(tree);

    let results: (Result | undefined)[];
    if (built.executable) results = linked(members, built.executable, built.messages);
    else {
      const places = (await allErrors(members, tree, built)).flatMap((error) => error.places);
      results = members.map((_, unit) => {
        const errorLines = places.filter((place) => place.file === unitFile(unit)).map((place) => place.line);
        const isAtFault = places.some(({ file }) => file === unitFile(unit) || file === besideUnit(unit));
        return isAtFault || members.length === 1 ? { errorLines } : undefined;
      });
    }

    const faulty = results.filter(isFaulty).length;
    const unexplained = !built.executable && faulty === 0;
    if (members.length > 1 && (unexplained || faulty === members.length)) {
      // Sharing a file may itself be the fault, as when a program declares a library function by hand.
      const [first = null] = await compileTogether(members.slice(0, 1));
      if (unexplained || !isFaulty(first)) return [first, ...(await compileApart(members.slice(1)))];
    }
    const retried = await compileTogether(members.filter((_, unit) => results[unit] === undefined));
    return results.map((result) => result ?? retried.shift() ?? null);
  }

  async function compileApart(members: readonly string[]): Promise<Result[]> {
    const results: Result[] = [];
    for (const member of members) results.push(...(await compileTogether([member])));
    return results;
  }

  return compileTogether(texts);
}

/** Compiles texts for the screening harness, several to a compiler run where they allow it. */
export async function instrument(
  workshop: Workshop,
  texts: readonly string[],
  recipe: Recipe,
  { work, deadline }: Budget,
): Promise<Result[]> {
  const results: Result[] = texts.map(() => null);
  const bundles = planBundles(workshop, texts, recipe);
  while (bundles.length > 0) {
    const left = deadline - work.spent;
    const compiling = bundles.splice(0, JAILS).map(async (indices) => {
      // Each has a clock of its own, or what it reaches would depend on which compiler ends first.
      const own = new Work(work.prices);
      const members = indices.map((index) => texts[index] ?? '');
      const compiled = await compileBundle(workshop, members, recipe, { work: own, deadline: left });
      for (const [unit, index] of indices.entries()) results[index] = compiled[unit] ?? null;
      work.spend(own.spent);
    });
    await Promise.all(compiling);
  }
  return results;
}
