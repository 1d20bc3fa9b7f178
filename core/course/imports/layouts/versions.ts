/** Finds the solution among an assignment's programs, and the name that each of its files stands for. */

import { posix } from 'node:path';
import { isHeader } from '../../../../sandboxes/files.js';
import { toolchainOf } from '../../../../sandboxes/index.js';
import type { Language } from '../../../../sandboxes/sandbox.js';
import { stemOf } from '../tree.js';
import { functionsOf, isTwinOf, UNWRITTEN } from './models.js';
import { INCLUDE } from './parts.js';
import { markOf, subjectOf } from './roles.js';
import type { Entry } from './survey.js';
import { definitionsOf, importsOf, includesOf, needsOf, typesOf } from './uses.js';

export interface Material {
  language: Language;
  tests: Entry[];
  programs: Entry[];
  /** From `--reference`, in place of any solution among the programs. */
  reference: Entry[] | undefined;
  /** Files that the grader's settings say that students write. */
  submitted: readonly string[];
}

export interface Versions {
  /** As students get them, one for each name. */
  handed: Entry[];
  solution: Entry[];
  /** Files that the tests ask for, and that nobody has written. */
  missing: string[];
}

const baseOf = (name: string): string => posix.basename(name).toLowerCase();
export const namesake = <T extends { name: string }>(name: string, among: readonly T[]): T | undefined =>
  among.find((each) => each.name === name) ?? among.find((each) => baseOf(each.name) === baseOf(name));

/** The grader takes it from students, or a test file is named after it. */
export const isSubject = (name: string, { tests, submitted }: Material): boolean =>
  submitted.includes(posix.basename(name)) ||
  tests.some(({ path }) => subjectOf(path).toLowerCase() === stemOf(name).toLowerCase());

type IsAsked = (name: string) => boolean;

/** The file that students write, if the tests ask for it as well as for this one, which is named as a solution. */
function counterpartOf(entry: Entry, material: Material, isAsked: IsAsked): string | undefined {
  const { programs, submitted, language } = material;
  const mark = markOf(entry.name);
  if (mark?.version !== 'solution' || submitted.includes(posix.basename(entry.name))) return undefined;
  // In C, a model's functions have other names, so it cannot stand for the students' file.
  if (language === 'c' || language === 'cpp' || programs.some(({ version }) => version === 'solution'))
    return undefined;
  const others = programs.filter(({ name }) => !markOf(name) && isAsked(name));
  if (others.some((other) => needsOf(other, language).names(entry.name))) return undefined;
  const twin = others.find((other) => isTwinOf(entry, other, language));
  const isUnwritten = UNWRITTEN.test(entry.text);
  // Students may write a solution.py, and be given a slow program to compare it with.
  if (twin) return isUnwritten && !UNWRITTEN.test(twin.text) && !isSubject(twin.name, material) ? undefined : twin.name;
  if (isUnwritten || !mark.isSure) return undefined;
  const isBlank = ({ name, text }: Entry) =>
    (UNWRITTEN.test(text) || isSubject(name, material)) && functionsOf(text).length === 0;
  const isMissing = (name: string) => isAsked(name) && isSubject(name, material) && !namesake(name, programs);
  return others.find(isBlank)?.name ?? [...submitted, ...expectedNames(material)].find(isMissing);
}

/** A file's own name marks its version only if the tests do not know it by that name, or know the students' one too. */
function withOwnMark(entry: Entry, material: Material, isAsked: IsAsked): Entry {
  const { programs } = material;
  const mark = markOf(entry.name);
  const counterpart = isAsked(entry.name) && counterpartOf(entry, material, isAsked);
  if (counterpart) return { ...entry, name: counterpart, version: 'solution' };
  if (!mark || (!mark.isSure && isAsked(entry.name))) return entry;
  const hasPlain = mark.name !== entry.name && (namesake(mark.name, programs) || isAsked(mark.name));
  if (hasPlain) return { ...entry, name: mark.name, version: mark.version };
  const hasOther = programs.some((other) => (other.version ?? markOf(other.name)?.version) === 'starter');
  const isKnown = isAsked(entry.name) || programs.some((other) => importsOf(other.text).includes(stemOf(entry.name)));
  const counts = mark.isSure && (!isKnown || (mark.version === 'solution' && hasOther));
  return counts ? { ...entry, name: isKnown ? entry.name : mark.name, version: entry.version ?? mark.version } : entry;
}

/** The names under which the tests may expect the students' files. */
function expectedNames({ tests, programs, reference = [], language }: Material): string[] {
  const written = [...programs, ...reference];
  const subjects = tests.map(({ path }) => subjectOf(path));
  if (language === 'java')
    return [...subjects, ...written.flatMap(({ text }) => typesOf(text))].map((name) => `${name}.java`);
  if (language !== 'python') {
    const source = (path: string) => `${stemOf(path)}.${toolchainOf(language).extension}`;
    const included = tests.flatMap(({ text }) => includesOf(text)).filter((path) => !/unity|catch|test/i.test(path));
    return included.map((path) => (isHeader(path) ? source(path) : path));
  }
  const defined = written.flatMap(({ text }) => definitionsOf(text));
  const isWritten = (module: string, text: string) =>
    defined.some((name) => importsOf(text).includes(`${module}.${name}`) || text.includes(`${module}.${name}(`)) ||
    text.includes(`from ${module} import *`);
  const modules = tests.flatMap(({ text }) => importsOf(text).filter((module) => isWritten(module, text)));
  return [...subjects, ...modules].map((module) => `${module.replaceAll('.', '/')}.py`);
}

/** For a file called `solution.py`, say: of the names that are free, the one that fits it best. */
function placeFor(entry: Entry, free: { name: string; text: string }[], isAsked: IsAsked): string {
  const defined = definitionsOf(entry.text);
  const likeness = ({ name, text }: { name: string; text: string }) =>
    definitionsOf(text).filter((each) => defined.includes(each)).length + Number(isAsked(name)) + Number(text === '');
  const alike = free.filter(({ name }) => isHeader(name) === isHeader(entry.name));
  const [best] = alike.filter((each) => likeness(each) > 0).sort((a, b) => likeness(b) - likeness(a));
  return best?.name ?? entry.name;
}

const PACKAGE = /^[ \t]*package\s+[\w.]+\s*;/m;

/** With its includes, or its class and package, as they must be under the new names. */
function renamed(entries: Entry[], names: string[], known: Entry[]): Entry[] {
  const moves = new Map(entries.map(({ path }, at) => [posix.basename(path), names[at] as string]));
  return entries.map((entry, at) => {
    const name = names[at] as string;
    if (!name.endsWith('.java')) {
      const moved = (path: string) =>
        baseOf(moves.get(path) ?? path) === baseOf(path) ? path : (moves.get(path) as string);
      return { ...entry, name, text: entry.text.replace(INCLUDE, moved) };
    }
    const text = entry.text.replace(/\w+/g, (word) => stemOf(moves.get(`${word}.java`) ?? word));
    const home = PACKAGE.exec(namesake(name, known)?.text ?? text)?.[0] ?? '';
    return { ...entry, name, text: text.replace(PACKAGE, (own) => (own.trim() === home.trim() ? own : home)) };
  });
}

/** The first of each name: the starter's, or else the one nearest the top. */
function distinct(entries: Entry[]): Entry[] {
  const rank = ({ version, path }: Entry) => (version ? 0 : path.split('/').length);
  const sorted = entries.toSorted((a, b) => rank(a) - rank(b));
  return entries.filter((entry) => sorted.find(({ name }) => name === entry.name) === entry);
}

export function versionsOf(material: Material): Versions {
  const { language, tests, submitted, reference } = material;
  const needs = tests.map((test) => needsOf(test, language));
  const isAsked = (name: string) => submitted.includes(posix.basename(name)) || needs.some(({ names }) => names(name));
  const marked = material.programs.map((entry) => withOwnMark(entry, material, isAsked));
  const expected = [...new Set([...submitted, ...expectedNames(material).filter(isAsked)])];

  function place(entries: Entry[], known: Entry[]): Entry[] {
    const places = [...known, ...expected.filter((name) => !namesake(name, known)).map((name) => ({ name, text: '' }))];
    const free = places.filter(({ name }) => !namesake(name, entries));
    const isUsed = (entry: Entry) =>
      entries.some((other) => other !== entry && needsOf(other, language).names(entry.name));
    const names = entries.map((entry) => {
      const own = namesake(entry.name, places)?.name;
      if (isAsked(entry.name) && !(own && isAsked(own))) return entry.name;
      const isLoose = entries.length === 1 || (markOf(entry.name) && (isHeader(entry.name) || !isUsed(entry)));
      return own ?? (isLoose ? placeFor(entry, free, isAsked) : entry.name);
    });
    return distinct(renamed(entries, names, known));
  }

  const plain = distinct(marked.filter(({ version }) => !version));
  const starter = place(
    marked.filter(({ version }) => version === 'starter'),
    plain,
  );
  const handed = distinct([...starter, ...plain]);
  const brought = reference?.map((entry) => withOwnMark(entry, material, isAsked));
  const kept = marked.filter(({ version }) => version === 'solution');
  // Where the starter is kept apart, the instructor's own files may be the solution.
  const unmarked = plain.filter(({ name, text }) => namesake(name, starter) && !UNWRITTEN.test(text));
  const differs = unmarked.some(({ name, text }) => namesake(name, starter)?.text !== text);
  const solution = place(brought ?? (kept.length === 0 && differs ? unmarked : kept), handed);
  return { handed, solution, missing: expected.filter((name) => !namesake(name, [...handed, ...solution])) };
}
