/** Finds the assignments in a folder, and tells them from a class's submissions, which may hold tests too. */

import { posix } from 'node:path';
import { isHeader } from '../../../../sandboxes/files.js';
import type { Language } from '../../../../sandboxes/sandbox.js';
import { hasPairs } from '../test-folder.js';
import { languageOf, stemOf, subtrees, type Tree } from '../tree.js';
import { autograderIn } from './autograder.js';
import { classroomSettings } from './classroom.js';
import { functionsOf } from './models.js';
import { regrouped } from './regroup.js';
import { isPart, markOf, roleOf, type Version } from './roles.js';
import { type Entry, survey } from './survey.js';
import { peek, type TestFile, testFileAt } from './test-files.js';
import { definitionsOf, neededBy } from './uses.js';

export interface Found {
  tree: Tree;
  kind: 'classroom' | 'autograder' | 'project' | 'plain';
  /** By their paths in `tree`. */
  tests: TestFile[];
}

/** Names that the programs of different assignments share. */
const GENERIC = /^(main|app|program|solution|lab|task|exercise|homework|hw|assignment|utils?|__init__|conftest)$/i;
/** As Moodle, Canvas and Gradescope name what an instructor downloads. */
const DOWNLOADED = /_assignsubmission_|(^|\/)[^/_]+_(late_)?\d{3,}_\d{3,}_|(^|\/)submission_\d+\//i;

function kindOf(tree: Tree): Found['kind'] {
  if (autograderIn(tree)) return 'autograder';
  if (classroomSettings(tree)) return 'classroom';
  const isBuilt = tree.find('pom.xml', 'build.gradle', 'build.gradle.kts') && tree.enter('src');
  return isBuilt ? 'project' : 'plain';
}

function programsOf({ tree, tests }: Found): string[] {
  const isTests = (path: string) => tests.some(({ name, isProgram }) => name === path && !isProgram);
  return tree.files.filter((path) => {
    const { area } = roleOf(path);
    return (languageOf(path) || isHeader(path)) && area !== 'tests' && area !== 'vendored' && !isTests(path);
  });
}

function versionOf(path: string): Version | undefined {
  const mark = markOf(path);
  return roleOf(path).version ?? (mark?.isSure ? mark.version : undefined);
}

const has = (found: Found, version: Version): boolean => programsOf(found).some((path) => versionOf(path) === version);

/** With no solution, the tests must be for the programs beside them, and those must not be versions of one another. */
function isOneProgram(found: Found): boolean {
  const { tree, tests } = found;
  const language = tests[0]?.language as Language;
  const sources = programsOf(found).filter((path) => !isHeader(path) && !stemOf(path).startsWith('__'));
  const isDistinct = (values: string[]) => new Set(values).size === values.length;
  if (!isDistinct(sources.map((path) => posix.basename(path)))) return false;
  if (sources.some((path) => roleOf(path).area === 'aside')) return false;

  const own = tests.filter(({ isProgram }) => !isProgram);
  const roots = own.length > 0 ? own : tests.slice(0, 1);
  // By the names that they would have in the sandbox, which in Python may be those of a package.
  const named = survey(tree, language, [], (path) => peek(tree, path)).filter(({ path }) => sources.includes(path));
  const used = neededBy(
    roots.map((test) => ({ ...test, name: '' })),
    named,
    language,
  ).map(({ path }) => path);
  const signaturesOf = (paths: string[]) =>
    paths.map((path) => definitionsOf(peek(tree, path)).sort().join()).filter(Boolean);
  // Tests may compare two versions, and then they use both.
  const unused = signaturesOf(sources.filter((path) => !used.includes(path)));
  if (!isDistinct([...new Set(signaturesOf(used)), ...unused])) return false;
  return own.length > 0 ? sources.length === 0 || used.length > 0 : used.length + 1 >= sources.length;
}

/** Several programs that do the same work, none of which the tests or the marked files single out: a class's, then. */
function hasRivals(found: Found): boolean {
  const { tree, tests } = found;
  const language = tests[0]?.language as Language;
  const suite = tests.filter(({ isProgram }) => !isProgram);
  if (suite.length > 0 && has(found, 'starter') && has(found, 'solution')) return false;
  const programs = new Set(programsOf(found));
  const all = survey(tree, language, [], (path) => peek(tree, path)).filter(({ path }) => programs.has(path));
  const marked = all.filter(({ path }) => versionOf(path));
  const plain = all.filter(({ path, area }) => !versionOf(path) && !area && !isHeader(path));
  const baseOf = ({ path }: { path: string }) => posix.basename(markOf(path)?.name ?? path);
  const isAlone = (entry: Entry) =>
    plain.filter(({ path }) => posix.basename(path) === posix.basename(entry.path)).length === 1;
  const used = neededBy([...suite, ...marked], plain, language);
  const isPlaced = (entry: Entry) => used.includes(entry) || marked.some((other) => baseOf(other) === baseOf(entry));
  const strays = plain.filter((entry) => !isPlaced(entry) || !isAlone(entry));
  // The assignment's own program is there, and the others are spare versions of it.
  if (suite.length > 0 && strays.length < plain.length) return false;
  const functions = strays.flatMap(({ text }) => functionsOf(text));
  return (
    new Set(functions).size < functions.length ||
    (strays.length > 2 && strays.length === plain.length && suite.length === 0)
  );
}

/** A folder of inputs and outputs may have doctests in its programs, or a script that runs them all. */
function isOfPairs(found: Found): boolean {
  if (!hasPairs(found.tree)) return false;
  const stems = programsOf(found).map(stemOf);
  if (stems.every((stem) => /^(solution|reference|prelude)$/i.test(stem))) return true;
  const isSolved = stems.some((stem) => /^(solution|reference|ref|sol|model|answer)$/i.test(stem));
  return found.tests.every(({ isProgram }) => isProgram) && (isSolved || !has(found, 'starter'));
}

function isAssignment(found: Found): boolean {
  const { kind, tests } = found;
  if (kind === 'autograder' || kind === 'classroom') return true;
  if (tests.length === 0) return false;
  if (kind === 'project') return true;
  if (isOfPairs(found) || hasRivals(found)) return false;
  if (has(found, 'starter')) return true;
  const hasSuite = tests.some(({ isProgram }) => !isProgram);
  return (has(found, 'solution') && (hasSuite || programsOf(found).length <= 2)) || isOneProgram(found);
}

/** `known` holds the test files by their labels, which stay the same wherever a folder is looked at from. */
function search(given: Tree, known: ReadonlyMap<string, TestFile>): Found[] {
  const kind = given.find('run_autograder') || classroomSettings(given) ? kindOf(given) : undefined;
  const tree = kind ? given : regrouped(given);
  const tests = tree.files.flatMap((name) => {
    const test = known.get(tree.label(name));
    return test ? { ...test, name } : [];
  });
  const found = { tree, kind: kind ?? kindOf(tree), tests };
  const parts = subtrees(tree).flatMap((folder) => (isPart(folder) ? folder.name : []));
  const isOwn = ({ name }: TestFile) => !name.includes('/') || parts.includes(name.split('/')[0] ?? '');
  if (found.kind === 'plain' && !tests.some(isOwn)) return subtrees(tree).flatMap((folder) => search(folder, known));
  return isAssignment(found) ? [found] : [];
}

/** Whether most of these have the same tests, files or functions as another, as students' copies do. */
function areCopies(all: Found[]): boolean {
  const keys = all.map((found) => {
    if (has(found, 'solution') && (has(found, 'starter') || programsOf(found).some((path) => !versionOf(path))))
      return [];
    const names = programsOf(found)
      .map(stemOf)
      .filter((name) => !GENERIC.test(name));
    const settings = classroomSettings(found.tree);
    const tests = found.tests.map(({ text }) => text).join('') || (settings ? peek(found.tree, settings) : '');
    const defined = programsOf(found).flatMap((path) => definitionsOf(peek(found.tree, path)));
    return [
      names.sort().join(),
      defined
        .map((name) => `${name}()`)
        .sort()
        .join(),
      tests,
    ].filter(Boolean);
  });
  const counts = new Map<string, number>();
  for (const key of keys.flat()) counts.set(key, (counts.get(key) ?? 0) + 1);
  return keys.filter((own) => own.some((key) => (counts.get(key) ?? 0) > 1)).length > all.length / 2;
}

/** The outermost folders that hold no part of these assignments. */
export function foldersLeftOut(tree: Tree, all: Found[]): Tree[] {
  const inside = new Set(all.flatMap((found) => found.tree.files.map((file) => found.tree.label(file))));
  const outside = (folder: Tree): Tree[] =>
    folder.files.some((file) => inside.has(folder.label(file))) ? subtrees(folder).flatMap(outside) : [folder];
  return outside(tree);
}

/** `isTold` if the instructor has said that they are assignments. */
export function assignmentsIn(tree: Tree, isTold: boolean): Found[] {
  const isSought = (path: string) => !['vendored', 'aside'].includes(roleOf(path).area ?? '');
  const tests = tree.files.filter(isSought).flatMap((path) => testFileAt(tree, path) ?? []);
  const all = search(tree, new Map(tests.map((test) => [tree.label(test.name), test])));
  if (isTold) return all.length > 0 || tests.length === 0 ? all : [{ tree, kind: kindOf(tree), tests }];
  if (tree.files.some((path) => DOWNLOADED.test(path)) || areCopies(all)) return [];
  // Among problems of inputs and outputs, one that has unit tests as well is read like the others.
  const isPaired = (found: Found) => found.kind === 'plain' && hasPairs(found.tree);
  if (all.length > 0 && all.every(isPaired) && foldersLeftOut(tree, all).some(hasPairs)) return [];
  // A few of a class's students hand in tests of their own.
  const countPrograms = ({ files }: Tree) => files.filter((path) => languageOf(path)).length;
  const inside = all.reduce((sum, found) => sum + countPrograms(found.tree), 0);
  const isSure = (found: Found) => found.kind === 'autograder' || (has(found, 'solution') && has(found, 'starter'));
  return all.some(isSure) || 2 * inside >= countPrograms(tree) ? all : [];
}
