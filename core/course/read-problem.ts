import { toolchainOf } from '../../sandboxes/index.js';
import type { Settings } from '../../sandboxes/sandbox.js';
import { InputError } from '../common/index.js';
import type { Comparison, Problem, Test } from '../problem/index.js';
import { noting } from './faults.js';
import type { Folder } from './folder.js';
import { type Manifest, type Notes, parseManifest } from './manifest.js';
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
  /** Where it was read, for messages, if not in problems/. */
  place?: string;
  /** If its reference fails here, the import goes on without it. */
  optional?: true;
}

function readStdinTests(folder: Folder, notes: Notes): Test[] {
  const testFile = /\.(in|out)$/i;
  for (const name of [...folder.folders, ...folder.files.filter((name) => !testFile.test(name))]) {
    notes.warnings.push(`${folder.label(name)}: ignored, since a test is a pair of files NAME.in and NAME.out.`);
  }
  const stems = folder.files.filter((name) => testFile.test(name)).map((name) => name.replace(testFile, ''));
  const names = [...new Map(stems.map((stem) => [stem.toLowerCase(), stem])).values()].sort();

  const read = (name: string) =>
    noting(notes.faults, () => {
      const file = folder.find(name);
      if (file) return folder.read(file);
      throw new InputError(`${folder.label(name)}: missing. A test needs both its .in and its .out, even if empty.`);
    }) ?? '';
  return names.map((name) => ({
    name,
    public: false,
    input: { kind: 'stdin', text: read(`${name}.in`) },
    expected: read(`${name}.out`),
  }));
}

function markPublic(tests: Test[], names: string[], file: string, faults: string[]): Test[] {
  const matches = (test: Test, name: string) => test.name.toLowerCase() === name.toLowerCase().replace(/\.in$/, '');
  const remedy =
    tests.length > 0
      ? `The tests are ${tests.map((test) => test.name).join(', ')}.`
      : 'Mark a function test with "public: true" beside its call.';
  for (const name of names.filter((name) => !tests.some((test) => matches(test, name)))) {
    faults.push(`${file}: public: there is no stdin test "${name}". ${remedy}`);
  }
  return tests.map((test) => ({ ...test, public: names.some((name) => matches(test, name)) }));
}

function readTests(folder: Folder, stdin: Test[], manifest: Manifest, faults: string[]): Test[] {
  const file = folder.label('problem.yaml');
  const calls = manifest.calls.map(
    ({ call, expect, public: shown }, index): Test => ({
      name: String(index + 1),
      public: shown,
      input: { kind: 'call', text: call },
      expected: expect,
    }),
  );
  if (stdin.length > 0 && calls.length > 0) {
    faults.push(`${file}: calls: this problem has files in tests/ too. Keep one kind of test.`);
  } else if (stdin.length + calls.length === 0) {
    faults.push(`${folder.label()}: has no tests. Add tests/NAME.in and tests/NAME.out, or "calls" in problem.yaml.`);
  }
  if (manifest.strict_types && stdin.length > 0) {
    faults.push(`${file}: strict_types: this is for "calls". For printed output, use "compare".`);
  }
  return [...markPublic(stdin, manifest.public, file, faults), ...calls];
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
  const stdin = testFolder ? readStdinTests(testFolder, notes) : [];
  if (!manifest) return undefined;

  const { title, aliases, language, forbid, flags } = manifest;
  const { extension, name } = toolchainOf(language);
  const solution = `solution.${extension}`;
  return {
    id,
    title,
    aliases,
    language,
    statement: read('statement.md', () =>
      warnings.push(`${folder.label('statement.md')}: missing, so students will see only the title.`),
    ),
    reference: read(solution, () =>
      faults.push(`${folder.label(solution)}: missing. Add a correct ${name} program, or correct "language".`),
    ),
    compare: comparisonOf(manifest, folder.label('problem.yaml'), faults),
    ...(manifest.strict_types && { strictTypes: true }),
    forbid,
    tests: readTests(folder, stdin, manifest, faults),
    flags,
    prelude: read(`prelude.${extension}`),
    cpuMs: manifest.time_limit_ms ?? null,
  };
}
