import { toolchainOf } from '../../sandboxes/index.js';
import { libraryFault } from '../../sandboxes/libraries.js';
import type { Settings, SourceFile } from '../../sandboxes/sandbox.js';
import { InputError } from '../common/index.js';
import type { Comparison, Problem } from '../problem/index.js';
import { noting } from './faults.js';
import type { Folder } from './folder.js';
import { type Manifest, type Notes, parseManifest } from './manifest.js';
import { readFiles, readSuite } from './read-files.js';
import { readStdinTests, readTests } from './read-tests.js';
import type { SuiteSource } from './suites/prepare.js';

/** A problem as its files give it, before anything has been run. A call's `expected` is still an expression. */
export interface ProblemSource extends Omit<Problem, 'settings' | 'suites' | 'imported'> {
  /** The settings that most problems do without. */
  setting?: Pick<Settings, 'name' | 'files' | 'libraries' | 'quietPrompts' | 'leaks'>;
  /** With this, `tests` is empty until the reference has been run. */
  suite?: SuiteSource;
  flags: readonly string[];
  prelude: string;
  /** Null unless the course sets it. */
  cpuMs: number | null;
  /** Further solutions, each of which becomes the reference if those before it fail. */
  spares?: string[];
  /** The starter's files that come from a grader's own folder. They may be run, and are never handed out. */
  unseen?: string[];
  /** Nothing marks the starter as one, so it may be a second solution. */
  mayBeSolved?: true;
  /** Where it was read, for messages, if not in problems/. */
  place?: string;
  /** If its reference fails here, the import goes on without it. */
  optional?: true;
}

function comparisonOf({ compare, tolerance }: Manifest, file: string, faults: string[]): Comparison {
  if (tolerance === undefined) return compare ?? 'lines';
  if (compare && compare !== 'tokens') faults.push(`${file}: tolerance: this compares tokens. Remove "compare".`);
  return { caseSensitive: true, spaceSensitive: false, absolute: tolerance, relative: tolerance };
}

function readManifest(folder: Folder, notes: Notes): Manifest | undefined {
  const file = folder.find('problem.yaml', 'problem.yml');
  if (file) return parseManifest(folder.read(file), folder.label(file), notes);
  throw new InputError(`${folder.label('problem.yaml')}: missing. Add it, or move this folder out of problems/.`);
}

function settingOf({ libraries, prompts, leaks }: Manifest, name: string | undefined, [first, ...rest]: SourceFile[]) {
  const setting: ProblemSource['setting'] = {
    ...(name && { name }),
    ...(first && { files: [first, ...rest] }),
    ...(libraries.length > 0 && { libraries }),
    ...(prompts === 'ignore' && { quietPrompts: true }),
    ...(leaks === 'fail' && { leaks: true }),
  };
  return Object.keys(setting).length > 0 ? { setting } : {};
}

/** What the manifest asks for that this language, or this kind of test, does not have. */
function misfits(manifest: Manifest, hasSuite: boolean): string[] {
  const { language, leaks, libraries, calls, runs, seed, prompts } = manifest;
  const isNative = language === 'c' || language === 'cpp';
  const ownTests =
    calls.length + runs.length + manifest.public.length > 0 || seed !== undefined || prompts === 'ignore';
  return [
    leaks === 'fail' && !isNative && 'leaks: this is for C and C++. Remove it.',
    libraries.length > 0 &&
      isNative &&
      `libraries: install a C or C++ library with the system's package manager, and link it in "flags".`,
    ...libraries
      .map((library) => !isNative && libraryFault(language, library))
      .map((fault) => fault && `libraries: ${fault}`),
    hasSuite &&
      ownTests &&
      'tests/ holds unit tests, so remove "calls", "runs", "public", "seed" and "prompts". They are public unless listed in "hidden_tests".',
  ].filter((fault) => typeof fault === 'string');
}

/** Notes every fault that it can find. The result is sound only if there were none. */
export function readProblem(id: string, folder: Folder, notes: Notes): ProblemSource | undefined {
  const { faults, warnings } = notes;
  const read = (name: string, whenMissing?: () => void) =>
    noting(faults, () => {
      const file = folder.find(name);
      if (!file) whenMissing?.();
      return file && folder.read(file);
    }) ?? '';

  const manifest = noting(faults, () => readManifest(folder, notes));
  const testFolder = noting(faults, () => folder.enter('tests'));
  const suite = manifest && testFolder && noting(faults, () => readSuite(folder, manifest));
  const stdin = testFolder && !suite ? readStdinTests(testFolder, notes) : [];
  if (!manifest) return undefined;

  const { title, aliases, language, forbid, flags } = manifest;
  const { name, support, ...files } = noting(faults, () => readFiles(folder, manifest)) ?? {
    reference: '',
    support: [],
  };
  faults.push(...misfits(manifest, Boolean(suite)).map((fault) => `${folder.label('problem.yaml')}: ${fault}`));
  if (suite && !name && language !== 'java') {
    faults.push(
      `${folder.label('problem.yaml')}: student_file: missing. Give the name by which the tests know the student's file.`,
    );
  }
  return {
    id,
    title,
    aliases,
    language,
    statement: read('statement.md', () =>
      warnings.push(`${folder.label('statement.md')}: missing, so students will see only the title.`),
    ),
    ...files,
    ...settingOf(manifest, name, support),
    ...(suite && { suite }),
    compare: comparisonOf(manifest, folder.label('problem.yaml'), faults),
    ...(manifest.strict_types && { strictTypes: true }),
    forbid,
    tests: suite ? [] : readTests(folder, stdin, manifest, faults),
    flags,
    prelude: read(`prelude.${toolchainOf(language).extension}`),
    cpuMs: manifest.time_limit_ms ?? null,
  };
}
