/** What several sources of history come to in the database. */
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { identityHasher } from '../../store/identities.js';
import { openStore } from '../../store/store.js';
import { type Files, query, temporaryFolder } from '../../testing/course.js';
import { importCourse } from '../import.js';
import { CSV, GRADESCOPE, importInto, PROGSNAP, RIGHT, read, WRONG } from './testing/samples.js';

/** The input is too long to be varied, which keeps building an index short. */
const PROBLEM: Files = {
  'problems/double/problem.yaml': 'title: Twice\nlanguage: python\ntime_limit_ms: 1000\n',
  'problems/double/solution.py': RIGHT,
  'problems/double/tests/1.in': `2${' '.repeat(1000)}\n`,
  'problems/double/tests/1.out': '4\n',
};
const DOUBLE = { problems: ['double'] };
const row = (student: string, code: string) => JSON.stringify({ problem: 'double', student, code });

const base = mkdtempSync(join(tmpdir(), 'rung-test-'));
afterAll(() => rmSync(base, { recursive: true }));
let ready: Promise<unknown> | undefined;

async function course(): Promise<string> {
  ready ??= importInto(base, PROBLEM);
  await ready;
  const data = temporaryFolder();
  cpSync(base, data, { recursive: true });
  return data;
}

const rows = (data: string, columns = 'student, code') =>
  query(data, `SELECT ${columns} FROM history ORDER BY position`).map((each) => Object.values(each as object));
const everything = (data: string) =>
  ['problems', 'history', 'identities', 'repair_indexes'].map((table) => query(data, `SELECT * FROM ${table}`));

function forget(data: string, identity: string): void {
  const store = openStore(data);
  store.db.prepare('INSERT INTO forgotten VALUES (?, ?)').run(store.courseId, identityHasher(store)(identity));
  store.db.close();
}

it('adds each source to the others, under one pseudonym for each student, and a repeat changes nothing', async () => {
  const data = await course();
  await importInto(data, PROGSNAP);
  await importInto(data, GRADESCOPE, DOUBLE);
  expect(rows(data)).toEqual([
    ['student-1', WRONG],
    ['student-1', RIGHT],
    [null, RIGHT],
    ['student-2', `#\n${WRONG}`],
    ['student-3', `#\n${WRONG}`],
  ]);
  const before = everything(data);
  expect(JSON.stringify(before)).not.toMatch(/s17|Ann|Ray|example\.edu/);

  for (const files of [PROGSNAP, GRADESCOPE, PROBLEM]) {
    expect((await importInto(data, files, DOUBLE)).problems).toMatchObject([{ change: 'unchanged', lost: 0 }]);
  }
  expect(everything(data)).toEqual(before);
});

it("regrades every source's rows when the tests change, and keeps those that the folder has lost", async () => {
  const data = await course();
  await importInto(data, { ...PROBLEM, 'history.jsonl': row('zed', RIGHT) });
  await importInto(data, PROGSNAP);
  expect(rows(data, 'mask').flat()).toEqual(['1', '1', '1', '1']);

  const harder = {
    ...PROBLEM,
    'problems/double/tests/1.in': `3${' '.repeat(1000)}`,
    'problems/double/tests/1.out': '6',
  };
  expect((await importInto(data, harder)).problems).toMatchObject([
    { change: 'updated', lost: 0, absent: 1, regraded: { nowWrong: 1, nowCorrect: 0 } },
  ]);
  expect(rows(data, 'mask').flat()).toEqual(['0', '1', '1', '1']);
});

it('joins two pseudonyms when a source ties an email to an id, and keeps namesakes apart', async () => {
  const data = await course();
  const table = (...people: string[]) => ({ 'a.csv': `sid,email,name,code\n${people.join('\n')}\n` });
  await importInto(data, table('s1,,Al Roe,1', ',al@example.edu,,2', 's2,n/a,Al Roe,3', 's3,n/a,,4'), DOUBLE);
  expect(rows(data, 'student').flat()).toEqual(['student-1', 'student-2', 'student-3', 'student-4']);
  await importInto(data, table('S1,AL@example.edu,,2'), DOUBLE);
  expect(rows(data, 'student').flat()).toEqual(['student-1', 'student-1', 'student-3', 'student-4']);
  expect(query(data, "SELECT * FROM identities WHERE pseudonym = 'student-2'")).toEqual([]);
});

it('leaves out, and counts, a student who was erased under any of their names', async () => {
  const data = await course();
  forget(data, 'Ann@example.edu');
  expect((await importInto(data, GRADESCOPE, DOUBLE)).forgotten).toBe(1);
  expect(rows(data, 'code').flat()).not.toContain(RIGHT);
  expect(query(data, 'SELECT DISTINCT pseudonym FROM identities')).toHaveLength(2);
});

it('knows an id whose zeros a spreadsheet has dropped', async () => {
  const data = await course();
  await importInto(data, { 'a.csv': 'sid,code\n00123,1\n123,2\n123.0,3\n1230,4\n' }, DOUBLE);
  expect(rows(data, 'student').flat()).toEqual(['student-1', 'student-1', 'student-1', 'student-2']);
});

it('stores nothing if a student is erased while it runs', async () => {
  const data = await course();
  const before = everything(data);
  const store = openStore(data);
  const meanwhile = (stage: string, done: number) =>
    stage === 'Checking references' && done === 0 && forget(data, 's18');
  await expect(importCourse(store, await read(CSV), { progress: meanwhile, say() {} })).rejects.toThrow(
    'changed the course meanwhile',
  );
  store.db.close();
  expect(everything(data)).toEqual(before);
});
