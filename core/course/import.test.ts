import { expect, it } from 'vitest';
import { COURSE, EVERYTHING, importFiles, query, temporaryFolder } from '../testing/course.js';

const CALLS = 'problems/count-above/problem.yaml';
const withCalls = (from: string, to: string) => ({ ...COURSE, [CALLS]: String(COURSE[CALLS]).replace(from, to) });
const masks = (data: string) =>
  query(data, 'SELECT mask FROM history ORDER BY position').flatMap((row) => Object.values(row as object));
const contents = (data: string) =>
  ['problems', 'history', 'repair_indexes'].map((table) => query(data, `SELECT * FROM ${table}`));

it('grades each distinct program once, and does nothing when repeated', async () => {
  const data = temporaryFolder();
  expect((await importFiles(data, COURSE)).jobs['Grading history']).toBe(3);
  expect(masks(data)).toEqual(['101', '111', '111', null]);

  const before = contents(data);
  const { imported, jobs } = await importFiles(data, COURSE);
  expect(imported.map(({ change }) => change)).toEqual(['unchanged', 'unchanged']);
  expect(Object.keys(jobs)).toEqual(['Checking references']);
  expect(contents(data)).toEqual(before);
});

it('regrades history only when the tests change', async () => {
  const data = temporaryFolder();
  await importFiles(data, COURSE);
  query(data, 'UPDATE repair_indexes SET version = 0');
  expect((await importFiles(data, COURSE)).jobs).toEqual({ 'Checking references': 2, 'Building indexes': 2 });
  expect((await importFiles(data, withCalls('Count the', 'Tally the'))).jobs['Grading history']).toBeUndefined();

  await importFiles(data, withCalls('(0, [])', '(0, [0])'));
  expect(masks(data)).toEqual(['100', '111', '111', null]);
});

it('names a failing reference with its test, and changes nothing', async () => {
  const data = temporaryFolder();
  await importFiles(data, COURSE, { ...EVERYTHING, history: false });
  const before = contents(data);
  const broken = { ...COURSE, 'problems/double/tests/02.out': '6\n' };
  await expect(importFiles(data, broken)).rejects.toThrow(
    'problems/double: the reference solution fails test 02: it gave "-6\\n", expected "6\\n".',
  );
  expect(contents(data)).toEqual(before);
  expect(masks(data)).toEqual([]);
});

it('evaluates what a call expects, and names an expression that is no value', async () => {
  const only = { problems: ['p1'], history: false };
  const { imported } = await importFiles(temporaryFolder(), withCalls("expect: '2'", "expect: '1 + 1'"), only);
  expect(imported.map(({ problem }) => problem.tests[0]?.expected)).toEqual(['2']);
  await expect(importFiles(temporaryFolder(), withCalls("expect: '1'", 'expect: one'), only)).rejects.toThrow(
    /calls, item 2, expect: one is not a value/,
  );
});

it('raises the time limit for a slow reference, unless the course sets one', async () => {
  const spin = 'import time\nstart = time.process_time()\nwhile time.process_time() < start + 0.14:\n    pass\n';
  const slow = { ...COURSE, 'problems/double/solution.py': spin + COURSE['problems/double/solution.py'] };
  const limit = async (files: typeof COURSE) =>
    (await importFiles(temporaryFolder(), files, { problems: ['double'], history: false })).imported[0]?.problem
      .settings.cpuMs;
  expect(await limit(slow)).toBeGreaterThanOrEqual(600);
  expect(await limit({ ...slow, 'problems/double/problem.yaml': 'title: x\nlanguage: py\ntime_limit_ms: 450' })).toBe(
    450,
  );
});

it('refuses an alias that an earlier import already uses', async () => {
  const data = temporaryFolder();
  await importFiles(data, COURSE, { problems: ['double'], history: false });
  await expect(
    importFiles(data, withCalls('[p1]', '[DOUBLE]'), { problems: ['count-above'], history: false }),
  ).rejects.toThrow(/imported earlier.*also names the problem double/s);
});
