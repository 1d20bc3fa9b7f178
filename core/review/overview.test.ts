import { expect, onTestFinished, test } from 'vitest';
import type { Level } from '../hints/level.js';
import { openStore } from '../store/store.js';
import { temporaryFolder } from '../testing/course.js';
import { addProblem, addSubmission } from '../testing/log.js';
import { failuresOf } from './failures.js';
import { type OverviewQuery, overviewOf } from './overview.js';

const HOUR = 3_600_000;
const NOW = Date.UTC(2027, 2, 15, 12);

function course() {
  const store = openStore(temporaryFolder());
  onTestFinished(() => void store.db.close());
  const [p, q] = [addProblem(store, 'p'), addProblem(store, 'q')];
  const send = (student: string, hoursAgo: number, mask: string | null, levels: Level[], problemId = p) =>
    addSubmission(store, { student, problemId, at: NOW - hoursAgo * HOUR, mask, levels });
  const overview = (query: Partial<OverviewQuery> = {}) =>
    overviewOf(store, { days: null, problemId: null, zone: 'UTC', now: NOW, ...query });
  return { store, p, q, send, overview };
}

test('a student is unstuck by the highest rung since their best, and winning back a lost test is not that', () => {
  const { send, overview } = course();
  send('a', 9, null, ['tests']);
  send('a', 8, '100', ['tests', 'location', 'operation']);
  send('a', 7, '000', ['tests']);
  send('a', 6, '010', ['location']);
  send('a', 5, '111', ['tests']);
  const { unstuck, sequels, stuck, failing, submissions } = overview();
  expect(unstuck).toEqual({ tests: 1, location: 0, operation: 1, code: 0 });
  expect(sequels).toMatchObject({ tests: { better: 2, none: 0 }, location: { better: 1 }, operation: { worse: 1 } });
  expect({ stuck, failing, submissions }).toEqual({ stuck: [], failing: 4, submissions: 5 });
});

test('those stuck longest come first, and one try is not being stuck', () => {
  const { send, overview, q } = course();
  send('once', 90, '00', ['code']);
  for (const hoursAgo of [30, 29, 28]) send('briefly', hoursAgo, '01', ['tests']);
  for (const hoursAgo of [20, 10]) send('long', hoursAgo, '01', ['location'], q);
  const listed = (query = {}) => overview(query).stuck.map((rut) => [rut.student, rut.problem, rut.submissions]);
  expect(listed()).toEqual([
    ['long', 'q', 2],
    ['briefly', 'p', 3],
  ]);
  expect(listed({ problemId: q })).toEqual([['long', 'q', 2]]);
  expect(listed({ days: 1 })).toEqual([]);
});

test("hints fall on the course's own days, across a change of the clocks, and an empty day has its column", () => {
  const { send, overview } = course();
  // In New York: 23:00 on the 13th, then 23:00 on the 14th, a day of 23 hours, and midnight.
  for (const hoursAgo of [32, 9, 8]) send('a', hoursAgo, '0', ['tests', 'location']);
  const { unit, columns } = overview({ days: 4, zone: 'America/New_York' });
  expect([unit, columns.map(({ hints }) => hints.location)]).toEqual(['day', [0, 1, 1, 1]]);
  expect(overview({ days: 1 }).unit).toBe('hour');
  expect(overview({ days: 200 }).unit).toBe('week');
});

test('only a search that found nothing counts as no checked hint', () => {
  const { store, send, overview, p } = course();
  const analyse = store.db.prepare(
    "INSERT INTO analyses (submission_id, version, problem_hash, content) VALUES (?, 1, '', ?)",
  );
  const unhinted = send('a', 3, '0', ['tests']);
  analyse.run(unhinted, '{"repair":null}');
  analyse.run(send('b', 2, '0', ['tests']), '{"repair":{}}');
  analyse.run(send('c', 1, '1', ['tests']), '{"repair":null}');
  expect([...overview().unhinted]).toEqual([[p, { count: 1, submissionId: unhinted }]]);
});

test('the tests that fail are counted over wrong programs that ran against the tests of today', () => {
  const { store, send, p, q } = course();
  for (const mask of ['100', '101', '111', null, '00']) send('a', 1, mask, []);
  send('a', 1, '000', [], q);
  expect(failuresOf(store, { problemId: p, tests: 3 })).toEqual({ wrong: 2, byTest: [0, 2, 1], uncompiled: 1 });
});
