/** Makes a problem's source of its stored version and an edit, so that an edit is imported as files are. */
import { isPlainPath, unusableName } from '../../../sandboxes/files.js';
import { joinOutcome, splitOutcome } from '../../../sandboxes/outcome.js';
import type { SourceFile } from '../../../sandboxes/sandbox.js';
import { unixLines } from '../../common/index.js';
import { MAX_CODE_BYTES, type Problem, type Test } from '../../problem/index.js';
import { throwFaults } from '../faults.js';
import { PROBLEM_DEFAULTS } from '../imports/format.js';
import type { ProblemSource } from '../read-problem.js';
import type { SuiteSource } from '../suites/prepare.js';
import { SUITE_READERS } from '../suites/readers.js';
import {
  type Edit,
  expectedText,
  type FileRole,
  fileKey,
  filesOf,
  type RoleFile,
  type TestEdit,
  type TestKind,
  testKey,
} from './edit.js';
import { asExpression } from './expressions.js';
import { fieldFaults } from './fields.js';

/** Whether a text came back from the form changed. A browser rewrites line ends, which is no change. */
const isChanged = (typed: string | undefined, stored = ''): typed is string =>
  typed !== undefined && typed !== unixLines(stored);

const textAfter = (typed: string | undefined, stored = ''): string => (isChanged(typed, stored) ? typed : stored);

/** A terminal ends the last line that is typed, and a form does not. */
const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);

function withInput(test: Test, typed: string): Test {
  return { ...test, input: { ...test.input, text: test.input.kind === 'stdin' ? ended(typed) : typed.trim() } };
}

function withExpected(test: Test, typed: string): Test {
  const { input } = test;
  if (input.kind !== 'call')
    return { ...test, expected: joinOutcome({ ...splitOutcome(test.expected), printed: typed }) };
  if (input.prints) return { ...test, expected: JSON.stringify(typed) };
  const { raises: _, ...call } = input;
  const [, type, message] = /^raises ([\w.$]+(?:::[\w.$]+)*)(: .*)?$/s.exec(typed.trim()) ?? [];
  const raises = type && { type, ...(message && { message: true as const }) };
  return { ...test, input: { ...call, ...(raises && { raises }) }, expected: typed.trim() };
}

/** A validator's answer is what the files gave. `prepare` sets it apart again. */
function asRead({ answer, ...test }: Test): Test {
  return { ...test, expected: answer ?? test.expected };
}

function editedTest(stored: Test, row: TestEdit | undefined): Test {
  let test = asRead(stored);
  if (!row) return test;
  if (isChanged(row.input, stored.input.text)) test = withInput(test, row.input);
  const expected = expectedText(stored);
  if (expected !== undefined && isChanged(row.expected, expected)) test = withExpected(test, row.expected);
  const { shownAfter: _, ...always } = test;
  return row.public ? { ...always, public: true } : { ...test, public: false };
}

function newTest(kind: TestKind, name: string, row: TestEdit): Test {
  const input: Test['input'] =
    kind === 'snippet' ? { kind, text: '', stdin: '' } : { kind: kind === 'call' ? kind : 'stdin', text: '' };
  const blank = { name, public: row.public, input, expected: '' };
  return withExpected(withInput(blank, row.input ?? ''), row.expected ?? '');
}

function testsAfter({ tests: rows, kind }: Edit, stored: readonly Test[]): Test[] {
  const unused = [...rows];
  const kept = stored.flatMap((test, at) => {
    const key = testKey(test);
    const found = unused.findIndex((row) => row.key === key);
    const [row] = found < 0 ? [] : unused.splice(found, 1);
    return row?.removed ? [] : { test: editedTest(test, row), was: at + 1 };
  });
  // `shownAfter` names tests by their places, which a removal moves.
  const placeOf = (was: number) => kept.findIndex((each) => each.was === was) + 1 || [];
  const moved = kept.map(({ test }) =>
    test.shownAfter ? { ...test, shownAfter: test.shownAfter.flatMap(placeOf) } : test,
  );

  // A row whose stored test has gone meanwhile is added, if the form held all of it.
  const added = unused.filter(
    ({ removed, input, expected }) =>
      !removed && input !== undefined && expected !== undefined && (input + expected).trim(),
  );
  const last = Math.max(stored.length, ...stored.map(({ name }) => (/^\d{1,6}$/.test(name) ? Number(name) : 0)));
  return [...moved, ...added.map((row, at) => newTest(kind, String(last + at + 1), row))];
}

function withExpression({ language }: Edit, test: Test): Test {
  const { input, expected } = test;
  const isValue = input.kind === 'call' && !input.raises && !input.prints;
  return isValue ? { ...test, expected: asExpression(language, expected) } : test;
}

function filesAfter({ files: rows }: Edit, stored: readonly RoleFile[]): RoleFile[] {
  const kept = stored.flatMap((file) => {
    const row = rows.find(({ key }) => key === fileKey(file));
    if (!row) return file;
    return row.removed ? [] : { name: row.name, text: textAfter(row.text, file.text), role: file.role };
  });
  const added = rows
    .filter(({ key, removed }) => !removed && !stored.some((file) => fileKey(file) === key))
    .flatMap(({ name, text, role }) => (text !== undefined && (name + text).trim() ? { name, text, role } : []));
  return [...kept, ...added];
}

const inRole = (files: readonly RoleFile[], wanted: FileRole): SourceFile[] =>
  files.flatMap(({ name, text, role }) => (role === wanted ? { name, text } : []));

/** A stored file keeps its side. Any other holds tests if its framework would say so. */
function suiteOf({ language, hiddenTests }: Edit, files: SourceFile[], stored?: Problem): SuiteSource | undefined {
  const { frameworkOf } = SUITE_READERS[language];
  const all = stored?.suites?.all;
  const isAmong = (others: readonly SourceFile[] = [], { name }: SourceFile) =>
    others.some((each) => each.name === name);
  const tests = files.filter(
    (file) => isAmong(all?.tests, file) || (!isAmong(all?.support, file) && frameworkOf(file)),
  );
  const found = tests.flatMap((file) => (isAmong(all?.tests, file) ? all?.framework : frameworkOf(file)) ?? []);
  // These two also run the tests of their language's other frameworks.
  const framework = found.find((each) => each === 'pytest' || each === 'junit5') ?? found[0];
  const hidden = hiddenTests.split('\n').flatMap((line) => line.trim() || []);
  return framework && { framework, tests, support: files.filter((file) => !tests.includes(file)), hidden };
}

function misnamedFile(main: string, files: readonly RoleFile[]): string | undefined {
  const twice = files.find((file, at) => files.findIndex((other) => fileKey(other) === fileKey(file)) < at);
  const written = [...inRole(files, 'starter'), ...inRole(files, 'solution')].filter(({ name }) => name !== main);
  const [first, ...rest] = [...new Map(written.map((file) => [file.name, file])).values(), ...inRole(files, 'support')];
  return (
    (twice ?? files.find(({ name }) => !isPlainPath(name)))?.name ??
    unusableName({ ...(main && { name: main }), ...(first && { files: [first, ...rest] }) })
  );
}

function faultsOf(edit: Edit, source: ProblemSource, files: RoleFile[], stored?: Problem) {
  const { kind, language, mainFile } = edit;
  const { reference, tests, suite, starter, referenceFiles } = source;
  const misnamed = misnamedFile(mainFile, files);
  const needsMain = starter || referenceFiles || (suite && language !== 'java');
  return [
    ...Object.values(fieldFaults(edit, !stored)),
    !reference.trim() && stored?.reference !== '' && 'Reference solution: give a correct program.',
    Buffer.byteLength(reference) > MAX_CODE_BYTES &&
      reference !== stored?.reference &&
      `Reference solution: a program may be up to ${MAX_CODE_BYTES / 1024} KB.`,
    kind !== 'unit' && tests.length === 0 && 'Tests: give at least one.',
    ...tests.map(
      ({ name, input, expected }) =>
        input.kind === 'call' && !(input.text && expected) && `Test ${name}: give both the call and its value.`,
    ),
    kind === 'unit' && !suite && 'Files: no file among the unit tests holds tests of a framework that Rung runs.',
    misnamed !== undefined &&
      `Files: a file cannot be called "${misnamed}". Each needs a name of its own, in letters, digits, dots, dashes and spaces.`,
    needsMain && !mainFile && "Main file: give the name of the student's main file.",
  ].filter((fault) => typeof fault === 'string');
}

/** In the order in which the stored settings have them, since that counts in a problem's hashes. */
function settingOf(
  { mainFile }: Edit,
  [first, ...rest]: SourceFile[],
  stored?: Problem,
): Pick<ProblemSource, 'setting'> {
  const { flags: _flags, prelude: _prelude, cpuMs: _cpuMs, ...others } = stored?.settings ?? PROBLEM_DEFAULTS;
  const all = Object.entries({ ...(stored && others), name: mainFile || undefined, files: first && [first, ...rest] });
  const given = all.filter(([, value]) => value !== undefined);
  return given.length > 0 ? { setting: Object.fromEntries(given) } : {};
}

/** A file that only the solution has is one that students must write from nothing. */
function starterOf({ mainFile }: Edit, files: readonly RoleFile[], stored?: Problem): SourceFile[] {
  const [starter, solution] = [inRole(files, 'starter'), inRole(files, 'solution')];
  const isNew = (name: string) => !stored?.referenceFiles?.some((file) => file.name === name);
  const added = solution.map(({ name }) => name).filter(isNew);
  const unstarted = (added.length > 0 ? [mainFile, ...added] : []).filter(
    (name) => !starter.some((file) => file.name === name),
  );
  return [...starter, ...unstarted.map((name) => ({ name, text: '' }))];
}

/** The language's grammar must be loaded. Throws an `InputError` that lists every fault, each by its field. */
export function applyEdit(edit: Edit, stored?: Problem): ProblemSource {
  const files = filesAfter(edit, stored ? filesOf(stored) : []);
  const [starter, referenceFiles] = [starterOf(edit, files, stored), inRole(files, 'solution')];
  const suite = edit.kind === 'unit' ? suiteOf(edit, inRole(files, 'tests'), stored) : undefined;
  const { aliases, compare, forbid } = stored ?? PROBLEM_DEFAULTS;
  const { flags, prelude } = stored?.settings ?? PROBLEM_DEFAULTS;
  const { id, language, title } = edit;
  const source: ProblemSource = {
    ...{ id, place: id, language, title, aliases, compare, forbid, flags, prelude },
    ...(stored?.validator && { validator: stored.validator }),
    ...(stored?.strictTypes && { strictTypes: true }),
    statement: textAfter(edit.statement, stored?.statement),
    reference: textAfter(edit.reference, stored?.reference),
    cpuMs: edit.timeLimit === '' ? null : Number(edit.timeLimit),
    tests: edit.kind === 'unit' ? [] : testsAfter(edit, stored?.tests ?? []).map((test) => withExpression(edit, test)),
    ...settingOf(edit, inRole(files, 'support'), stored),
    ...(starter.length > 0 && { starter }),
    ...(referenceFiles.length > 0 && { referenceFiles }),
    ...(suite && { suite }),
  };
  throwFaults('Mend this in the editor:', faultsOf(edit, source, files, stored));
  return source;
}
