import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaNode } from 'execa';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { AMPLE_SECONDS, CORRECT, ONE_BUG, query, UNVARIED_COURSE, writeFiles } from '../../core/testing/course.js';

const executable = createRequire(import.meta.url).resolve('#root/dist/bot/cli/main.js');
const cwd = mkdtempSync(join(tmpdir(), 'rung-test-'));

function rung(line: string, input: string | Uint8Array = '') {
  const env = { RUNG_BUDGET_SECONDS: String(AMPLE_SECONDS) };
  return execaNode(executable, [...line.split(' '), '--data', 'state'], { cwd, env, input, reject: false });
}

async function json(line: string, input?: string | Uint8Array) {
  const { stdout, stderr, exitCode } = await rung(`${line} --json`, input);
  expect({ stderr, exitCode }).toEqual({ stderr: '', exitCode: 0 });
  return JSON.parse(stdout);
}

const trial = (id: string, code: string, problem = 'p1') => `${JSON.stringify({ id, problem, code })}\n`;

beforeAll(async () => {
  writeFiles(UNVARIED_COURSE, join(cwd, 'course'));
  writeFiles({ 'wrong.py': ONE_BUG }, cwd);
  const { stdout, stderr } = await rung('import course');
  expect(stdout).toMatch(/count-above +python +3 +\d+ ms +4 +2 +added/);
  expect(stderr).toContain('Grading history');
});
afterAll(() => rmSync(cwd, { recursive: true }));

it('hint gives a result row and every rung', async () => {
  const { hints, ...row } = await json('hint P1 wrong.py');
  expect(row).toMatchObject({ mask: '101', fix: CORRECT, step: CORRECT, stepMask: '111', lines: [4] });
  expect(Object.keys(hints)).toEqual(['tests', 'location', 'operation', 'code']);
});

it('hint and rehearse take a program of several files', async () => {
  const files = { 'count.py': `from start import ZERO\n${ONE_BUG.replace('= 0', '= ZERO')}`, 'start.py': 'ZERO = 0\n' };
  const sent = Object.entries(files).map(([name, text]) => ({ name, text }));
  writeFiles(files, join(cwd, 'project'));
  writeFiles({ 'files.jsonl': JSON.stringify({ id: 'a', problem: 'p1', files: sent }) }, cwd);
  const row = { mask: '101', file: null, stepMask: '111', lines: [5] };
  expect(JSON.parse((await rung('hint p1 project --json')).stdout)).toMatchObject(row);
  await rung('rehearse files.jsonl --out files.out');
  expect(JSON.parse(readFileSync(join(cwd, 'files.out'), 'utf8'))).toMatchObject(row);
});

it('ask keeps its place between runs, under the level that was set', async () => {
  const ask = (message: string | Uint8Array) => json('ask --as sam --in lab', message);
  expect(await ask(`p1\n${ONE_BUG}\n`)).toEqual({
    problem: 'count-above',
    code: ONE_BUG,
    mask: '101',
    level: 'tests',
    text: expect.any(String),
  });
  expect((await ask('more\n')).level).toBe('location');
  expect(await ask(Uint8Array.of(0xff, 0))).toMatchObject({ level: null, text: expect.stringContaining('not a text') });
  expect((await rung('level OFF --channel lab')).stdout).toContain('no hints');
  expect(await ask('more')).toMatchObject({ mask: null, level: null });
});

it('rehearse writes rows in order up to the limit, and stores nothing', async () => {
  writeFiles({ 'trials.jsonl': trial('a', ONE_BUG) + trial('b', CORRECT) + trial('c', '', 'not-reached') }, cwd);
  const stored = () => ['hints', 'submissions'].map((table) => query(join(cwd, 'state'), `SELECT id FROM ${table}`));
  const before = stored();
  const { stdout, stderr, exitCode } = await rung(
    'rehearse trials.jsonl --out results.jsonl --limit 2 --jobs 2 --proposers mutation',
  );
  expect(exitCode, stderr).toBe(0);
  const rows = readFileSync(join(cwd, 'results.jsonl'), 'utf8').trim().split('\n');
  expect(rows.map((row) => JSON.parse(row))).toMatchObject([
    { id: 'a', mask: '101', fix: CORRECT, proposer: 'mutation', seconds: expect.any(Number) },
    { id: 'b', mask: '111', fix: null, step: null, stepMask: null, lines: [] },
  ]);
  expect(stdout).toMatch(/fixed +1 +50.0%/);
  expect(stored()).toEqual(before);
});

it("keeps a student's control characters from the terminal", async () => {
  writeFiles({ 'escape.py': `${ONE_BUG}  # \x1b[2J\x9b` }, cwd);
  const { stdout } = await rung('hint p1 escape.py');
  expect(stdout).toContain('\\x1b[2J\\x9b');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
});

it.each([
  ['hint duoble wrong.py', 'The nearest: double.'],
  ['hint p1 nowhere.py', 'nowhere.py: there is no such file'],
  ['import nowhere', 'nowhere is not a folder'],
  ['level high', 'Choose from off, tests'],
  ['rehearse wrong.py --out x', 'wrong.py, line 1: not JSON'],
])('%s fails with the cause and no stack', async (line, cause) => {
  const { stdout, stderr, exitCode } = await rung(line);
  expect({ stdout, exitCode }).toEqual({ stdout: '', exitCode: 1 });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});
