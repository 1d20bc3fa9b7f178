/** An assignment whose files have been sorted by what they are for, and the problem that it makes. */

import { posix } from 'node:path';
import type { Language, SourceFile } from '../../../../sandboxes/sandbox.js';
import type { Framework } from '../../../../sandboxes/suite.js';
import { InputError } from '../../../common/index.js';
import type { ProblemSource } from '../../read-problem.js';
import type { SuiteSource } from '../../suites/prepare.js';
import { SUITE_READERS } from '../../suites/readers.js';
import { type Context, type Offer, PROBLEM_DEFAULTS, Unsupported } from '../format.js';
import { isWrittenIn, type Tree } from '../tree.js';
import { flagsOf } from './flags.js';
import { librariesOf } from './libraries.js';
import type { Part } from './parts.js';

export interface Assignment {
  tree: Tree;
  language: Language;
  title: string;
  statement: Part[];
  /** What students write, as they get it. The main file is the first that the solution has too. */
  starter: Part[];
  /** Under the names by which the tests know them. */
  solution: Part[];
  /** What every program may use. */
  given: Part[];
  /** Test files, and what only they need. */
  testing: Part[];
}

/** The first runs the tests of the second as well. */
const RUNS_TOO: Partial<Record<Framework, Framework>> = { pytest: 'unittest', junit5: 'junit4' };
const HIDDEN = /(?<![a-z])(hidden|private|secret)(?![a-z])|(Hidden|Private|Secret)(?![a-z])/;

const bare = ({ name, text }: SourceFile): SourceFile => ({ name, text });

export function frameworkOf(part: SourceFile, language: Language): Framework | null {
  const mayHoldTests = isWrittenIn(part.name, language) || (language === 'python' && /\.(txt|rst)$/i.test(part.name));
  return mayHoldTests ? SUITE_READERS[language].frameworkOf(bare(part)) : null;
}

function suiteOf({ tree, testing, language }: Assignment, context: Context): SuiteSource {
  const frameworks = new Map(testing.map((part) => [part, frameworkOf(part, language)]));
  const found = [...frameworks.values()].filter((each) => each !== null);
  const framework = found.find((each) => RUNS_TOO[each]) ?? found.find((each) => each !== 'doctest') ?? found[0];
  if (!framework) throw new Unsupported(placeOf(tree), 'it has no tests in a framework that Rung runs');

  const tests = testing.filter((part) => [framework, RUNS_TOO[framework] ?? ''].includes(frameworks.get(part) ?? '-'));
  const support = testing.filter((part) => !tests.includes(part));
  const hidden = tests.filter(({ path }) => HIDDEN.test(path));
  for (const part of tests)
    context.read(part.label, `${hidden.includes(part) ? 'hidden ' : ''}tests, for ${framework}`);
  for (const { label } of support) context.read(label, 'needed by the tests');
  return { framework, tests: tests.map(bare), support: support.map(bare), hidden: hidden.map(({ name }) => name) };
}

export const placeOf = (tree: Tree): string => (tree.label() === '.' ? tree.name : tree.label());

function noteParts({ statement, starter, solution, given }: Assignment, context: Context): void {
  for (const { label } of statement) context.read(label, 'the statement');
  for (const { label } of starter) context.read(label, 'starter code, which students complete');
  for (const { label, name } of solution)
    context.read(label, `the reference solution${posix.basename(label) === name ? '' : `, as ${name}`}`);
  for (const { label } of given) context.read(label, 'given to every program');
}

export function problemOf(id: string, assignment: Assignment, context: Context): ProblemSource {
  const { tree, language, title, statement, starter, solution, given } = assignment;
  noteParts(assignment, context);
  const solved = (name: string) => solution.find((part) => part.name === name);
  const main = starter.find(({ name }) => solved(name)) ?? solution[0] ?? starter[0];
  if (!main) throw new Unsupported(placeOf(tree), 'it has no file for students to write');
  const others = solution.filter(({ name }) => name !== main.name);
  const [file, ...files] = given.map(bare);
  const suite = suiteOf(assignment, context);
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
    setting: { name: main.name, ...(file && { files: [file, ...files] }), ...(libraries.length > 0 && { libraries }) },
    flags: flagsOf(tree, language, context),
    tests: [],
    suite,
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
