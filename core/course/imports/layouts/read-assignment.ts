/** Reads one assignment's folder. */

import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { toolchainOf } from '../../../../sandboxes/index.js';
import type { Language } from '../../../../sandboxes/sandbox.js';
import { InputError } from '../../../common/index.js';
import { type Context, Unsupported } from '../format.js';
import { isWrittenIn, languageOf, openTree, singleFile, stemOf, type Tree } from '../tree.js';
import { type Assignment, placeOf } from './assignment.js';
import { autograderIn } from './autograder.js';
import { compilations } from './commands.js';
import { dataOf, statementOf } from './data.js';
import type { Found } from './find.js';
import type { Grader, ProgramTest } from './grader.js';
import { UNWRITTEN } from './models.js';
import { firstOfEach, type Part } from './parts.js';
import { isHiddenFile, markOf, subjectOf } from './roles.js';
import { type Sorted, sortSources } from './sort.js';
import { type Entry, survey } from './survey.js';
import { isTestCode, peek, type TestFile } from './test-files.js';
import { neededBy } from './uses.js';

/** Gradescope's mark on a single test. */
const HIDING = /\bvisibility\s*[(=]\s*[\w."']*(hidden|after_)/i;

/** The solution that `--reference` names: a file, or a folder of them. */
export function readReference(language: Language, { options: { reference: path } }: Context): Entry[] | undefined {
  if (path === undefined) return undefined;
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new InputError(`${path} is not a folder or a file. Check --reference.`);
  const tree = found.isDirectory() ? openTree(path) : singleFile(path);
  const entries = survey(tree, language, [], tree.read).filter(
    (entry) => entry.version !== 'starter' && entry.area !== 'tests' && !isTestCode(tree, entry.path),
  );
  if (entries.length === 0)
    throw new InputError(`${path} holds no ${toolchainOf(language).name} program. Check --reference.`);
  return entries.map((entry) => ({
    ...entry,
    version: 'solution',
    label: found.isDirectory() ? posix.join(path, entry.path) : path,
  }));
}

/** The source file of what a command starts. */
function sourceOf(program: string, tree: Tree, { script, submitted }: Grader): string {
  if (languageOf(program)) return program;
  const built = compilations(script).filter((command) => command.includes(program) || !/\s-o/.test(command));
  const named = built.flatMap((command) =>
    command.split(/\s+/).filter((word) => /^[\w./-]+$/.test(word) && languageOf(word)),
  );
  const mains = tree.files.filter((file) => /\.(c|cc|cpp)$/i.test(file) && /\bmain\s*\(/.test(peek(tree, file)));
  const present = mains.map((file) => posix.basename(markOf(file)?.name ?? file));
  const wanted = [...named.map((file) => posix.basename(file)), ...submitted];
  const all = [...wanted.filter((file) => present.includes(file)), ...wanted, ...present];
  const source = all.find((file) => stemOf(file) === stemOf(program)) ?? all[0];
  if (source) return source;
  throw new Unsupported(placeOf(tree), `no source file was found for ${program}, which its tests start`);
}

/** Of the test files, those to run. A program's own tests count only where there are no others. */
function chosenTests({ tests }: Found, { options }: Context): TestFile[] {
  const fitting = tests.filter(({ language }) => language === (options.language ?? language));
  const apart = fitting.filter(({ isProgram }) => !isProgram);
  const all = apart.length > 0 ? apart : fitting;
  const count = ({ language }: TestFile) => all.filter((each) => each.language === language).length;
  const [commonest] = all.toSorted((a, b) => count(b) - count(a));
  return all.filter(({ language }) => language === commonest?.language);
}

/** Of two copies of a test file, the students' has no test that is kept from them. A grader's says which those are. */
function oneOfEach(tests: Entry[], isPrivate: boolean, context: Context): Entry[] {
  const order = isPrivate ? [undefined, 'starter', 'solution'] : ['starter', undefined, 'solution'];
  const sorted = tests.toSorted((a, b) => order.indexOf(a.version) - order.indexOf(b.version));
  return tests.filter((test) => {
    const taken = sorted.find(({ name }) => name === test.name) as Entry;
    if (taken.text !== test.text)
      context.skip(test.label, `${taken.label} has its name. If it is hidden, put "hidden" in the name`);
    return taken === test;
  });
}

function requireLanguage(tree: Tree, language: Language, { submitted }: Grader): void {
  const other = submitted.map(languageOf).find(Boolean);
  if (!other || submitted.some((file) => isWrittenIn(file, language))) return;
  const [tests, program] = [language, other].map((each) => toolchainOf(each).name);
  throw new Unsupported(
    placeOf(tree),
    `its tests are in ${tests} and its program in ${program}. Write them as input and output in a course folder`,
  );
}

/** Those that hold no hidden test. Any of the programs may turn out to be the main one. */
function shownAmong(tests: Part[], programs: Part[]): Part[] {
  const isOpen = (path: string) =>
    !isHiddenFile(path, '') ||
    programs.some(({ name }) => subjectOf(path) === stemOf(name) && !isHiddenFile(path, name));
  return tests.filter(({ path, text }) => isOpen(path) && !HIDING.test(text));
}

/** What is known against handing the starter out. */
function doubtsOf({ tree }: Found, { starter, solution }: Sorted): Pick<Assignment, 'unseen' | 'mayBeSolved'> {
  const grader = autograderIn(tree);
  const unmarked = starter.filter(({ text, version }) => text && version !== 'starter');
  const isGraders = ({ label }: Part) => grader?.files.some((file) => grader.label(file) === label);
  // A solution often keeps the starter's TODO comments, so they prove little of a grader's only program.
  const isStub = (part: Part) => UNWRITTEN.test(part.text) && (solution.length > 0 || !isGraders(part));
  const unseen = unmarked.filter((part) => grader && !isStub(part)).map(({ name }) => name);
  return { ...(unseen.length > 0 && { unseen }), ...(unmarked.length > unseen.length && { mayBeSolved: true }) };
}

/** `files` are the tests to run, and `started` is the program that a grader's commands start. */
function readCode(
  found: Found,
  language: Language,
  files: TestFile[],
  grader: Pick<Grader, 'submitted'> & { started: string[] },
  context: Context,
) {
  const paths = files.map(({ name }) => name);
  const all = survey(found.tree, language, paths, found.tree.read);
  const isPrivate = found.kind === 'autograder';
  const isTests = ({ path }: Entry) => found.tests.some(({ name, isProgram }) => name === path && !isProgram);
  const isAid = ({ area, name }: Entry) => area === 'tests' || area === 'vendored' || name === 'conftest.py';
  const chosen = all.filter(({ path }) => paths.includes(path));
  const others = all.filter((entry) => !isTests(entry));
  const tests = oneOfEach(chosen.filter(isTests), isPrivate, context);
  const selfTested = chosen.filter((entry) => !isTests(entry));
  const sorted = sortSources({
    language,
    tests,
    programs: others.filter((entry) => !isAid(entry)),
    reference: readReference(language, context),
    aids: others.filter(isAid),
    submitted: grader.submitted,
    entries: [...grader.started, ...selfTested.map(({ name }) => markOf(name)?.name ?? name)],
    isPrivate,
    shown: shownAmong(tests, others),
  });
  // A module's doctests are the instructor's, whatever a student does to the copy in their own file.
  const own = [...sorted.starter, ...sorted.solution].filter(({ path }) =>
    selfTested.some((each) => each.path === path),
  );
  return { ...sorted, tests: [...tests, ...firstOfEach(own)] };
}

/** With `runs`, those are its tests, and any unit tests are left out. */
export function readAssignment(found: Found, grader: Grader, runs: ProgramTest[], context: Context): Assignment {
  const { tree, kind } = found;
  const started = runs.slice(0, 1).map(({ program }) => sourceOf(program, tree, grader));
  const files = started[0] ? [] : chosenTests(found, context);
  const language = started[0] ? languageOf(started[0]) : files[0]?.language;
  if (!language) throw new Unsupported(placeOf(tree), 'it has no tests in a framework that Rung runs');
  requireLanguage(tree, language, grader);

  const code = readCode(found, language, files, { ...grader, started }, context);
  const { starter, solution, given, tests, aids } = code;
  const statement = statementOf(tree);
  const args = runs.flatMap(({ test }) => test.input.args ?? []).map((arg) => `"${arg}"`);
  const shown = grader.hidesAll ? [] : shownAmong(tests, starter);
  const readers = {
    programs: [...[...starter, ...solution, ...given].map(({ text }) => text), ...args],
    tests: [...tests, ...aids].map(({ text }) => text),
    shown: [...shown, ...neededBy(shown, aids, language)].map(({ text }) => text),
    isPrivate: kind === 'autograder',
  };
  const data = dataOf(tree, [...statement, ...tests], readers, context);
  return {
    tree,
    language,
    title: /^# +(.+)/.exec(statement[0]?.text.trimStart() ?? '')?.[1]?.trim(),
    statement,
    starter,
    ...doubtsOf(found, code),
    solution,
    given: [...given, ...data.given],
    tests,
    aids: [...aids, ...data.aids],
    runs: runs.map(({ test }) => (grader.hidesAll ? { ...test, public: false } : test)),
    hidesAll: grader.hidesAll,
    script: grader.script,
  };
}
