// Reads the schema, so that a new table about a submission cannot be left out of erasure unnoticed.
import { expect, test } from 'vitest';
import { addProblem } from '../../testing/log.js';
import { addVisit, DAY, NOW, temporaryStore } from '../../testing/records.js';
import { eraseOwnData } from './own-data.js';
import { purgeExpired } from './retention.js';

const ABOUT_A_SUBMISSION = `SELECT name FROM sqlite_schema, pragma_foreign_key_list(name)
  WHERE type = 'table' AND "table" IN ('submissions', 'tickets') AND on_delete = 'CASCADE'`;

test.each([
  ["a student's own erasure, which keeps their latest submission's row", (store, id) => eraseOwnData(store, id, NOW)],
  ['retention', (store) => purgeExpired(store, NOW + 181 * DAY)],
])('every table about a submission is emptied by %s', async (_, erase) => {
  const store = temporaryStore();
  const studentId = addVisit(store, addProblem(store, 'p1'), 'ann', NOW);
  const tables = store.db.prepare(ABOUT_A_SUBMISSION).pluck().all();
  const filled = () => tables.filter((table) => store.db.prepare(`SELECT 1 FROM ${table}`).get());
  expect(filled()).toEqual(tables);
  await erase(store, studentId);
  expect(filled()).toEqual([]);
});
