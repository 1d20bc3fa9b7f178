import { expect, it, onTestFinished } from 'vitest';
import { openSandbox } from '../../sandboxes/index.js';
import {
  UNVARIED_COURSE as COURSE,
  type Files,
  importFiles,
  query,
  temporaryFolder,
  writeFiles,
} from '../testing/course.js';
import { prepare } from './prepare.js';
import { readCourse } from './read-course.js';
import type { ProblemSource } from './read-problem.js';

const CALLS = 'problems/count-above/problem.yaml';
const withCalls = (from: string, to: string) => ({ ...COURSE, [CALLS]: String(COURSE[CALLS]).replace(from, to) });
const masks = (data: string) =>
  query(data, 'SELECT mask FROM history ORDER BY position').flatMap((row) => Object.values(row as object));
const contents = (data: string) =>
  ['problems', 'history', 'repair_indexes'].map((table) => query(data, `SELECT * FROM ${table}`));

/** The first stage of an import alone, which spares building an index. */
async function prepared(files: Files, id: string) {
  const [source] = readCourse(writeFiles(files), { problems: [id], history: false }).problems;
  const sandbox = await openSandbox('python');
  onTestFinished(() => sandbox.close());
  return prepare(sandbox, source as ProblemSource);
}

it('grades each distinct program once, and on a repeat does only what has changed', async () => {
  const data = temporaryFolder();
  expect((await importFiles(data, COURSE)).jobs['Grading history']).toBe(3);
  expect(masks(data)).toEqual(['101', '111', '111', null]);

  const before = contents(data);
  const { imported, jobs } = await importFiles(data, COURSE);
  expect(imported.map(({ change }) => change)).toEqual(['unchanged', 'unchanged']);
  expect(Object.keys(jobs)).toEqual(['Checking references']);
  expect(contents(data)).toEqual(before);

  query(data, 'UPDATE repair_indexes SET version = 0');
  expect((await importFiles(data, COURSE)).jobs).toEqual({ 'Checking references': 2, 'Building indexes': 2 });
  expect((await importFiles(data, withCalls('Count the', 'Tally the'))).jobs['Grading history']).toBeUndefined();

  await importFiles(data, withCalls('0, [])', '0, [0])'));
  expect(masks(data)).toEqual(['100', '111', '111', null]);
});

it('names a failing reference with its test, and changes nothing', async () => {
  const data = temporaryFolder();
  await importFiles(data, COURSE, { problems: ['double'], history: false });
  const before = contents(data);
  const broken = { ...COURSE, 'problems/double/tests/02.out': '6\n' };
  await expect(importFiles(data, broken)).rejects.toThrow(
    'problems/double: the reference solution fails test 02: it gave "-6\\n", expected "6\\n".',
  );
  expect(contents(data)).toEqual(before);
  expect(masks(data)).toEqual([]);
});

it('evaluates what a call expects, and names an expression that is no value', async () => {
  expect((await prepared(withCalls("expect: '2'", "expect: '1 + 1'"), 'p1')).tests[0]?.expected).toBe('2');
  await expect(prepared(withCalls("expect: '1'", 'expect: one'), 'p1')).rejects.toThrow(
    /calls, item 2, expect: one is not a value/,
  );
});

it('raises the time limit for a slow reference, unless the course sets one', async () => {
  const spin = 'import time\nstart = time.process_time()\nwhile time.process_time() < start + 0.14:\n    pass\n';
  const slow = { ...COURSE, 'problems/double/solution.py': spin + COURSE['problems/double/solution.py'] };
  const limit = async (files: Files) => (await prepared(files, 'double')).settings.cpuMs;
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
