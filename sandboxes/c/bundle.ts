/** Lays candidates out for the screening harness: one among its files as they are, or several in one file. */
import type { SourceFile } from '../sandbox.js';
import type { Script } from './calls.js';
import { startOf, type Workshop } from './compiler.js';
import { closureOf, flatten } from './includes.js';
import { includeLines, movableIncludes, outlineOf } from './outline.js';
import { programFiles, reads, type Tree, treeOf, treeWithCalls, withoutMark } from './tree.js';

/** What every schema of a screening is built with. */
export interface Wrapping {
  prelude: string;
  /** Empty for stdin tests. */
  scripts: readonly Script[];
}

/** One compiler run for all, rather than one each, but not so many that one bad schema wastes much. */
const MAX_BUNDLED = 64;
const MAX_BUNDLE_CHARS = 200_000;
const CALLER = { name: 'rung_calls', number: 'RUNG->rung_call' };
const OWN = 'unit0';
/** Every text that is built for screening includes it. */
export const SCHEMA_HEADER = '/w/steps.h';

/** The name under which the compiler reports a candidate's own text. */
export const unitFile = (unit: number): string => `unit${unit}`;
/** The same for its copy of the other files and of the calls. */
export const besideUnit = (unit: number): string => `beside${unit}`;
export const unitPrefix = (unit: number): string => `rung${unit}_`;

function plainTree(workshop: Workshop, text: string, { prelude, scripts }: Wrapping): Tree {
  const files = programFiles(workshop, `#line 1 "${OWN}"\n${text}`, prelude);
  return scripts.length > 0 ? treeWithCalls(workshop, files, scripts, CALLER, true) : treeOf(workshop, files);
}

/** Headers come first, so that the library's own loops are not counted. */
function headOf(text: string, more = ''): string {
  return `${includeLines(movableIncludes(text))}${more}#include "${SCHEMA_HEADER}"\n`;
}

const serving = (entries: readonly string[]) =>
  `${startOf('harness')}#undef int\nRUNG_SERVE(${entries.map((entry) => `(rung_entry)${entry}`).join(', ')})\n`;

/** Units that do not read the program are the same for every candidate, so they are compiled once. */
function alone(workshop: Workshop, text: string, wrapping: Wrapping): Tree {
  const tree = plainTree(workshop, text, wrapping);
  const hasCalls = wrapping.scripts.length > 0;
  const host = hasCalls ? tree.units.at(-1) : tree.units[0];
  const units = tree.units.map((unit) => {
    if (unit !== host && !reads(unit, tree, workshop.program)) return unit;
    const head = headOf(flatten([unit], tree.files));
    const tail = unit === host ? serving([hasCalls ? CALLER.name : '__real_main']) : '';
    return { name: unit.name, text: `${head}${startOf(unit.name)}${withoutMark(unit.text)}\n${tail}` };
  });
  const others = tree.files.filter((file) => !tree.units.includes(file));
  return { files: [...others, ...units], units, isLenient: true };
}

/** A candidate as one text, and what it can share with other candidates. */
interface Merged {
  text: string;
  /** Sources that use none of its names, such as a library that the course gives. They are linked as they are. */
  libraries: SourceFile[];
  /** The headers of those that it includes. */
  headers: string[];
}

function merge(workshop: Workshop, source: string, wrapping: Wrapping, unit: number): Merged {
  const tree = plainTree(workshop, source, wrapping);
  const host = wrapping.scripts.length > 0 ? tree.units.at(-1) : undefined;
  const isOwn = (each: SourceFile) =>
    each === host || reads(each, tree, workshop.program) || reads(each, tree, workshop.entry);
  const label = (name: string) => (name === OWN ? unitFile(unit) : besideUnit(unit));
  const [own, libraries] = [tree.units.filter(isOwn), tree.units.filter((each) => !isOwn(each))];
  const shared = libraries.flatMap((library) => closureOf(library, tree.files).read);
  const text = flatten(own, tree.files, label, new Set(shared.map(({ name }) => name)));
  if (libraries.length === 0) return { text, libraries, headers: [] };

  const { names } = outlineOf(text);
  if (shared.some((file) => file.text.match(/\w+/g)?.some((word) => word !== 'main' && names.has(word)))) {
    return { text: flatten(tree.units, tree.files, label), libraries: [], headers: [] };
  }
  const read = new Set(own.flatMap((each) => closureOf(each, tree.files).read));
  return { text, libraries, headers: [...read].filter((file) => shared.includes(file)).map(({ name }) => name) };
}

/** Sorts texts, by index, into sets that can share a file: those that are whole and include the same headers. */
export function planBundles(workshop: Workshop, texts: readonly string[], wrapping: Wrapping): number[][] {
  if (texts.length === 1) return [[0]];
  const bundles: number[][] = [];
  const open = new Map<string, { members: number[]; chars: number }>();
  for (const [index, source] of texts.entries()) {
    const { text, libraries, headers } = merge(workshop, source, wrapping, 0);
    const includes = text.length < MAX_BUNDLE_CHARS / 4 ? movableIncludes(text) : null;
    const key =
      includes && outlineOf(source).balanced ? [includes, libraries.length, headers].join() : `alone ${index}`;
    let bundle = open.get(key);
    if (!bundle || bundle.members.length === MAX_BUNDLED || bundle.chars > MAX_BUNDLE_CHARS) {
      bundle = { members: [], chars: 0 };
      bundles.push(bundle.members);
      open.set(key, bundle);
    }
    bundle.members.push(index);
    bundle.chars += text.length;
  }
  return bundles;
}

/** Gives a program's globals names of their own, by macros that end where it does. */
function renamed(program: string, unit: number): string {
  const { names, macros, endOfMain } = outlineOf(program);
  // Under another name, main no longer returns 0 by itself.
  const body = endOfMain === null ? program : `${program.slice(0, endOfMain)}return 0;${program.slice(endOfMain)}`;
  const defines = [...names].map((name) => `#undef ${name}\n#define ${name} ${unitPrefix(unit)}${name}\n`);
  const undefines = [...names, ...macros].map((name) => `#undef ${name}\n`);
  return `${startOf('harness')}${defines.join('')}${body}\n${undefines.join('')}`;
}

/** An instrumented program that holds the texts as units 0, 1, 2… */
export function bundle(workshop: Workshop, texts: readonly string[], wrapping: Wrapping): Tree {
  if (texts.length === 1) return alone(workshop, texts[0] as string, wrapping);
  const merged = texts.map((text, unit) => merge(workshop, text, wrapping, unit));
  const { text, libraries, headers } = merged[0] as Merged;
  const hasCalls = wrapping.scripts.length > 0;
  const entry = hasCalls ? CALLER.name : 'main';
  const forCalls = hasCalls ? workshop.compiler.includesFor(wrapping.scripts) : '';
  const whole = {
    name: `rung@${workshop.compiler.file}`,
    text: [
      headOf(text, headers.map((name) => `#include "${name}"\n`).join('') + forCalls),
      ...merged.map((each, unit) => renamed(each.text, unit)),
      serving(texts.map((_, unit) => `${unitPrefix(unit)}${entry}`)),
    ].join(''),
  };
  const given = workshop.files.filter(({ name }) => !libraries.some((library) => library.name === name));
  return { files: [...given, ...libraries, whole], units: [whole, ...libraries], isLenient: true };
}
