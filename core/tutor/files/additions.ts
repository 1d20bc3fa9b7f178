/** A student's own further files. Only those that the program uses are built, since a project holds much else. */
import { unusableName } from '../../../sandboxes/files.js';
import type { Language, SourceFile } from '../../../sandboxes/sandbox.js';
import type { Problem } from '../../problem/index.js';
import { isHeader, isSource, stemOf } from './names.js';
import { namesOf, outline, outlineOf, wordsIn } from './outline.js';

/** What the code so far refers to and defines. */
interface Needs {
  /** Paths as they are written, by their lower case: on Windows and macOS any letter case will do. */
  imports: Map<string, string>;
  words: Set<string>;
  defined: Set<string>;
}

/** What a file that may be added defines. */
interface Offer {
  classes: string[];
  functions: string[];
}

function importsIn(statement: string): string[] {
  const included = /^# include "(.*)"$/.exec(statement)?.[1];
  if (included) return [included];
  const [, from, names = ''] = /^(?:from (\S+) )?import (.*)/.exec(statement.replace(/ ?\. ?(?!import)/g, '.')) ?? [];
  const modules = names.split(',').map((name) => /[\w.]+/.exec(name)?.[0] ?? '');
  return (from ? [from, ...modules.map((name) => `${from}.${name}`)] : modules).map((name) =>
    name.replaceAll('.', '/'),
  );
}

function needsOf(files: readonly SourceFile[], language: Language): Needs {
  const items = files.flatMap((file) => outlineOf(file, language));
  // An import may stand inside a function or a `try`.
  const lines = files.flatMap(({ text }) => text.match(/^[ \t]*(import|from|#[ \t]*include)\b.*/gm) ?? []);
  const imports = lines
    .flatMap((line) => outline(line, language).flatMap(({ name }) => importsIn(name)))
    .map((path) => (language === 'python' ? `${path}.py` : path))
    .map((path) => [path.toLowerCase(), path] as const);
  const words = new Set(files.flatMap(({ text }) => [...wordsIn(text, language)]));
  return { imports: new Map(imports), words, defined: namesOf(items, 'function', 'class') };
}

function offerOf(file: SourceFile, language: Language): Offer {
  const items = language === 'python' ? [] : outlineOf(file, language);
  const classes = items.flatMap((item) => (item.kind === 'class' ? [item.name] : []));
  return { classes, functions: [...namesOf(items, 'function')] };
}

/** A C or C++ source goes by its header's name, or else a function's. Its own may hold the student's. */
function sourceNames(name: string, called: string, { imports }: Needs, language: Language): string[] {
  const headers = [...imports.values()].map(stemOf).filter((stem) => stem.toLowerCase() === stemOf(name).toLowerCase());
  const stems = [...headers, called.replace(/\W+/g, '_')];
  return [...stems, `${stems[0]}_2`].map((stem) => `${stem}.${language}`);
}

/** The names under which the program can use the file, the best first. None if it does not use it. */
function usedAs(name: string, { classes, functions }: Offer, needs: Needs, language: Language): string[] {
  const { imports, words, defined } = needs;
  // Its whole path, or else the longest end of it that is imported.
  const paths = name
    .toLowerCase()
    .split('/')
    .map((_, at, parts) => parts.slice(at).join('/'));
  const importedAs = paths.flatMap((path) => imports.get(path) ?? []).slice(0, 1);
  if (language === 'python') return importedAs;
  if (name !== '' && language !== 'java' && (isHeader(name) || importedAs.length > 0)) return importedAs;
  if (language === 'java') {
    const isUsed = classes.some((each) => words.has(each)) && !classes.some((each) => defined.has(each));
    return isUsed ? [`${classes.includes(stemOf(name)) ? stemOf(name) : classes[0]}.java`] : [];
  }
  const called = functions.find((each) => !defined.has(each) && words.has(each.split('::').at(-1) ?? ''));
  return called && !functions.includes('main') ? sourceNames(name, called, needs, language) : [];
}

/** Of `candidates`, those that `program` or its tests use, directly or through one another, each with its new name. It stops once they are too much. */
export function additionsTo(
  program: readonly SourceFile[],
  candidates: readonly SourceFile[],
  { language, suites, settings }: Problem,
  isTooMuch: (files: readonly SourceFile[]) => boolean,
): Map<SourceFile, SourceFile> {
  const added = new Map<SourceFile, SourceFile>();
  const sources = candidates.filter(({ name }) => isSource(name, language) || (name === '' && language === 'java'));
  if (sources.length === 0) return added;
  const theirs = [...((suites?.shown ?? suites?.all)?.tests ?? []), ...(settings.files ?? [])];
  const needs = needsOf([...program, ...theirs.filter(({ name }) => isSource(name, language))], language);
  const waiting = new Map(sources.map((file) => [file, offerOf(file, language)]));
  const isFree = (name: string) => {
    const beside = [...program.slice(1), ...added.values(), ...theirs];
    return unusableName({ ...settings, files: [{ name, text: '' }, ...beside] }) === undefined;
  };
  for (let count = -1; count < added.size; ) {
    count = added.size;
    for (const [file, offer] of waiting) {
      const name = usedAs(file.name, offer, needs, language).find(isFree);
      if (!name) continue;
      waiting.delete(file);
      added.set(file, { name, text: file.text });
      if (isTooMuch([...program, ...added.values()])) return added;
      const more = needsOf([file], language);
      for (const [key, path] of more.imports) if (!needs.imports.has(key)) needs.imports.set(key, path);
      for (const kind of ['words', 'defined'] as const) for (const each of more[kind]) needs[kind].add(each);
    }
  }
  return added;
}

/** Whether the program imports one of `left` as `main.py`, which is what a main file with no name is itself run as. */
export function importsMain(
  program: readonly SourceFile[],
  left: readonly SourceFile[],
  { language, settings }: Problem,
): boolean {
  const isThere = language === 'python' && !settings.name && left.some(({ name }) => /(^|\/)main\.py$/.test(name));
  return isThere && needsOf(program, language).imports.has('main.py');
}
