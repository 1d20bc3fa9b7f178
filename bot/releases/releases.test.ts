// What a release stored must open whole in every later one. Each zip holds a data folder that the release wrote from the
// example course and a synthetic class on Discord, a backup of it, and what the release said of it. Never remake one.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { AMPLE_SECONDS, query, writeFiles } from '../../core/testing/course.js';
import { answerOf } from '../../core/testing/tutor.js';
import { openTutor, type Tutor } from '../../core/tutor/tutor.js';
import { checkModels } from '../../models/doctor.js';
import { isAnswer, until } from '../chat/testing/screen.js';
import { commandLine } from '../cli/testing/commands.js';
import { openDiscord } from '../discord/testing/platform.js';

const entries = Object.entries(unzipSync(readFileSync(new URL('schema-006.zip', import.meta.url))));
const files = Object.fromEntries(entries.filter(([path]) => !path.endsWith('/')));
const said = JSON.parse(Buffer.from(files['said.json']).toString());
const { accounts, channels } = said;
const wrong = (path) => readFileSync(new URL(`../../examples/wrong/${path}`, import.meta.url), 'utf8');

/** A release may empty a cache, and a restore drops what was in hand. */
const PASSING = ['repair_indexes', 'rehearsals', 'requests', 'pending_rewrite', 'sqlite_sequence'];

function rowCounts(database) {
  const db = new Sqlite(database);
  const tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const kept = tables.filter((name) => !PASSING.includes(name));
  const counts = kept.map((name) => [name, db.prepare(`SELECT count(*) FROM ${name}`).pluck().get()]);
  db.close();
  return Object.fromEntries(counts);
}

describe.for(['data', 'backup'])("schema 006's %s", (source) => {
  const { cwd, rung } = commandLine();
  const folder = source === 'data' ? 'data' : 'restored';
  const data = join(cwd, folder);
  const run = async (line) => (await rung(line, { data: folder })).stdout;
  const ask = (who, text, channel = 'dm') =>
    answerOf(tutor, { student: accounts[who], channel }, { kind: 'message', text });
  const read = async (...message) => JSON.stringify((await ask(...message)).reply);
  // Each first rebuilds an index, which takes seconds. The backup is shown to hold the same rows and sound models.
  const searchTest = test.runIf(source === 'data');
  let clock = said.stoppedAt + 60_000;
  let tutor: Tutor;
  let stored: Record<string, number>;

  beforeAll(async () => {
    writeFiles(files, cwd);
    stored = rowCounts(join(cwd, 'data', 'rung.db'));
    if (source === 'backup') expect(await rung('restore backup', { data: folder })).toMatchObject({ exitCode: 0 });
    const onFault = (error) => void Promise.reject(error);
    tutor = openTutor({ data, waitSeconds: 0, budgetSeconds: AMPLE_SECONDS, now: () => clock, onFault });
  });
  afterAll(() => tutor.close());

  test('keeps every row, and the log word for word', async () => {
    expect(rowCounts(join(data, 'rung.db'))).toMatchObject(stored);
    expect(query(data, 'PRAGMA foreign_key_check')).toEqual([]);
    expect(JSON.parse(await run('log --json --limit 100')).hints).toMatchObject(said.log);
  });

  test('keeps its models', async () => {
    expect(await checkModels(join(data, 'models'))).toMatchObject(Array(5).fill({ ok: true }));
    expect(JSON.parse(await run('mistakes --json')).clusters).toHaveLength(said.mistakes);
  });

  searchTest('mends a program with its model', async () => {
    const hint = await run(
      `hint count-peaks ${join(writeFiles({ 'a.c': wrong('count-peaks/one-bug.c') }), 'a.c')} --proposers ccm --json`,
    );
    expect(JSON.parse(hint)).toMatchObject({ proposer: 'ccm' });
  });

  test('keeps its rules', async () => {
    const rules = await run('rules');
    for (const rule of ['Europe/Lisbon', '3650 days', '40 submissions', '45 s', '2%', accounts.ta, channels.staff])
      expect(rules).toContain(rule);
    expect(await run(`why --channel ${channels.exam}`)).toMatch(/Level `location`/);
    expect(await run('why --problem parking-fee')).toMatch(/Level `operation`/);
    expect(await read('solved', 'problems')).not.toContain('run-length');
  });

  test('a student climbs on from the rung that they had reached, with no new search', async () => {
    expect(await ask('climbing', 'more')).toMatchObject({
      problem: 'count-peaks',
      mask: '0101011',
      level: 'operation',
    });
    expect(await read('climbing', 'more')).toContain('pos < n - 1');
    expect(query(data, 'SELECT count(*) AS count FROM submissions')).toEqual([{ count: stored.submissions }]);
    expect(await ask('second', 'more')).toMatchObject({ problem: 'longest-streak', level: 'location' });
  });

  searchTest('a spent budget stays spent, and the step that was paid for stays free', async () => {
    expect(await read('spent', 'more')).toContain('value > runner_up');
    await ask(
      'spent',
      `second-largest\n${wrong('second-largest/two-bugs.py').replace('value < runner_up', 'value > runner_up')}`,
    );
    for (const _ of [1, 2]) await ask('spent', 'more');
    expect(await ask('spent', 'more')).toMatchObject({ level: 'operation' });
  });

  searchTest('code that was waiting for its problem is still there', async () => {
    expect(await ask('drafting', 'receipt')).toMatchObject({ code: wrong('receipt/layout.py').trimEnd() });
  });

  test.runIf(source === 'data')('the request that was queued is answered on Discord', async () => {
    const chat = await openDiscord();
    const student = chat.person();
    chat.standIn.accounts.set(accounts.queued, chat.standIn.accounts.get(student.id));
    const bot = await chat.startBot({ tutor, webUrl: 'http://127.0.0.1:1' });
    expect((await until(() => student.seen.find(isAnswer))).text).toMatch(/second-largest.*passes \d of 7/s);
    await until(() => tutor.queue.size() === 0);
    await bot.stop();
    await chat.standIn.close();
  });

  test('its lock holds when the time comes', async () => {
    clock = Date.parse('2027-01-15T10:00Z');
    expect(await ask('climbing', 'more')).toMatchObject({ level: null });
  });
});
