/** The files of a problem in a course folder: its solution, starter, support files and unit tests. */

import { posix } from 'node:path';
import { unusableName } from '../../sandboxes/files.js';
import { toolchainOf } from '../../sandboxes/index.js';
import type { Language, SourceFile } from '../../sandboxes/sandbox.js';
import { InputError } from '../common/index.js';
import type { Folder } from './folder.js';
import type { Manifest } from './manifest.js';
import type { ProblemSource } from './read-problem.js';
import type { SuiteSource } from './suites/prepare.js';
import { SUITE_READERS } from './suites/readers.js';

/** Deeper than any package. This also ends a loop of links. */
const MAX_DEPTH = 16;
/** Of one folder. Its files are stored with the problem, and go into the sandbox for every request. */
const MAX_CHARS = 4 * 2 ** 20;

function filesBelow(folder: Folder, path = ''): SourceFile[] {
  if (path.split('/').length > MAX_DEPTH) {
    throw new InputError(`${folder.label()}: folders nest over ${MAX_DEPTH} deep. Look for a link that loops.`);
  }
  return [
    ...folder.files.map((name) => ({ name: posix.join(path, name), text: folder.read(name) })),
    ...folder.folders.flatMap((name) => filesBelow(folder.enter(name) as Folder, posix.join(path, name))),
  ];
}

/** A Java source goes by its own name, since its text says which package it is in. */
function readFolder(problem: Folder, name: string): SourceFile[] {
  const folder = problem.enter(name);
  const files = folder ? filesBelow(folder) : [];
  if (files.reduce((sum, { text }) => sum + text.length, 0) > MAX_CHARS) {
    throw new InputError(`${folder?.label()}: over ${MAX_CHARS / 2 ** 20} MiB. Use smaller data files.`);
  }
  return files.map((file) => (file.name.endsWith('.java') ? { ...file, name: posix.basename(file.name) } : file));
}

/** Null if tests/ holds no unit tests. */
export function readSuite(problem: Folder, { language, hidden_tests: hidden }: Manifest): SuiteSource | null {
  const folder = problem.enter('tests');
  if (!folder || folder.files.some((name) => /\.in$/i.test(name))) return null;
  const files = readFolder(problem, 'tests');
  const { frameworkOf } = SUITE_READERS[language];
  const tests = files.filter((file) => frameworkOf(file));
  const frameworks = tests.flatMap((file) => frameworkOf(file) ?? []);
  // These two also run the tests of their language's other frameworks.
  const framework = frameworks.find((each) => each === 'pytest' || each === 'junit5') ?? frameworks[0];
  return framework ? { framework, tests, support: files.filter((file) => !tests.includes(file)), hidden } : null;
}

/** The one source among the files, or the one that has `main`. */
function mainOf(files: readonly SourceFile[], language: Language): string | undefined {
  const sources = files.filter(({ name }) => name.endsWith(`.${toolchainOf(language).extension}`));
  const starting = sources.filter(
    ({ name, text }) => /^main\./i.test(name) || /\b(int|void)\s+main\s*\(|__main__/.test(text),
  );
  const [only, other] = sources.length > 1 ? starting : sources;
  return (other ? undefined : only?.name) ?? (files.length === 1 ? files[0]?.name : undefined);
}

type Files = Pick<ProblemSource, 'reference' | 'referenceFiles' | 'starter'> & { name?: string; support: SourceFile[] };

function readSolution(problem: Folder, { language }: Manifest): SourceFile[] {
  const { extension, name } = toolchainOf(language);
  const single = problem.find(`solution.${extension}`);
  const files = readFolder(problem, 'solution');
  if (single && files.length > 0)
    throw new InputError(`${problem.label(single)}: there is a solution/ too. Remove one.`);
  if (single) return [{ name: '', text: problem.read(single) }];
  if (files.length > 0) return files;
  throw new InputError(
    `${problem.label(`solution.${extension}`)}: missing. Add a correct ${name} program, or correct "language".`,
  );
}

export function readFiles(problem: Folder, manifest: Manifest): Files {
  const solution = readSolution(problem, manifest);
  const [starter, support] = [readFolder(problem, 'starter'), readFolder(problem, 'support')];
  const named = solution.filter((file) => file.name);
  const candidates = named.length > 0 ? named : starter;
  const name = manifest.student_file ?? mainOf(candidates, manifest.language);
  const main = solution.find((file) => file.name === '' || file.name.toLowerCase() === name?.toLowerCase());
  if (!main || (name === undefined && candidates.length > 0)) {
    const names = candidates.map((file) => file.name).join(', ');
    throw new InputError(`${problem.label('problem.yaml')}: student_file: say which of ${names} is the main one.`);
  }
  const own = main.name || name;
  const others = solution.filter((file) => file !== main);
  const written = [...others, ...starter].filter((file) => file.name !== own);
  const [first, ...rest] = [...new Map(written.map((file) => [file.name, file])).values(), ...support];
  const bad = unusableName({ ...(own && { name: own }), ...(first && { files: [first, ...rest] }) });
  if (bad !== undefined) {
    throw new InputError(
      `${problem.label()}: a file cannot be called ${bad}. Each needs a name of its own, in letters, digits, dots, dashes and spaces.`,
    );
  }
  // A file that only the solution has is one that students must write from nothing.
  const unstarted = named.filter((file) => !starter.some((given) => given.name === file.name));
  const handedOut = [...starter, ...unstarted.map((file) => ({ name: file.name, text: '' }))];
  return {
    reference: main.text,
    support,
    ...(own && { name: own }),
    ...(others.length > 0 && { referenceFiles: others }),
    ...(handedOut.length > 0 && { starter: handedOut }),
  };
}
