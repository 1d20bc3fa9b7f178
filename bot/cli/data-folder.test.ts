/** What the commands do with a data folder that is missing, unused or damaged. */
import { existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { openStore } from '../../core/store/store.js';
import { query } from '../../core/testing/course.js';
import { addProblem } from '../../core/testing/log.js';
import { addVisit, filesHolding, NOW } from '../../core/testing/records.js';
import { commandLine } from './testing/commands.js';

const { cwd, rung } = commandLine();

function dataFolder(name: string, problems: string[]): string {
  const store = openStore(join(cwd, name), undefined, { create: true });
  for (const id of problems) addProblem(store, id);
  store.db.close();
  return join(cwd, name, 'rung.db');
}

it.each([
  'level off',
  'lock 2099-01-15 9am to 11am',
  'courses',
  'ask --as ann --in dm',
  'train',
  'login',
  'backup copy',
])('`rung %s` refuses a folder with no database, and does not make it', async (line) => {
  const { exitCode, stderr } = await rung(line, { data: 'mistyped' });
  expect([exitCode, existsSync(join(cwd, 'mistyped'))]).toEqual([1, false]);
  expect(stderr).toMatch(/mistyped holds no database.*--data.*rung import/);
});

it('sets no rule in a database that holds no course', async () => {
  dataFolder('unused', []);
  const { exitCode, stderr } = await rung('level off', { data: 'unused' });
  expect([exitCode, query(join(cwd, 'unused'), 'SELECT * FROM settings')]).toEqual([1, []]);
  expect(stderr).toContain('unused holds no problems');
});

it.each<[string, string, (path: string) => void]>([
  ['emptied', 'is empty', (path) => truncateSync(path, 0)],
  ['cut', 'is damaged', (path) => truncateSync(path, 20_000)],
  ['overwritten', 'is damaged', (path) => writeFileSync(path, 'some notes')],
])('says that a database that was %s %s, and leaves it as it is', async (data, state, spoil) => {
  const path = dataFolder(data, ['p']);
  spoil(path);
  const before = readFileSync(path);
  const { exitCode, stderr } = await rung('backup copy', { data });
  expect(stderr).toMatch(new RegExp(`rung.db ${state}.*rung restore`));
  expect([exitCode, existsSync(join(cwd, 'copy')), readFileSync(path).equals(before)]).toEqual([1, false, true]);
});

it('finds damage in a page that opening the database does not read', async () => {
  const path = dataFolder('holed', ['p']);
  const [{ page }] = query(
    dirname(path),
    "SELECT rootpage AS page FROM sqlite_schema WHERE name = 'settings_by_scope'",
  );
  writeFileSync(path, readFileSync(path).fill(0xff, (page - 1) * 4096, page * 4096));
  for (const line of ['backup copy', 'log'])
    expect((await rung(line, { data: 'holed' })).stderr).toMatch(/is damaged.*rung restore/);
});

it('forgets a student who wrote only while the example course was served', async () => {
  dataFolder('real', ['p']);
  const demo = openStore(join(cwd, 'real/demo'), undefined, { create: true });
  addVisit(demo, addProblem(demo, 'example'), 'zelda', NOW);
  demo.db.close();
  expect((await rung('forget zelda', { data: 'real' })).stderr).toContain('1 submission in the example course');
  expect(filesHolding(join(cwd, 'real'), 'zelda')).toEqual([]);
});
