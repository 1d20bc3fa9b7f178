import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { reuseStatements } from './statements.js';

it('a statement that is used again keeps nothing of its last use', () => {
  const db = new Sqlite(':memory:');
  reuseStatements(db);
  const sql = 'SELECT 1 AS n UNION SELECT 2';
  expect(db.prepare(sql)).toBe(db.prepare(sql));
  expect(db.prepare(sql).pluck().safeIntegers().get()).toBe(1n);
  expect(db.prepare(sql).raw().get()).toEqual([1]);
  for (const row of db.prepare(sql).iterate()) expect(db.prepare(sql).all()).toContainEqual(row);
  expect(db.prepare(sql).get()).toEqual({ n: 1 });
});
