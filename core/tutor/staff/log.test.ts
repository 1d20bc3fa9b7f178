import { expect, it } from 'vitest';
import { plainText } from '../../common/reply.js';
import { addProblem } from '../../testing/log.js';
import { addVisit, deskOf, NOW, temporaryStore } from '../../testing/records.js';
import { readFilter, recentHints } from './log.js';
import { setZone } from './rules.js';

function inNewYork() {
  const desk = deskOf(temporaryStore(), 'ta');
  setZone(desk, 'America/New_York');
  return desk;
}

it.each([
  ['2027-01-10', '2027-01-10T05:00Z', '2027-01-11T05:00Z'],
  ['13.01.2027', '2027-01-13T05:00Z', '2027-01-14T05:00Z'],
  ['Dec 1', '2026-12-01T05:00Z', '2026-12-02T05:00Z'],
  ['1 December', '2026-12-01T05:00Z', '2026-12-02T05:00Z'],
  ['Jan 15', '2027-01-15T05:00Z', '2027-01-16T05:00Z'],
  ['jan 14', '2027-01-14T05:00Z', '2027-01-15T05:00Z'],
  ['July 4', '2026-07-04T04:00Z', '2026-07-05T04:00Z'],
  ['Monday', '2027-01-11T05:00Z', '2027-01-12T05:00Z'],
  ['today', '2027-01-15T05:00Z', '2027-01-16T05:00Z'],
  ['yesterday', '2027-01-14T05:00Z', '2027-01-15T05:00Z'],
  ['9am', '2027-01-14T14:00Z', '2027-01-14T14:00Z'],
  ['6am', '2027-01-15T11:00Z', '2027-01-15T11:00Z'],
  ['2 hours ago', '2027-01-15T10:00Z', '2027-01-15T10:00Z'],
  ['2h', '2027-01-15T10:00Z', '2027-01-15T10:00Z'],
  ['90 mins', '2027-01-15T10:30Z', '2027-01-15T10:30Z'],
  ['7 days', '2027-01-08T12:00Z', '2027-01-08T12:00Z'],
  ['1 Mar', '2026-03-01T05:00Z', '2026-03-02T05:00Z'],
  ['2027-01-10 00:00', '2027-01-10T05:00Z', '2027-01-10T05:00Z'],
  ['2027-01-10T08:30:00Z', '2027-01-10T08:30Z', '2027-01-10T08:30Z'],
  ['2027-06-30', '2027-06-30T04:00Z', '2027-07-01T04:00Z'],
])("reads %j in the course's zone, as a start and as an end", (typed, from, until) => {
  const { store } = inNewYork();
  expect(readFilter(store, { from: typed }, NOW).from).toBe(Date.parse(from));
  expect(readFilter(store, { to: typed }, NOW).until).toBe(Date.parse(until));
});

it.each([
  [{ from: '02/01/2027' }, 'more than one way'],
  [{ from: 'tomorrow' }, 'only the past'],
  [{ to: 'soonish' }, 'cannot read "soonish"'],
  [{ from: 'Jan 14', to: 'Jan 12' }, 'ends before it starts'],
  [{ student: 'nobody' }, 'has not heard from'],
  [{ level: 'all' }, 'not one of tests'],
])('refuses %j', (filter, message) => {
  expect(() => readFilter(inNewYork().store, filter, NOW)).toThrow(message);
});

it("shows staff the course's latest hints in one message", () => {
  const desk = inNewYork();
  const { store } = desk;
  const [p, q] = [addProblem(store, 'p'), addProblem(store, 'q')];
  expect(plainText(recentHints(desk))).toBe('The log has no such hints.');
  for (let i = 0; i < 6; i++) addVisit(store, p, 'ann', NOW - i);
  store.db.prepare('UPDATE hints SET text = ?').run('✅'.repeat(1500));
  addVisit(store, q, 'bob', NOW + 1);
  const other = temporaryStore('other', store.folder);
  addVisit(other, addProblem(other, 'p'), 'elsewhere', NOW + 2);

  const all = plainText(recentHints(desk));
  expect(all).toMatch(/^Fri 15 Jan 2027, 07:00 .*`Name of bob` on `q` in channel `help`, tests\n {4}Look at bob/);
  expect(all).toContain('have the rest');
  expect(all.length).toBeLessThan(1800);
  expect(plainText(recentHints(desk, { student: '@name of BOB', problem: 'Q' }))).not.toMatch(/of ann|the rest/);
});
