/** A student's own further files. Only those that the program uses are built, since a project holds much else. */
import { unusableName } from '../../../sandboxes/files.js';
import type { Language, SourceFile } from '../../../sandboxes/sandbox.js';
import type { Problem } from '../../problem/index.js';
import { baseOf, isHeader, isSource, stemOf } from './names.js';
import { type Item, namesOf, outline, outlineOf, wordsIn } from './outline.js';

/** What the code so far refers to and defines. */
interface Needs {
  /** Paths without their extension in Python, and with it in C and C++. */
  imports: Set<string>;
  words: Set<string>;
  defined: Set<string>;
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
  const imports = lines.flatMap((line) => outline(line, language).flatMap(({ name }) => importsIn(name)));
  const words = new Set(files.flatMap(({ text }) => [...wordsIn(text, language)]));
  return { imports: new Set(imports), words, defined: namesOf(items, 'function', 'class') };
}

/** The name under which the program uses the file, if it does. */
function usedAs(
  name: string,
  items: readonly Item[],
  { imports, words, defined }: Needs,
  language: Language,
): string | undefined {
  // Its whole path, or else the longest end of it that is imported. On Windows and macOS any letter case will do.
  const paths = name
    .toLowerCase()
    .split('/')
    .map((_, at, parts) => parts.slice(at).join('/'));
  const wanted = [...imports].map((path) => (language === 'python' ? `${path}.py` : path));
  const importedAs = paths.map((path) => wanted.find((each) => each.toLowerCase() === path)).find(Boolean);
  if (language === 'python') return importedAs;
  if (name !== '' && language !== 'java' && (isHeader(name) || importedAs)) return importedAs;
  if (language === 'java') {
    const classes = items.flatMap((item) => (item.kind === 'class' ? [item.name] : []));
    const isUsed = classes.some((each) => words.has(each)) && !classes.some((each) => defined.has(each));
    return isUsed ? `${classes.includes(stemOf(name)) ? stemOf(name) : classes[0]}.java` : undefined;
  }
  const functions = [...namesOf(items, 'function')];
  const isCalled = functions.some((each) => !defined.has(each) && words.has(each.split('::').at(-1) ?? ''));
  return isCalled && !functions.includes('main') ? baseOf(name).replace(/[^\w.-]/g, '_') : undefined;
}

/** Of `candidates`, those that `program` or its tests use, directly or through one another, each with its new name. It stops once past `most`. */
export function additionsTo(
  program: readonly SourceFile[],
  candidates: readonly SourceFile[],
  { language, suites, settings }: Problem,
  most: number,
): Map<SourceFile, SourceFile> {
  const added = new Map<SourceFile, SourceFile>();
  const sources = candidates.filter(({ name }) => isSource(name, language) || (name === '' && language === 'java'));
  if (sources.length === 0) return added;
  const theirs = [...((suites?.shown ?? suites?.all)?.tests ?? []), ...(settings.files ?? [])];
  const needs = needsOf([...program, ...theirs.filter(({ name }) => isSource(name, language))], language);
  const waiting = new Map(sources.map((file) => [file, language === 'python' ? [] : outlineOf(file, language)]));
  const isFree = (name: string) => {
    const beside = [...program.slice(1), ...added.values(), ...theirs];
    return unusableName({ ...settings, files: [{ name, text: '' }, ...beside] }) === undefined;
  };
  for (let count = -1; count < added.size && added.size <= most; ) {
    count = added.size;
    for (const [file, items] of waiting) {
      const name = usedAs(file.name, items, needs, language);
      if (!name || !isFree(name)) continue;
      waiting.delete(file);
      added.set(file, { name, text: file.text });
      const more = needsOf([file], language);
      for (const kind of ['imports', 'words', 'defined'] as const) for (const each of more[kind]) needs[kind].add(each);
    }
  }
  return added;
}
