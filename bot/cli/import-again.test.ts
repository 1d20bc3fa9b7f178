/** One course through a term: imported again, closed, reopened and replaced. Each test goes on from the last. */
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { EXAMPLE_MODELS } from '../../core/course/examples.js';
import { type Files, query, writeFiles } from '../../core/testing/course.js';
import { temporaryStore } from '../../core/testing/records.js';
import { commandLine } from './testing/commands.js';

const { cwd, rung } = commandLine();
const data = join(cwd, 'state');
const printing = (expression: string) => `number = int(input())\nprint(${expression})\n`;

/** It has an id that the example models serve. The input is too long to be varied, which keeps its index short. */
const problem = (title: string, expression: string, input: number, output: number): Files => ({
  'problems/second-largest/problem.yaml': `title: ${title}\nlanguage: python\ntime_limit_ms: 1000\naliases: [p1]\n`,
  'problems/second-largest/statement.md': title,
  'problems/second-largest/solution.py': printing(expression),
  'problems/second-largest/tests/1.in': `${input}${' '.repeat(1000)}\n`,
  'problems/second-largest/tests/1.out': `${output}\n`,
});
const column = (sql: string) => query(data, sql).flatMap((row) => Object.values(row as object));
const sources = () => column('SELECT source FROM history ORDER BY position');
const models = () => readFileSync(join(data, 'models/ccm.json'), 'utf8');

beforeAll(async () => {
  const history = JSON.stringify({ problem: 'p1', student: 'ann', code: printing('2 * number') });
  writeFiles({ ...problem('Twice', 'number * 2', 4, 8), 'history.jsonl': history }, join(cwd, 'course'));
  writeFiles({ 'past.csv': 'sid,code\nbob,print(8)\n' }, cwd);
  await rung('import course');
  await rung('import past.csv --problem p1');
  cpSync(EXAMPLE_MODELS, join(data, 'models'), { recursive: true });
});

it('keeps the history and the models when a checkout has no history, and a rewritten problem is the same', async () => {
  const before = models();
  rmSync(join(cwd, 'course/history.jsonl'));
  writeFiles(problem('Doubling', 'sum([number, number])', 5, 10), join(cwd, 'course'));
  expect(await rung('import course')).toMatchObject({
    stdout: expect.stringContaining('updated'),
    stderr: expect.stringContaining('Keeping 1 past attempt'),
  });
  expect((await rung('import course --no-history')).stdout).toContain('unchanged');
  expect([sources(), models()]).toEqual([['added', 'rung'], before]);
});

it('changes no file in a dry run, and does not wait for a writer', async () => {
  const files = () =>
    readdirSync(data).map((name) => (name === 'rung.db' ? readFileSync(join(data, name), 'hex') : name));
  const before = files();
  expect((await rung('import course --drop-history --dry-run')).stdout).toMatch(/DROPPED\n.* 2\n/);
  expect(files()).toEqual(before);

  temporaryStore(undefined, data).db.exec('BEGIN IMMEDIATE');
  expect((await rung('import past.csv --problem p1 --dry-run')).exitCode).toBe(0);
  expect((await rung('forget bob --dry-run')).stdout).toContain('1 on second-largest');
});

it('leaves a removed problem closed until it is reopened', async () => {
  expect((await rung('remove p1')).stdout).toContain('is closed');
  expect((await rung('import course')).stdout).toContain('it stays closed');
  expect((await rung('reopen p1')).stdout).toContain('open again');
});

it('refuses another problem under the id, and with --replace keeps the old one apart', async () => {
  await rung('level tests --problem p1');
  writeFiles(problem('Square', 'number ** 2', 3, 9), join(cwd, 'next'));
  expect(await rung('import next')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/"Square".*another problem.*"Doubling".*--replace second-largest/),
  });
  expect((await rung('import next --replace p1')).stdout).toContain('as second-largest-old');
  expect((await rung('import next --replace p1')).stdout).toContain('unchanged');
  expect(column('SELECT key FROM history JOIN problems ON id = problem_id')).toEqual(
    Array(2).fill('second-largest-old'),
  );
  expect((await rung('why --problem p1')).stdout).toContain('Level `tests`');
  expect((await rung('why --problem second-largest-old')).stdout).toContain('Closed');
  expect(JSON.parse(models()).networks.flatMap(({ serves }) => serves)).not.toContain('second-largest');
  expect((await rung('forget ann')).stdout).toContain('1 on second-largest-old');
});
