import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { query, temporaryFolder } from '../testing/course.js';
import { migrate, readMigrations } from './migrate.js';
import { selectSettings } from './settings.js';
import { openStore } from './store.js';

const FIRST = 'CREATE TABLE a (x); INSERT INTO a VALUES (1);';

it('applies only the migrations that a database has not had', () => {
  const db = new Sqlite(':memory:');
  migrate(db, [FIRST]);
  migrate(db, [FIRST, 'ALTER TABLE a ADD y DEFAULT 2']);
  expect(db.prepare('SELECT * FROM a').all()).toEqual([{ x: 1, y: 2 }]);
});

it('leaves a database as it was when a migration fails', () => {
  const db = new Sqlite(':memory:');
  migrate(db, [FIRST]);
  expect(() => migrate(db, [FIRST, 'DELETE FROM a', 'not sql'])).toThrow('syntax error');
  expect(db.prepare('SELECT * FROM a').all()).toEqual([{ x: 1 }]);
  expect(db.pragma('user_version', { simple: true })).toBe(1);
});

it('keeps the levels of a database with the first schema, and who set them', () => {
  const data = temporaryFolder();
  const db = new Sqlite(join(data, 'rung.db'));
  migrate(db, readMigrations().slice(0, 1));
  db.exec(`INSERT INTO caps (course_id, channel, setting, changed_by, changed_at)
    VALUES (1, 'exam', 'off', 'ann', 1), (1, NULL, 'tests', 'bo', 2), (1, NULL, 'default', 'bo', 3)`);
  db.close();
  const store = openStore(data);
  expect(selectSettings(store)).toMatchObject([{ name: 'level', channel: 'exam', value: 'off', changedBy: 'ann' }]);
  store.db.close();
});

it('refuses a database from a newer release', () => {
  const data = temporaryFolder();
  query(data, 'PRAGMA user_version = 999');
  expect(() => openStore(data)).toThrow(/newer release of Rung.*Upgrade/);
});

it('names a file that is not a database', () => {
  const data = temporaryFolder();
  writeFileSync(join(data, 'rung.db'), 'some notes');
  expect(() => openStore(data)).toThrow(/rung.db is damaged .file is not a database.*rung restore/);
});
