/** Tells a part of a file, pasted alone, from a whole file that has changed. What a whole file lacks was deleted. */
import type { Language } from '../../../sandboxes/sandbox.js';
import { freeNames } from './free-names.js';
import { hasEntry, type Item, namesOf, outline } from './outline.js';
import { BUILT_IN, IN_LIBRARY } from './standard-names.js';

/** A text with its outline. */
interface Outlined {
  text: string;
  items: Item[];
}

const outlined = (text: string, language: Language): Outlined => ({ text, items: outline(text, language) });

/** What the rest of a submission, and the tests, expect of a file. */
export interface Setting {
  language: Language;
  /** The functions, classes and namespaces of it that they name. With `main` if it is run as a program. */
  used: ReadonlySet<string>;
  /** The constructors and special methods that the tests call without naming them. */
  implied: ReadonlySet<string>;
  /** The words of each header that lies beside it, by the header's name without folders. */
  headers: ReadonlyMap<string, ReadonlySet<string>>;
  /** What the course puts above every program. */
  prelude: string;
}

/** A paste, and the version of its file that it may be a part of. */
export interface Pair extends Setting {
  paste: Outlined;
  file: Outlined;
  /** The names that the paste uses, and that neither it, the language nor a library of its own defines. */
  unresolved: ReadonlySet<string>;
}

const OPENS_LIBRARY = /^[ \t]*(#[ \t]*include[ \t]*<|(import|from)\b.*\*)/m;

export function pairOf(pasted: string, whole: string, setting: Setting): Pair {
  const { language, prelude } = setting;
  const paste = outlined(pasted, language);
  const hasLibrary = OPENS_LIBRARY.test(`${prelude}\n${pasted}`);
  const isStandard = (name: string) => BUILT_IN[language].has(name) || (hasLibrary && IN_LIBRARY[language].has(name));
  const unresolved = new Set([...freeNames(pasted, paste.items, language)].filter((name) => !isStandard(name)));
  return { ...setting, paste, file: outlined(whole, language), unresolved };
}

const isFunction = ({ kind }: Item): boolean => kind === 'function';
const lastWord = (name: string): string => name.split('::').at(-1) as string;

/** Whether a function that stands alone was written inside a class. */
export function isMethod({ signature, start }: Item, { language, paste }: Pair): boolean {
  if (language !== 'python') return language === 'java';
  return /^(self|cls)$/.test(signature[0] ?? '') || paste.text.startsWith('@staticmethod', start);
}

/** Of the file's items `had`, whether `has` lacks one that the program cannot do without. */
export function lacksNeeded(has: readonly Item[], had: readonly Item[], { unresolved, used, implied }: Pair): boolean {
  const [kept, functions] = [namesOf(has, 'function', 'class', 'variable'), namesOf(has, 'function')];
  const classes = namesOf(has, 'class');
  const isNeeded = ({ kind, name }: Item) =>
    unresolved.has(lastWord(name)) || (kind !== 'variable' && used.has(lastWord(name)));
  // A class that has gone takes its members with it.
  const lacks = (item: Item): boolean => {
    if (item.kind === 'import' || item.kind === 'other') return false;
    if (item.kind === 'function' && implied.has(item.name)) return !functions.has(item.name);
    // A constructor that is defined outside its class has the class's name, which the tests use in any case.
    if (item.name.includes('::') && classes.has(lastWord(item.name))) return false;
    return kept.has(item.name) || item.kind === 'namespace' ? item.members.some(lacks) : isNeeded(item);
  };
  return had.some(lacks);
}

/** Whether one of the file's imports gives the paste a name that it lacks. One with imports has chosen its libraries. */
function lacksImports({ paste, file, language, unresolved, headers, used }: Pair): boolean {
  const has = namesOf(paste.items, 'import');
  if (has.size > 0 && hasEntry(paste.items, paste.text, language)) return false;
  const names = [...unresolved];
  // In Java that would be a class, which begins with a capital.
  const mayBeImported = names.some((name) => language !== 'java' || /^[A-Z]/.test(name));
  const missing = [...namesOf(file.items, 'import')].filter((name) => !has.has(name));
  const included = new Set(missing.map((statement) => /([^"/]+)"$/.exec(statement)?.[1] ?? ''));
  const declared = [
    ...names,
    ...(has.size === 0 ? [...namesOf(paste.items, 'function')].filter((name) => used.has(name)) : []),
  ];
  if ([...headers].some(([name, words]) => included.has(name) && declared.some((each) => words.has(each)))) return true;
  if (has.size > 0) return false;
  if (language === 'c' || language === 'cpp') return missing.length > 0 && mayBeImported;
  const brought = (statement: string) => statement.split(language === 'java' ? ' . ' : 'import ').at(-1) ?? '';
  return missing
    .flatMap((statement) => brought(statement).split(' '))
    .some((word) => (word === '*' ? mayBeImported : unresolved.has(word)));
}

/** The comment or docstring that opens a file, if a blank line sets it apart. */
const OPENING =
  /^\s*("""[\s\S]*?"""|'''[\s\S]*?'''|\/\*[\s\S]*?\*\/|(?:(?:# |\/\/).*\n)*(?:# |\/\/).*)(?=[ \t]*\n[ \t]*\n)/;

/** Whether the paste has so much of the file that whatever it lacks was taken out on purpose. */
function isWholeFile({ paste, file, language }: Pair): boolean {
  const [has, had] = [namesOf(paste.items, 'function'), namesOf(file.items, 'function')];
  const opening = OPENING.exec(file.text)?.[1];
  if (opening && paste.text.trimStart().startsWith(opening)) return true;
  const startsProgram = [paste, file].every((each) => hasEntry(each.items, each.text, language));
  if (startsProgram && [...has].some((name) => name !== 'main')) return true;
  const shared = [...has].filter((name) => had.has(name)).length;
  const imports = namesOf(paste.items, 'import');
  return shared > 1 && 2 * shared > had.size && [...namesOf(file.items, 'import')].every((name) => imports.has(name));
}

/** Whether the paste has functions that belong inside one of the file's classes or namespaces, and not that itself. */
function lacksWrapper(pair: Pair): boolean {
  const { paste, file, language, used } = pair;
  const wrappers = file.items.filter(({ kind }) => kind === 'class' || kind === 'namespace');
  const functions = paste.items.filter(isFunction);
  if (language !== 'cpp') return wrappers.length > 0 && functions.some((item) => isMethod(item, pair));
  // A file that is whole but for its namespace has that mistake, and one that nothing names was not wanted.
  const imports = namesOf(paste.items, 'import');
  const isFramed = [...namesOf(file.items, 'import')].some((name) => imports.has(name));
  const wanted = wrappers.filter(({ name }) => used.has(name));
  const [inside, outside] = [namesOf(wanted, 'function'), namesOf(file.items.filter(isFunction), 'function')];
  const hasNamespace = wanted.some(({ kind }) => kind === 'namespace');
  const isInside = ({ name }: Item) => inside.has(name) || (hasNamespace && used.has(name) && !outside.has(name));
  return !isFramed && !hasEntry(paste.items, paste.text, language) && functions.some(isInside);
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
    used.has('main') && hasEntry(file.items, file.text, language) && !hasEntry(paste.items, paste.text, language);
  return lacksEntry || lacksNeeded(paste.items, file.items, pair) || lacksImports(pair);
}
