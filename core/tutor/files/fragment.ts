/** Tells a part of a file, pasted alone, from a whole file that has changed. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { allItems, type Item, namesOf, outline, wordsIn } from './outline.js';

/** A text with its outline. */
export interface Outlined {
  text: string;
  items: Item[];
}

export const outlined = (text: string, language: Language): Outlined => ({ text, items: outline(text, language) });

/** A paste, and the version of its file that it may be a part of. */
export interface Pair {
  paste: Outlined;
  file: Outlined;
  language: Language;
  /** The functions and classes that the tests, or the submission's other files, use. With `main` if it is run as a program. */
  used: ReadonlySet<string>;
}

const isFunction = ({ kind }: Item): boolean => kind === 'function';
const lastWord = (name: string): string => name.split('::').at(-1) as string;

/** Whether a function that stands alone was written inside a class. */
export function isMethod({ signature, start }: Item, { language, paste }: Pair): boolean {
  if (language !== 'python') return language === 'java';
  return /^(self|cls)$/.test(signature[0] ?? '') || paste.text.startsWith('@staticmethod', start);
}

/** Whether the items start a program: `main`, or in Python a statement that calls something. */
function hasEntry(items: readonly Item[], { text }: Outlined, language: Language): boolean {
  if (language !== 'python') return namesOf(items, 'function').has('main');
  return items.some(
    ({ kind, start, end }) =>
      /^(other|variable)$/.test(kind) && /^(if|for|while|try|with|print|main)\b|\binput\(/.test(text.slice(start, end)),
  );
}

/** Whether the paste gives the name a meaning of its own: as a parameter, a local variable or a loop's. */
function binds({ paste, language }: Pair, name: string): boolean {
  const word = String.raw`(?<![.\w])${name.replace(/\W/g, '')}\b`;
  const assigned = String.raw`${word}[\w, ]{0,80}(=(?!=)| in\b.{0,200}:)`;
  const declared = String.raw`\b(?!return\b|else\b|case\b)\w+[>\]]? {1,8}([^;(){}]{1,80}, ?)?[*&]?${word} *[=;,:)[]`;
  const isParameter = allItems(paste.items).some(({ signature }) => signature.includes(name));
  return isParameter || new RegExp(language === 'python' ? assigned : declared).test(paste.text);
}

/** Of the file's items `had`, whether `has` lacks one that the program cannot do without. */
export function lacksNeeded(has: readonly Item[], had: readonly Item[], pair: Pair): boolean {
  const kinds = ['function', 'class', 'variable'] as const;
  const [kept, words] = [namesOf(has, ...kinds), wordsIn(pair.paste.text, pair.language)];
  const isNeeded = ({ kind, name }: Item) =>
    (words.has(lastWord(name)) && !binds(pair, lastWord(name))) ||
    (kind !== 'variable' && (pair.used.has(lastWord(name)) || /^__\w+__$/.test(name)));
  // A class that has gone takes its members with it.
  const missing = (items: readonly Item[]): Item[] =>
    items.flatMap((item) => (kept.has(item.name) || item.kind === 'namespace' ? missing(item.members) : [item]));
  // A constructor has the name of its class.
  const [classes, functions] = [namesOf(has, 'class'), namesOf(has, 'function')];
  const lacksConstructor = [...namesOf(had, 'function')].some((name) => classes.has(name) && !functions.has(name));
  return lacksConstructor || missing(had).some((item) => kinds.some((kind) => kind === item.kind) && isNeeded(item));
}

function lacksImports({ paste, file, language }: Pair): boolean {
  const [has, had] = [namesOf(paste.items, 'import'), [...namesOf(file.items, 'import')]];
  const missing = had.filter((name) => !has.has(name));
  if (has.size > 0 && hasEntry(paste.items, paste, language)) return false;
  if (language === 'c' || language === 'cpp') return had.length > 0 && missing.length === had.length;
  if (has.size > 0) return false;
  const words = wordsIn(paste.text, language);
  const brought = (name: string) =>
    (language === 'java' ? name.split(' . ').at(-1) : name.split('import ').at(-1)) ?? '';
  return missing.some((name) =>
    brought(name)
      .split(' ')
      .some((word) => word === '*' || words.has(word)),
  );
}

/** The comment or docstring that opens a file, if a blank line sets it apart. */
const OPENING =
  /^\s*("""[\s\S]*?"""|'''[\s\S]*?'''|\/\*[\s\S]*?\*\/|(?:(?:# |\/\/).*\n)*(?:# |\/\/).*)(?=[ \t]*\n[ \t]*\n)/;

/** Whether the paste has so much of the file that whatever it lacks was taken out on purpose. */
function isWholeFile({ paste, file, language }: Pair): boolean {
  const [has, had] = [namesOf(paste.items, 'function'), namesOf(file.items, 'function')];
  const opening = OPENING.exec(file.text)?.[1];
  if (opening && paste.text.trimStart().startsWith(opening)) return true;
  const startsProgram = [paste, file].every((each) => hasEntry(each.items, each, language));
  if (startsProgram && [...has].some((name) => name !== 'main')) return true;
  const shared = [...has].filter((name) => had.has(name)).length;
  const imports = namesOf(paste.items, 'import');
  return shared > 1 && 2 * shared > had.size && [...namesOf(file.items, 'import')].every((name) => imports.has(name));
}

/** Whether the paste has functions that belong inside one of the file's classes or namespaces, and not that itself. */
function lacksWrapper(pair: Pair): boolean {
  const { paste, file, language } = pair;
  const wrappers = file.items.filter(({ kind }) => kind === 'class' || kind === 'namespace');
  const inside = namesOf(wrappers, 'function');
  const isInside = (item: Item) =>
    wrappers.length > 0 && (isMethod(item, pair) || (language === 'cpp' && inside.has(item.name)));
  // A C++ file that is whole but for its namespace has that mistake.
  const isFramed = language === 'cpp' && paste.items.some(({ kind }) => kind === 'import') && !lacksImports(pair);
  return !isFramed && paste.items.filter(isFunction).some(isInside);
}

export function isFragment(pair: Pair): boolean {
  const { paste, file, language, used } = pair;
  if (lacksWrapper(pair)) return true;
  const had = namesOf(file.items, 'function', 'class');
  const isKnown = [...namesOf(paste.items, 'function', 'class')].some(
    (name) => had.has(name) || used.has(lastWord(name)),
  );
  if (!isKnown || isWholeFile(pair)) return false;
  const lacksEntry =
    used.has('main') && hasEntry(file.items, file, language) && !hasEntry(paste.items, paste, language);
  return lacksEntry || lacksNeeded(paste.items, file.items, pair) || lacksImports(pair);
}
