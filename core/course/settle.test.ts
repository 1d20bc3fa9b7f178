import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { type Files, temporaryFolder, writeFiles } from '../testing/course.js';
import { runChecks, sourceChecks } from './checks.js';
import { AUTOGRADER, CLASSROOM, PY, within } from './imports/testing/assignments.js';
import { importInto, read } from './imports/testing/samples.js';

const lab = (program: string, test = PY.unittest) => within('lab', { 'doubling.py': program, 'test_it.py': test });
const check = async (files: Files) => (await runChecks(sourceChecks(await read(files)), () => {}))[0]?.findings;

it('takes a program that passes for the solution, and then grades history by the tests', async () => {
  const data = temporaryFolder();
  const [first] = (await importInto(data, lab(PY.solution))).problems;
  expect(first?.problem).toMatchObject({ reference: PY.solution, starter: [{ name: 'doubling.py', text: '' }] });
  expect((await importInto(data, lab(PY.solution))).problems).toMatchObject([{ change: 'unchanged' }]);

  const past = { 'lab/ann.py': PY.solution, 'lab/bo.py': PY.starter, 'lab/test_it.py': PY.unittest };
  expect((await importInto(data, past)).problems).toMatchObject([{ attempts: 2, correct: 1 }]);
});

it('takes one that fails for the starter, and tells an edit of its tests from another problem', async () => {
  const data = temporaryFolder();
  const [first] = (await importInto(data, lab(PY.starter))).problems;
  expect(first?.problem).toMatchObject({ reference: '', starter: [{ text: PY.starter }], tests: [{ public: true }] });

  const edited = lab(PY.starter, PY.unittest.replace('(1), 2', '(4), 8'));
  expect((await importInto(data, edited)).problems).toMatchObject([{ change: 'updated' }]);
  const other = lab(PY.starter.replace('twice', 'half'), PY.unittest.replaceAll('twice', 'half'));
  await expect(importInto(data, other)).rejects.toThrow('looks like another problem');
});

it('keeps the stored reference when an import brings none, and refuses tests that it fails', async () => {
  const data = temporaryFolder();
  const starter = `import rates\n${PY.starter}`;
  const given = (test?: string) => ({ ...lab(starter, test), 'lab/rates.py': 'RATE = 2\n' });
  const reference = join(writeFiles({ 'doubling.py': PY.solution }), 'doubling.py');
  await importInto(data, given(), { reference });

  for (const _ of ['settled', 'known by its hash']) {
    const [again] = (await importInto(data, given())).problems;
    expect(again).toMatchObject({ change: 'unchanged', problem: { reference: PY.solution } });
  }
  const wrong = given(PY.unittest.replace('(1), 2', '(1), 3'));
  await expect(importInto(data, wrong)).rejects.toThrow('kept from an earlier import');
});

it.for<[string, Files]>([
  ["an autograder's program that fails a test", { run_autograder: '', 'doubling.py': 'def twice(n):\n    return n\n' }],
  ['a second solution', { 'doubling.py': 'def twice(n):\n    return n + n  # TODO\n', 'solution.py': PY.solution }],
])('never hands out %s', async ([, files]) => {
  const data = temporaryFolder();
  for (const change of ['added', 'unchanged']) {
    const { problems } = await importInto(data, within('lab', { ...files, 'test_it.py': PY.unittest }));
    expect(problems).toMatchObject([{ change, problem: { starter: [{ name: 'doubling.py', text: '' }] } }]);
  }
});

it("keeps a hidden test's model and data out of the suite that is shown", async () => {
  const hidden = PY.unittest.replace('(1), 2', '(2), model.twice(int(open("expected.txt").read()))');
  const { problems } = await importInto(temporaryFolder(), {
    ...lab(PY.starter, `${PY.unittest}        expected = model = 2\n`),
    ...within('lab', { 'solution.py': PY.solution, 'model.py': PY.solution, 'expected.txt': '2' }),
    'lab/test_hidden.py': `import model\n${hidden}`,
  });
  const problem = problems[0]?.problem;
  expect(problem).toMatchObject({ starter: [{ text: PY.starter }], suites: { shown: { support: [] } } });
  expect([problem?.suites?.all.support.length, problem?.settings.files]).toEqual([2, undefined]);
});

it('keeps tests of input and output that come with no solution', async () => {
  const [first] = (await importInto(temporaryFolder(), within('lab', CLASSROOM))).problems;
  expect(first?.problem).toMatchObject({ reference: '', tests: [{ name: 'two' }, { name: 'five' }] });
});

it('checks a unit-test problem, and warns of one with no solution', async () => {
  expect(await check(lab(PY.solution))).toEqual([]);
  expect(await check(lab(PY.starter))).toMatchObject([{ kind: 'no-reference', severity: 'warning' }]);
});

it('skips an assignment whose library is not installed, and says how to install it', async () => {
  vi.stubEnv('RUNG_LIBRARIES', temporaryFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const needy = within('needy', { ...AUTOGRADER, 'solution/doubling.py': PY.solution, 'doubling.py': PY.starter });
  const { problems, skipped } = await importInto(temporaryFolder(), { ...needy, ...lab(PY.solution) });
  expect(problems).toMatchObject([{ problem: { id: 'lab' } }]);
  expect(skipped).toEqual([expect.stringMatching(/^needy: This needs numpy.*rung install/)]);
});

it('finds the tests of an autograder that has no program for them to import', async () => {
  const files = within('lab', { ...AUTOGRADER, 'tests/test_simple.py': PY.unittest });
  const [first] = (await importInto(temporaryFolder(), files)).problems;
  expect(first?.problem.tests).toMatchObject([{ name: 'test_one' }]);
});
