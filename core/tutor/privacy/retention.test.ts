import { expect, it } from 'vitest';
import { plainText } from '../../common/reply.js';
import { hasIndex, upsertIndex } from '../../store/repair-indexes.js';
import { selectReveals } from '../../store/reveals.js';
import { transaction } from '../../store/store.js';
import { selectOptionalStudent } from '../../store/students.js';
import { addProblem } from '../../testing/log.js';
import { addVisit, DAY, deskOf, dump, filesHolding, NOW, temporaryStore } from '../../testing/records.js';
import { setStart } from '../staff/rules.js';
import { purgeExpired, retentionDays, setRetention } from './retention.js';

it.each([
  ['90', 90],
  [' 90 Days ', 90],
  ['12w', 84],
  ['6 months', 180],
  ['1 year', 365],
  ['default', 180],
])('reads %j as %i days', (typed, days) => {
  const store = temporaryStore();
  expect(plainText(setRetention(deskOf(store), typed))).toContain(`deleted after ${days} days`);
  expect(retentionDays(store)).toBe(days);
});

it('refuses a TA, and a period that is none, endless or unclear', () => {
  const store = temporaryStore();
  expect(() => setRetention(deskOf(store, 'ta'), '30')).toThrow('Only an instructor');
  for (const typed of ['', '0', '-5', 'forever', '11 years', '6m', '1.5']) {
    expect(() => setRetention(deskOf(store), typed)).toThrow('from 1 to 3650 days');
  }
  expect(retentionDays(store)).toBe(180);
});

it('purges each course by its own period, and keeps the budget of a student who may come back', async () => {
  const store = temporaryStore();
  const other = temporaryStore('other', store.folder);
  const problemId = addProblem(store, 'p');
  const away = addVisit(store, problemId, 'away', NOW - 31 * DAY);
  addVisit(store, problemId, 'recent', NOW - 29 * DAY);
  addVisit(other, addProblem(other, 'p'), 'elsewhere', NOW - 31 * DAY);
  expect(plainText(setRetention(deskOf(store), '30'))).toContain('will delete 1 older submission for good');

  expect(await purgeExpired(store, NOW)).toEqual({ submissions: 1, requests: 1, drafts: 1, students: 0 });
  expect(selectReveals(store, away, problemId)).toMatchObject([{ tokens: 5 }]);
  store.db.exec('DELETE FROM reveals');
  expect(dump(store)).not.toMatch(/away-wrote|Name of away/);
  expect(dump(store)).toMatch(/recent-wrote.*elsewhere-wrote/);
});

it('removes a student who has left from the file, but not one who is active or has a setting', async () => {
  const store = temporaryStore();
  const problemId = addProblem(store, 'p');
  for (const name of ['departed', 'supported', 'active']) addVisit(store, problemId, name, NOW - 181 * DAY);
  const active = addVisit(store, problemId, 'active', NOW - DAY);
  setStart(deskOf(store), 'supported', 'location');
  await purgeExpired(store, NOW);
  expect(filesHolding(store.folder, 'departed')).toEqual([]);
  expect(selectOptionalStudent(store, 'supported')).toMatchObject({ displayName: null });
  expect(selectReveals(store, active, problemId)).toHaveLength(2);
});

it('lets other work run between batches, and stops if the service does', async () => {
  const store = temporaryStore();
  const problemId = addProblem(store, 'p');
  transaction(store, () => {
    for (let at = 0; at < 200; at++) addVisit(store, problemId, 'ann', at);
  });
  const left = () => store.db.prepare('SELECT count(*) FROM submissions').pluck().get();
  const purging = purgeExpired(store, NOW);
  while (left() === 200) await new Promise(setImmediate);
  expect(left()).toBe(150);
  store.db.close();
  expect(await purging).toMatchObject({ submissions: 50 });
});

it('drops an index of a history that has since changed', async () => {
  const store = temporaryStore();
  const keys = [
    { problemId: addProblem(store, 'p'), contentHash: 'p', version: 1 },
    { problemId: addProblem(store, 'q'), contentHash: 'earlier', version: 1 },
  ];
  for (const key of keys) upsertIndex(store, key, '{}');
  await purgeExpired(store, NOW);
  expect(keys.map((key) => hasIndex(store, key))).toEqual([true, false]);
});
