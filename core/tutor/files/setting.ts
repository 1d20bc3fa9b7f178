/** What the tests and a submission's other files expect of one of its files. */
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { type Problem, usedNames } from '../../problem/index.js';
import type { Setting } from './fragment.js';
import { baseOf, isHeader } from './names.js';
import { allItems, type Item, namesOf, outlineOf, wordsIn } from './outline.js';
import type { Slot } from './slots.js';

/** Constructors that take arguments. */
function constructorsIn(items: readonly Item[]): string[] {
  const isConstructor = (owner: Item, { kind, name, signature }: Item) =>
    kind === 'function' && (name === '__init__' ? signature.length > 1 : name === owner.name && signature.length > 0);
  return allItems(items).flatMap((owner) =>
    owner.members.filter((member) => isConstructor(owner, member)).map(({ name }) => name),
  );
}

/** `others` are the submission's other files, as they will be run. */
export function settingOf(slot: Slot, others: readonly SourceFile[], problem: Problem): Setting {
  const { language, reference, referenceFiles = [], starter = [], settings, tests } = problem;
  const outlines = (files: readonly SourceFile[]) => files.flatMap((file) => outlineOf(file, language));
  const [given, solved] = [outlines(starter), outlines([{ name: '', text: reference }, ...referenceFiles])];
  const inTests = usedNames(problem);
  // A student's own helper may share its name with a word in the tests.
  const courses = new Set([...namesOf([...given, ...solved], 'function', 'class')].flatMap((name) => name.split('::')));
  const tested = [...inTests].filter((word) => courses.size === 0 || courses.has(word));
  const words = [...tested, ...others.flatMap(({ text }) => [...wordsIn(text, language)])];
  const defines = new Set([...slot.defines].flatMap((name) => name.split('::')));
  const namespaces = [...namesOf([...given, ...solved], 'namespace')];
  const entry = tests.some(({ input }) => input.kind === 'stdin') ? ['main'] : [];

  const isTested = ({ kind, name }: Item) => kind === 'namespace' || inTests.has(name);
  const special = [...namesOf(given.filter(isTested), 'function')].filter((name) => /^__(?!init)\w+__$/.test(name));
  const headers = [...others, ...(settings.files ?? [])].filter(({ name }) => isHeader(name));
  return {
    language,
    used: new Set([...words.filter((word) => defines.has(word) || defines.size === 0), ...namespaces, ...entry]),
    implied: new Set([...constructorsIn([...given, ...solved].filter(isTested)), ...special]),
    headers: new Map(headers.map(({ name, text }) => [baseOf(name), wordsIn(text, language)])),
    prelude: settings.prelude ?? '',
  };
}
