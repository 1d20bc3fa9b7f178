import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { query, temporaryFolder } from '../testing/course.js';
import { migrate } from './migrate.js';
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

it('refuses a database from a newer release', () => {
  const data = temporaryFolder();
  query(data, 'PRAGMA user_version = 999');
  expect(() => openStore(data)).toThrow(/newer release of Rung.*Upgrade/);
});

it('names a file that is not a database', () => {
  const data = temporaryFolder();
  writeFileSync(join(data, 'rung.db'), 'some notes');
  expect(() => openStore(data)).toThrow(/Cannot open .*rung.db: file is not a database.*--data/);
});
