import { expect, onTestFinished, test } from 'vitest';
import type { Level } from '../../common/level.js';
import type { Outcome } from '../../hints/preview.js';
import { openStore } from '../../store/store.js';
import { openTicket, updateClaim } from '../../store/tickets.js';
import { temporaryFolder } from '../../testing/course.js';
import { addProblem, addSubmission } from '../../testing/log.js';
import { deskOf } from '../../testing/records.js';
import { record } from '../../tutor/staff/desk.js';
import { failuresOf } from './failures.js';
import { type OverviewQuery, overviewOf } from './overview.js';

const HOUR = 3_600_000;
const NOW = Date.UTC(2027, 2, 15, 12);

function course() {
  const store = openStore(temporaryFolder(), undefined, { create: true });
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
  expect(listed({ days: 1 })).toEqual(listed());
  for (const hoursAgo of [2, 1]) send('today', hoursAgo, '01', ['tests']);
  for (const hoursAgo of [2000, 1000]) send('gone', hoursAgo, '01', ['tests']);
  expect(listed({ days: 1 }).map(([student]) => student)).toEqual(['long', 'today', 'briefly', 'gone']);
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

test('a place alone is no checked hint, and one in another language is not counted', () => {
  const { store, overview, p } = course();
  const send = (student: string, outcome: Outcome, mask: string | null, levels: Level[]) =>
    addSubmission(store, { student, problemId: p, at: NOW, mask, levels, outcome });
  send('a', 'none', '0', ['tests', 'location']);
  const latest = send('b', 'place', '0', ['tests', 'location']);
  send('c', 'fix', '0', ['tests']);
  send('d', 'passes', '1', ['tests']);
  send('e', 'language', null, []);
  const { unhinted, failing, ratings, sequels } = overview();
  expect([failing, ...unhinted]).toEqual([3, [p, { count: 2, submissionId: latest }]]);
  expect([ratings.tests.hints, ratings.location.hints, sequels.location.none]).toEqual([3, 1, 1]);
});

test('a repeat is not a hint shown, though its rating counts', () => {
  const { store, send, overview } = course();
  send('a', 1, '01', ['location', 'location']);
  store.db.exec("UPDATE hints SET kind = 'again', helpful = 1 WHERE id = 2");
  expect(overview().ratings.location).toEqual({ hints: 1, helpful: 1, rated: 1 });
});

test('a period is measured against what came before it, and counts only what is within it', () => {
  const { send, overview } = course();
  for (const student of ['gains', 'regains', 'stays']) send(student, 30, '110', ['tests', 'location']);
  send('gains', 2, '111', ['tests']);
  send('regains', 3, '000', ['tests']);
  send('regains', 2, '100', ['tests']);
  send('stays', 1, '110', ['tests']);
  const { unstuck, sequels, stuck, submissions } = overview({ days: 1 });
  expect([submissions, unstuck]).toEqual([4, { tests: 0, location: 1, operation: 0, code: 0 }]);
  expect(sequels.location).toEqual({ better: 1, same: 1, worse: 1, none: 0 });
  expect(stuck.map((rut) => [rut.student, rut.submissions, rut.since])).toEqual([
    ['stays', 2, NOW - 30 * HOUR],
    ['regains', 3, NOW - 30 * HOUR],
  ]);
});

test('a call that nobody has claimed is listed in every period', () => {
  const { store, send, overview } = course();
  for (const student of ['waits', 'helped']) openTicket(store, send(student, 50, '0', ['tests']), NOW - 50 * HOUR);
  updateClaim(store, 2, 'ta', NOW);
  expect(overview({ days: 1 })).toMatchObject({ tickets: { opened: 0, unclaimed: 1 }, calls: [{ student: 'waits' }] });
});

test.for([null, 1])('who has solved a problem is not stuck on it, until it gains a test (days: %s)', (days) => {
  const { store, send, overview } = course();
  addProblem(store, 'p', ['x', 'y']);
  for (const [i, mask] of ['11', '00', '01', '01'].entries()) send('a', 40 - 12 * i, mask, ['tests']);
  expect(overview({ days })).toMatchObject({ stuck: [], unstuck: { tests: 0 } });
  addProblem(store, 'p', ['x', 'y', 'z']);
  for (const hoursAgo of [2, 1]) send('a', hoursAgo, '110', ['tests']);
  expect(overview({ days }).stuck).toMatchObject([{ student: 'a', submissions: 2 }]);
});

test('nobody is stuck on a problem that has been closed', () => {
  const { store, send, overview, p } = course();
  for (const hoursAgo of [2, 1]) send('a', hoursAgo, '01', ['tests']);
  record(deskOf(store), 'closed', true, { problemId: p });
  expect(overview()).toMatchObject({ stuck: [], failing: 2 });
});

test('when the tests change, programs are compared on the tests that both were run on', () => {
  const { store, send, overview, p } = course();
  const sendSame = (at: number, mask: string) =>
    addSubmission(store, { student: 'unchanged', problemId: p, at, mask, levels: ['location'], code: 'same' });
  addProblem(store, 'p', ['x', 'y', 'dropped']);
  send('edited', 9, '100', ['tests']);
  send('better', 9, '101', ['code']);
  sendSame(NOW - HOUR, '100');
  addProblem(store, 'p', ['added', 'y', 'x']);
  send('edited', 1, '101', ['tests']);
  send('better', 1, '011', ['tests']);
  sendSame(NOW, '111');
  const { unstuck, sequels, stuck } = overview();
  expect(unstuck).toEqual({ tests: 0, location: 0, operation: 0, code: 1 });
  expect(sequels).toMatchObject({ tests: { better: 0, same: 1 }, location: { same: 1 }, code: { better: 1 } });
  expect(stuck.map(({ student }) => student)).toEqual(['edited']);
});

test("the tests that fail are counted over wrong programs that ran on today's tests, in today's order", () => {
  const { store, send, p, q } = course();
  addProblem(store, 'p', ['x', 'y', 'replaced']);
  send('a', 3, '000', []);
  addProblem(store, 'p', ['z', 'y', 'x']);
  send('a', 2, '011', []);
  addProblem(store, 'p', ['x', 'y', 'z']);
  for (const mask of ['100', '101', '111', null]) send('a', 1, mask, []);
  send('a', 1, '000', [], q);
  expect(failuresOf(store, { problemId: p })).toMatchObject({ wrong: 3, byTest: [0, 2, 2], uncompiled: 1 });
});
