/** A problem's tests, from its tests/ folder and from the lists in problem.yaml. */

import { filePart, joinOutcome, statusPart } from '../../sandboxes/outcome.js';
import type { Call, Language, Surroundings } from '../../sandboxes/sandbox.js';
import { InputError } from '../common/index.js';
import type { Match, Test } from '../problem/index.js';
import { noting } from './faults.js';
import type { Folder } from './folder.js';
import type { Manifest, Notes } from './manifest.js';
import type { ListedCall, ListedRun } from './test-schemas.js';

export function readStdinTests(folder: Folder, notes: Notes): Test[] {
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
  return tests.map((test) => ({ ...test, public: test.public || names.some((name) => matches(test, name)) }));
}

/** A terminal ends the last line that is typed, and YAML's plain text does not. */
const typed = (stdin: string): string => (stdin === '' || stdin.endsWith('\n') ? stdin : `${stdin}\n`);

function surroundingsOf({ files, seed }: Pick<ListedRun, 'files' | 'seed'>, manifest: Manifest): Surroundings {
  const from = seed ?? manifest.seed;
  return { ...(files && { files }), ...(from !== undefined && { seed: from }) };
}

function matchOf({ contains, matches }: ListedCall | ListedRun): Match {
  return { ...(contains && { contains }), ...(matches && { pattern: matches }) };
}

/** With `after`, the call is one more statement of the set-up. */
function statementsOf({ setup, call, after }: ListedCall, language: Language): Pick<Call, 'text' | 'setup'> {
  const ended = (statements: string) =>
    language === 'python' || /[;}]$/.test(statements) ? statements : `${statements};`;
  const before = [setup, after && call].flatMap((statements) => (statements ? ended(statements) : []));
  return { text: after ?? call, ...(before.length > 0 && { setup: before.join('\n') }) };
}

function callTest(listed: ListedCall, number: number, manifest: Manifest): Test {
  const { name = String(number), stdin, expect, raises, message, prints } = listed;
  const input: Call = {
    kind: 'call',
    ...statementsOf(listed, manifest.language),
    ...surroundingsOf(listed, manifest),
    ...(stdin !== undefined && { stdin: typed(stdin) }),
  };
  const test = { name, public: listed.public };
  if (expect !== undefined) return { ...test, input, expected: expect };
  if (raises) {
    const hasMessage = message !== undefined;
    const expected = `raises ${raises}${hasMessage ? `: ${message}` : ''}`;
    return { ...test, input: { ...input, raises: { type: raises, ...(hasMessage && { message: true }) } }, expected };
  }
  const expected = JSON.stringify(prints ?? '');
  return {
    ...test,
    input: { ...input, prints: true },
    expected,
    ...(prints === undefined && { compare: matchOf(listed) }),
  };
}

function runTest(listed: ListedRun, number: number, manifest: Manifest): Test {
  const { name = String(number), stdin = '', args, prints, writes, status } = listed;
  const parts = [
    ...(writes ?? []).map((file) => filePart(file.name, file.text)),
    ...(status === undefined ? [] : [statusPart(status)]),
  ];
  return {
    name,
    public: listed.public,
    input: {
      kind: 'stdin',
      text: typed(stdin),
      ...surroundingsOf(listed, manifest),
      ...(args && { args }),
      ...(writes && { written: writes.map((file) => file.name) }),
      ...(status !== undefined && { status: true }),
    },
    expected: joinOutcome({ printed: prints ?? '', parts }),
    ...(prints === undefined && { compare: matchOf(listed) }),
  };
}

export function readTests(folder: Folder, stdin: Test[], manifest: Manifest, faults: string[]): Test[] {
  const file = folder.label('problem.yaml');
  const pairs = stdin.map((test) => ({ ...test, input: { ...test.input, ...surroundingsOf({}, manifest) } }));
  const runs = [...pairs, ...manifest.runs.map((listed, at) => runTest(listed, pairs.length + at + 1, manifest))];
  const calls = manifest.calls.map((listed, at) => callTest(listed, at + 1, manifest));
  if (runs.length > 0 && calls.length > 0) {
    const others = stdin.length > 0 ? 'files in tests/' : '"runs"';
    faults.push(`${file}: calls: this problem has ${others} too. Keep one kind of test.`);
  } else if (runs.length + calls.length === 0) {
    faults.push(`${folder.label()}: has no tests. Add tests/NAME.in and tests/NAME.out, or "calls" in problem.yaml.`);
  }
  if (manifest.strict_types && runs.length > 0) {
    faults.push(`${file}: strict_types: this is for "calls". For printed output, use "compare".`);
  }
  if (manifest.hidden_tests.length > 0) {
    faults.push(`${file}: hidden_tests: this is for unit tests. Other tests are hidden unless they are marked public.`);
  }
  return [...markPublic(runs, manifest.public, file, faults), ...calls];
}
