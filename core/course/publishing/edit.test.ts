import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import type { Problem, Test } from '../../problem/problem.js';
import { loadLanguage } from '../../program/index.js';
import { EVERYTHING, type Files, TWO_FILES, writeFiles } from '../../testing/course.js';
import { exampleProblems } from '../examples.js';
import { CODERUNNER, KATTIS_CURRENT, KATTIS_LEGACY, read } from '../imports/testing/samples.js';
import { assemble } from '../prepare.js';
import { readCourse } from '../read-course.js';
import type { ProblemSource } from '../read-problem.js';
import { applyEdit } from './apply-edit.js';
import { courseFolderOf, differencesInFolder, whyNotImportable } from './course-folder.js';
import { blankEdit, blankFile, blankTest, editOf } from './edit.js';
import { asExpression } from './expressions.js';
import { safeName } from './uploads.js';

/** As an import would store it, with nothing run. */
function stored(source: ProblemSource): Problem {
  const { flags, prelude, cpuMs, setting, tests } = source;
  return assemble(source, { settings: { flags, prelude, cpuMs: cpuMs ?? 300, ...setting }, tests });
}

const inFolder = (files: Files): Problem[] => readCourse(writeFiles(files), EVERYTHING).problems.map(stored);
const imported = async (files: Files): Promise<Problem> => stored((await read(files)).problems[0]);

const RICH: Files = {
  ...TWO_FILES,
  'problems/checkout/support/rates.txt': '5\n',
  'problems/calls/solution.py': 'pass\n',
  'problems/calls/prelude.py': 'import math\n',
  'problems/calls/problem.yaml': `title: Calls
language: python
aliases: [c1]
forbid: [sorted]
strict_types: true
tolerance: 1e-6
libraries: [numpy]
calls:
  - {setup: "a = A()", call: a.add(1), after: a.total, expect: '1', name: adds, public: true}
  - {call: f(-1), raises: ValueError, message: "no: debts"}
  - {call: greet(), prints: "null\\n", stdin: Ada, seed: 3}
  - {call: greet(), contains: [Hi], matches: '^H'}
`,
  'problems/runs/solution.py': 'pass\n',
  'problems/runs/problem.yaml': `title: Runs
language: python
prompts: ignore
runs:
  - {contains: Usage, status: 2, public: true}
  - {args: a.txt b.txt, files: {a.txt: "hi\\n"}, prints: "done", writes: {b.txt: "HI\\n"}, status: 0}
`,
};

beforeAll(() => loadLanguage('python'));

describe('an edit', () => {
  test('that changes nothing gives the same problem, whatever the editor does not show', async () => {
    const others = await Promise.all([KATTIS_CURRENT, KATTIS_LEGACY, CODERUNNER].map(imported));
    for (const problem of [...inFolder(RICH), ...exampleProblems(), ...others]) {
      expect(JSON.stringify(stored(applyEdit(editOf(problem), problem))), problem.id).toBe(JSON.stringify(problem));
    }
  });

  test("changes a test's texts, and keeps its arguments, files and status", () => {
    const problem = inFolder(RICH).find(({ id }) => id === 'runs');
    const edit = editOf(problem);
    Object.assign(edit.tests[1], { input: 'yes', expected: 'ok', public: true });
    expect(applyEdit(edit, problem).tests[1]).toEqual({
      name: '2',
      public: true,
      input: { ...problem.tests[1].input, text: 'yes\n' },
      expected: problem.tests[1].expected.replace('done', 'ok'),
    });
  });

  test('keeps the tests that are too long or too many to show, and one that was added meanwhile', () => {
    const [base] = exampleProblems().filter(({ tests }) => tests[0].input.kind === 'stdin');
    const testOf = (text: string, at: number): Test => ({
      name: `${at}`,
      public: false,
      input: { kind: 'stdin', text },
      expected: '',
    });
    const tests = ['x'.repeat(100_000), ...Array.from({ length: 400 }, String)].map(testOf);
    const edit = editOf({ ...base, tests });
    expect([edit.tests.length, edit.tests[0].input]).toEqual([300, undefined]);
    edit.tests[1].removed = true;
    edit.tests.push(blankTest(), { ...blankTest(), input: 'mine' });
    const after = applyEdit(edit, { ...base, tests: [testOf('theirs', 900), ...tests] }).tests;
    expect(after).toEqual([testOf('theirs', 900), ...tests.toSpliced(1, 1), testOf('mine\n', 901)]);
  });

  test('that removes a test moves the places that later ones wait for', async () => {
    const problem = await imported(CODERUNNER);
    const [first, second] = problem.tests;
    problem.tests = [{ ...first, name: '0' }, first, { ...second, shownAfter: [1, 2] }];
    const edit = editOf(problem);
    edit.tests[0].removed = true;
    expect(applyEdit(edit, problem).tests[1].shownAfter).toEqual([1]);
  });

  test('makes a problem of unit tests, and lists every fault at once', () => {
    const blank = { ...blankEdit('python', 'unit'), id: 'p' };
    const bad = { ...blank, timeLimit: 'soon', files: [{ ...blankFile('support'), name: '../secret' }] };
    expect(() => applyEdit(bad)).toThrow(/Title.*Time limit.*Reference.*no file among.*"\.\.\/secret"/s);
    const file = {
      ...blankFile('tests'),
      name: 'test_p.py',
      text: 'from p import f\n\ndef test_f():\n    assert f()\n',
    };
    const edit = {
      ...blank,
      title: 'P',
      reference: 'f = id',
      mainFile: 'p.py',
      hiddenTests: ' test_f \n',
      files: [file],
    };
    expect(applyEdit(edit).suite).toMatchObject({
      framework: 'pytest',
      tests: [{ name: 'test_p.py' }],
      hidden: ['test_f'],
    });
  });
});

test.each([
  ['cpp', '{{"a, b", 1}, {"", -2}}', 'make_tuple(make_tuple("a, b", 1), make_tuple("", -2))'],
  ['cpp', '{1, 2.5}', 'vector<double>{1, 2.5}'],
  ['cpp', 'unordered{{"a", 1}}', 'unordered_map<string, long long>{{"a", 1}}'],
  ['c', '{}', 'items(((long long[]){0}), 0)'],
  ['python', "[-inf, 'inf', math.inf]", `[-float("inf"), 'inf', math.inf]`],
])('a stored value of %s, %s, becomes an expression, which then stays as it is', (language, value, expression) => {
  expect([asExpression(language, value), asExpression(language, expression)]).toEqual([expression, expression]);
});

describe('a downloaded course folder', () => {
  test('reads back as the same problem', () => {
    for (const problem of [...inFolder(RICH), ...exampleProblems()]) {
      expect(JSON.stringify(inFolder(courseFolderOf(problem))), problem.id).toBe(JSON.stringify([problem]));
    }
  });

  test('keeps any tests in their order, under any names', () => {
    const [base] = exampleProblems().filter(({ tests }) => tests[0].input.kind === 'stdin');
    const name = fc.oneof(fc.nat(12).map(String), fc.constantFrom('a', 'A', 'secret/a', '../x', '.x', 'null', 'a b'));
    const tests = fc.array(fc.record({ name, public: fc.boolean(), text: fc.string() }), {
      minLength: 1,
      maxLength: 12,
    });
    const gist = ({ tests }: Problem) => tests.map((each) => [each.input, each.expected, each.public]);
    const survives = fc.property(tests, (rows) => {
      const problem = {
        ...base,
        tests: rows.map(({ text, ...row }) => ({ ...row, input: { kind: 'stdin', text }, expected: text })),
      };
      expect(gist(inFolder(courseFolderOf(problem))[0])).toEqual(gist(problem));
    });
    fc.assert(survives, { seed: 1, numRuns: 40 });
  });

  test('says what it cannot hold, and is refused where it would grade wrongly', async () => {
    expect(differencesInFolder(await imported(KATTIS_LEGACY))).toEqual([expect.stringContaining('ignoring case')]);
    for (const problem of await Promise.all([KATTIS_CURRENT, CODERUNNER].map(imported))) {
      const folder = writeFiles(courseFolderOf(problem));
      expect(readFileSync(`${folder}/problems/${problem.id}/problem.yaml`, 'utf8')).toContain(
        whyNotImportable(problem),
      );
      expect(() => readCourse(folder, EVERYTHING)).toThrow('has no tests');
    }
  });
});

test("an upload's name is always that of a plain file in its folder", () => {
  const given = fc.string({
    unit: fc.constantFrom('.', '/', '\\', '\0', ' ', 'a', '€', '.zip'),
    maxLength: 200,
    size: 'max',
  });
  const isPlain = (name: string) =>
    name === basename(name) && /^[^.\0][^\0]*$/.test(name) && Buffer.byteLength(name) < 255;
  fc.assert(fc.property(given.map(safeName), isPlain), { seed: 1 });
  expect(safeName('C:\\Labs\\Lab 3.zip')).toBe('Lab 3.zip');
});
