/** Tells what students write from what they are given, and from what only the tests need. */

import { posix } from 'node:path';
import { isHeader } from '../../../../sandboxes/files.js';
import type { Language } from '../../../../sandboxes/sandbox.js';
import { definedFunctions } from '../../../problem/index.js';
import { stemOf } from '../tree.js';
import { isNamedAsModel, isTwinOf, UNWRITTEN } from './models.js';
import { firstOfEach, type Part } from './parts.js';
import { type Role, subjectOf } from './roles.js';
import type { Entry } from './survey.js';
import { neededBy, needsOf } from './uses.js';
import { isSubject, type Material, namesake, type Versions, versionsOf } from './versions.js';

export interface Sources extends Material {
  /** Code in the tests' folders, and copies of libraries. */
  aids: Entry[];
  /** The names of the programs that are run as they are: by a command, or for their doctests. */
  entries: readonly string[];
  /** Students never see this folder, so they are given only what their own files need. */
  isPrivate: boolean;
  /** Those of `tests` that hold no hidden test. */
  shown: Part[];
}

export interface Sorted {
  starter: (Part & Partial<Role>)[];
  solution: Part[];
  given: Part[];
  aids: Part[];
}

const UNTOUCHABLE =
  /\b(do not|don't|no need to) (modify|change|edit|touch|alter) (anything in )?this (file|class|header)/i;
const SET_UP = /^(conftest|__init__)\.py$/i;

const linesOf = ({ text }: Part): string =>
  text
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n')
    .trim();
const isSameCode = (a: Part, b: Part): boolean => linesOf(a) === linesOf(b);
const without = <T extends Part>(all: T[], taken: Part[]): T[] =>
  all.filter(({ name }) => !taken.some((each) => each.name === name));

/** A file that students write from nothing. */
const blank = (name: string): Part => ({ name, path: '', label: name, text: '' });

/** Those that the tests or commands reach. */
function reached<T extends Part>(among: T[], { tests, aids, entries, submitted, language }: Sources): T[] {
  const roots = among.filter(({ name }) => [...entries, ...submitted].some((each) => namesake(each, [{ name }])));
  const helpers = aids.filter(({ area }) => area !== 'vendored');
  const all = neededBy([...tests, ...roots], [...among, ...helpers], language);
  return [...new Set([...roots, ...all.filter((each): each is T => among.includes(each as T))])];
}

/** A student may replace a starter file and not a given one, so a file in doubt is not given. */
function looksGiven({ name, text, area }: Entry): boolean {
  if (UNTOUCHABLE.test(text)) return true;
  if (UNWRITTEN.test(text)) return false;
  // A class's header has its private members, which are the student's to choose.
  if (isHeader(name)) return !/^[ \t]*class \w+/m.test(text);
  return area === 'given' || (SET_UP.test(posix.basename(name)) && text.trim() === '');
}

/** A finished program that does the work of one of these, and that no program needs. */
function isModel(entry: Entry, written: Part[], sources: Sources): boolean {
  const { name, text, version } = entry;
  if (version === 'starter' || isSubject(name, sources) || sources.entries.includes(name)) return false;
  const others = written.filter((each) => stemOf(each.name) !== stemOf(name));
  if (others.some((each) => needsOf(each, sources.language).names(name))) return false;
  const isAhead = (other: Part) =>
    (UNWRITTEN.test(other.text) && !UNWRITTEN.test(text)) || (isNamedAsModel(name) && isSubject(other.name, sources));
  return others.some((other) => isTwinOf(entry, other, sources.language) && isAhead(other));
}

/** What students write, with no solution to go by. */
function unsolved({ handed, missing }: Versions, sources: Sources): Part[] {
  if (sources.submitted.length > 0) return sources.submitted.map((name) => namesake(name, handed) ?? blank(name));
  const needed = reached(handed, sources);
  const used = needed.filter((entry) => !isModel(entry, needed, sources));
  const own = used.filter((entry) => !looksGiven(entry));
  if (own.length > 0) return own;
  const isInHeaders = used.some(({ text }) => definedFunctions(text).length > 0);
  return isInHeaders || missing.length === 0 ? used : missing.map(blank);
}

/** What the solution has changed or added. A header that only it has, but which the starter includes, is given. */
function solved({ handed, solution }: Versions, sources: Sources): Pick<Sorted, 'starter' | 'solution'> {
  const used = reached([...solution, ...without(handed, solution)], sources);
  const whole = solution.filter((entry) => used.includes(entry));
  const lent = neededBy(handed, without(solution, handed), sources.language).filter(({ name }) => isHeader(name));
  const isOwn = (entry: Entry) =>
    !lent.includes(entry) && !handed.some((each) => each.name === entry.name && isSameCode(each, entry));
  const changed = whole.filter(isOwn);
  // The folder's own program is the solution, so the starter is empty.
  if (changed.length === 0) return { starter: whole.map(({ name }) => blank(name)), solution: whole };
  const own = whole.filter((entry) => changed.includes(entry) || sources.entries.includes(entry.name));
  return { starter: own.map(({ name }) => handed.find((each) => each.name === name) ?? blank(name)), solution: own };
}

/** The main file comes first: the one that is run, has work left in it, or that the tests are named after. */
function mainFirst(parts: Part[], { tests, entries }: Sources): Part[] {
  const subjects = tests.map(({ path }) => subjectOf(path).toLowerCase());
  const rank = ({ name, text }: Part) =>
    8 * Number(entries.includes(name)) +
    4 * Number(!isHeader(name) && !SET_UP.test(posix.basename(name))) +
    2 * Number(subjects.includes(stemOf(name).toLowerCase())) +
    Number(UNWRITTEN.test(text));
  return parts.toSorted((a, b) => rank(b) - rank(a));
}

/** Nothing need use these yet, for a student's program may. They are not built unless it does. */
function isOnOffer({ name, area, version }: Entry, language: Language): boolean {
  return (area === 'given' || version === 'starter') && (language === 'python' || isHeader(name));
}

/** Only a program's own need of it makes it a given file. */
function isKeptBack(entry: Entry, written: Part[], language: Language): boolean {
  if (entry.version === 'starter') return false;
  return isNamedAsModel(entry.name) || written.some((each) => isTwinOf(entry, each, language));
}

/** Tests may compare a program with the solution, under its own name. In C, the two would clash. */
function modelsOf(solution: Part[], { programs, language }: Sources): Entry[] {
  if (language === 'c' || language === 'cpp') return [];
  const isRenamed = ({ path, name }: Entry) => solution.some((each) => each.path === path && each.name !== name);
  return programs.filter((entry) => isRenamed(entry) || isNamedAsModel(entry.name));
}

function aidsAmong(others: Entry[], { tests, language }: Sources): Part[] {
  const isSetUp = ({ name, area }: Entry) =>
    SET_UP.test(posix.basename(name)) && (area === 'tests' || name === 'conftest.py');
  const setUp = others.filter(isSetUp);
  return firstOfEach([...setUp, ...neededBy([...tests, ...setUp], others, language)]);
}

export function sortSources(sources: Sources): Sorted {
  const { language, tests } = sources;
  const versions = versionsOf(sources);
  const { starter, solution } =
    versions.solution.length > 0 ? solved(versions, sources) : { starter: unsolved(versions, sources), solution: [] };
  const written = [...starter, ...solution];
  const rest = without([...versions.handed, ...without(versions.solution, versions.handed)], written);
  const shared = rest.filter(({ version, name }) => version !== 'solution' || isHeader(name));
  const open = shared.filter((entry) => !isKeptBack(entry, written, language));
  const needed = [
    ...neededBy(written, shared, language),
    ...neededBy(sources.isPrivate ? [] : sources.shown, open, language),
  ];
  const offered = open.filter((entry) => isOnOffer(entry, language));
  const borrowed = neededBy([...written, ...needed], without(sources.aids, shared), language).filter(
    ({ area }) => area === 'vendored',
  );
  const given = [...shared.filter((entry) => needed.includes(entry) || offered.includes(entry)), ...borrowed];
  return {
    starter: mainFirst(starter, sources),
    solution: mainFirst(solution, sources),
    given,
    aids: aidsAmong(
      without([...sources.aids, ...shared, ...modelsOf(solution, sources)], [...written, ...given, ...tests]),
      sources,
    ),
  };
}
