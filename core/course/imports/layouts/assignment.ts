/** An assignment whose files have been sorted by what they are for, and the problem that it makes. */

import { posix } from 'node:path';
import { isPlainPath } from '../../../../sandboxes/files.js';
import type { Language, SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Framework } from '../../../../sandboxes/suite.js';
import { InputError } from '../../../common/index.js';
import type { Test } from '../../../problem/index.js';
import type { ProblemSource } from '../../read-problem.js';
import type { SuiteSource } from '../../suites/prepare.js';
import { type Context, type Offer, PROBLEM_DEFAULTS, Unsupported } from '../format.js';
import { pairsIn } from '../test-folder.js';
import type { Tree } from '../tree.js';
import { flagsOf } from './flags.js';
import { librariesOf } from './libraries.js';
import { isCode, type Part } from './parts.js';
import { isHiddenFile } from './roles.js';
import { frameworkOf } from './test-files.js';

export interface Assignment extends Pick<ProblemSource, 'unseen' | 'mayBeSolved'> {
  tree: Tree;
  language: Language;
  title: string | undefined;
  statement: Part[];
  /** What students write, as they get it. The main file is the first that the solution has too. */
  starter: Part[];
  /** Under the names by which the tests know them. */
  solution: Part[];
  /** What every program may use. */
  given: Part[];
  tests: Part[];
  /** What only the tests need. */
  aids: Part[];
  /** Tests of input and output, in place of unit tests. */
  runs: Test[];
  hidesAll: boolean;
  /** A grader's commands, for the flags and libraries that they name. */
  script: string;
}

/** The first runs the tests of the second as well. */
const RUNS_TOO: Partial<Record<Framework, Framework>> = { pytest: 'unittest', junit5: 'junit4' };

const bare = ({ name, text }: SourceFile): SourceFile => ({ name, text });

export const placeOf = (tree: Tree): string => (tree.label() === '.' ? tree.name : tree.label());

function suiteOf(assignment: Assignment, mainName: string, context: Context): SuiteSource {
  const { tree, language, aids, hidesAll } = assignment;
  const frameworks = new Map(assignment.tests.map((part) => [part, frameworkOf(part, language)]));
  const found = [...frameworks.values()].filter((each) => each !== null);
  const framework = found.find((each) => RUNS_TOO[each]) ?? found.find((each) => each !== 'doctest') ?? found[0];
  if (!framework) throw new Unsupported(placeOf(tree), 'it has no tests in a framework that Rung runs');

  const isRun = (part: Part) => [framework, RUNS_TOO[framework] ?? ''].includes(frameworks.get(part) ?? '-');
  const tests = assignment.tests.filter(isRun);
  const support = [...assignment.tests.filter((part) => !frameworks.get(part)), ...aids];
  const hidden = tests.filter((part) => hidesAll || isHiddenFile(part.path, mainName));
  for (const part of assignment.tests.filter((each) => frameworks.get(each))) {
    if (isRun(part)) context.read(part.label, `${hidden.includes(part) ? 'hidden ' : ''}tests, for ${framework}`);
    else context.skip(part.label, `a problem has one framework, and its other tests are for ${framework}`);
  }
  for (const { label } of support) context.read(label, 'needed by the tests');
  return { framework, tests: tests.map(bare), support: support.map(bare), hidden: hidden.map(({ name }) => name) };
}

function noteParts(assignment: Assignment, context: Context): void {
  const { tree, statement, starter, solution, given, tests, aids, unseen = [] } = assignment;
  const note = (parts: Part[], as: string) => {
    for (const { label, name } of parts)
      context.read(label, posix.basename(label) === posix.basename(name) ? as : `${as}, as ${name}`);
  };
  note(statement, 'the statement');
  note(
    starter.filter(({ name }) => unseen.includes(name)),
    solution.length > 0 ? 'kept from students' : 'kept from students, and the solution if it passes every test',
  );
  note(
    starter.filter(({ path, name }) => tree.find(path) && !unseen.includes(name)),
    solution.length > 0 ? 'starter code' : 'starter code, or the solution if it passes every test',
  );
  note(
    starter.filter(({ path }) => !tree.find(path)),
    'for students to create',
  );
  note(solution, 'the reference solution');
  note(given, 'given to every program');
  const used = new Set([...starter, ...solution, ...given, ...tests, ...aids].map(({ label }) => label));
  for (const file of tree.files.filter((each) => isCode(each) && !used.has(tree.label(each))))
    context.read(tree.label(file), 'not used');
  for (const { input } of assignment.runs.length > 0 ? [] : pairsIn(tree))
    if (!used.has(tree.label(input)))
      context.skip(tree.label(input), 'a problem with unit tests has no tests of input and output');
}

function requirePlainNames({ starter, solution, given, tests, aids }: Assignment): void {
  const odd = [...starter, ...solution, ...given, ...tests, ...aids].find(({ name }) => !isPlainPath(name));
  if (odd)
    throw new InputError(
      `${odd.label}: a sandbox cannot hold a file called ${odd.name}. Rename it, with letters, digits, _ and -.`,
    );
}

export function problemOf(id: string, assignment: Assignment, context: Context): ProblemSource {
  const { tree, language, title = id, statement, starter, solution, given, runs, unseen, mayBeSolved } = assignment;
  const solved = (name: string) => solution.find((part) => part.name === name);
  const main = starter.find(({ name }) => solved(name)) ?? solution[0] ?? starter[0];
  if (!main)
    throw new Unsupported(
      placeOf(tree),
      'the program that its tests are for was not found. Name a solution with --reference',
    );
  requirePlainNames(assignment);
  const suite = runs.length > 0 ? undefined : suiteOf(assignment, main.name, context);
  noteParts(assignment, context);
  const others = solution.filter(({ name }) => name !== main.name);
  const [file, ...files] = given.map(bare);
  const libraries = librariesOf(assignment, context);
  return {
    ...PROBLEM_DEFAULTS,
    id,
    place: placeOf(tree),
    title,
    language,
    statement: statement.map(({ text }) => text).join('\n'),
    reference: solved(main.name)?.text ?? '',
    ...(others.length > 0 && { referenceFiles: others.map(bare) }),
    ...(starter.length > 0 && { starter: starter.map(bare) }),
    ...(unseen && { unseen }),
    ...(mayBeSolved && { mayBeSolved }),
    setting: { name: main.name, ...(file && { files: [file, ...files] }), ...(libraries.length > 0 && { libraries }) },
    flags: flagsOf(assignment, context),
    tests: runs,
    ...(suite && { suite }),
  };
}

/** Among several assignments, one that cannot be read, or whose reference fails, is skipped. */
export function offerOf(id: string, tree: Tree, isAlone: boolean, read: () => ProblemSource): Offer {
  function readOrSkip(): ProblemSource {
    try {
      return { ...read(), optional: true };
    } catch (error) {
      throw error instanceof InputError ? new Unsupported(placeOf(tree), error.message.replace(/\.$/, '')) : error;
    }
  }
  return { id, aliases: [], read: () => ({ problem: isAlone ? read() : readOrSkip(), programs: [] }) };
}
