// A staff command does what it reports, or changes nothing.
import { describe, expect, test } from 'vitest';
import { plainText } from '../../common/reply.js';
import { ruling } from '../../hints/rules/ruling.js';
import { upsertChannelName } from '../../store/channels.js';
import { selectAccounts } from '../../store/records.js';
import { insertSetting, selectChanges, selectSettings } from '../../store/settings.js';
import { enrolStudent, selectOptionalStudent, updateSeen } from '../../store/students.js';
import { addProblem } from '../../testing/log.js';
import { deskOf, NOW, temporaryStore } from '../../testing/records.js';
import { Unconfirmed } from './confirmation.js';
import { explain } from './explain.js';
import { joinAccounts, readStaffChannel, roleOf, setRole } from './people.js';
import { lock, setLevel, setRate, setRelease, setStart, setZone, unlock } from './rules.js';
import { linkServer } from './servers.js';

const ANN = '100000000000000123';
const LAB = '200000000000000456';

function course() {
  const store = temporaryStore();
  const clock = { now: NOW };
  const desk = { ...deskOf(store), now: () => clock.now, confirmed: false };
  updateSeen(store, enrolStudent(store, ANN), 'Änn Lee', NOW);
  enrolStudent(store, 'sam');
  upsertChannelName(store, LAB, 'lab');
  const rulesIn = (channel) =>
    ruling(selectSettings(store), desk.defaults, { channel, problemId: null, studentId: null }, clock.now);
  const capIn = (channel) => rulesIn(channel).cap.value;
  return { store, desk, clock, capIn, sure: { ...desk, confirmed: true } };
}

describe('a cap', () => {
  const SPELLINGS = [
    ...['DM', 'DMs', '#dm', 'Direct messages'].map((typed) => [typed, 'dm']),
    ...['lab', '#Lab', `<#${LAB}>`, `<#${LAB}|lab>`, `https://discord.com/channels/1/${LAB}`].map((typed) => [
      typed,
      LAB,
    ]),
    ['c0123abcd', 'C0123ABCD'],
    ['#quiz', 'Quiz'],
  ];

  test.each(SPELLINGS)('on %s holds in %s, and there alone', (channel, id) => {
    const { desk, capIn } = course();
    setLevel(desk, 'off', { channel });
    expect([capIn(id), capIn('elsewhere')]).toEqual(['off', 'code']);
    expect(plainText(explain(desk, { channel }))).toContain('Level `off`');
    setLevel(desk, 'default', { channel });
    expect(capIn(id)).toBe('code');
  });

  test.each(SPELLINGS)('that was stored as %s holds in %s, until another is set there', (channel, id) => {
    const { desk, store, capIn } = course();
    insertSetting(store, { name: 'level', value: 'off', channel, changedBy: 'staff', changedAt: 0 });
    expect(capIn(id)).toBe('off');
    setLevel(desk, 'location', { channel: id });
    expect(capIn(id)).toBe('location');
  });

  test('on a name holds from the first request in the channel of that name', () => {
    const { desk, store, capIn } = course();
    expect(plainText(setLevel(desk, 'off', { channel: '#exam' }))).toContain('No student has asked');
    upsertChannelName(store, '77', 'exam');
    expect(capIn('77')).toBe('off');
  });

  test('on direct messages is not one on a channel called dm', () => {
    const { desk, store, capIn } = course();
    upsertChannelName(store, '77', 'dm');
    setLevel(desk, 'off', { channel: 'DM' });
    setLevel(desk, 'tests', { channel: '#dm' });
    expect([capIn('dm'), capIn('77')]).toEqual(['off', 'tests']);
  });

  test('on Slack takes a new id, and queries a new name', () => {
    const { desk, capIn } = course();
    linkServer(desk, { platform: 'slack', server: 'T0123ABCD' });
    expect(() => setLevel(desk, 'off', { channel: '#exam' })).toThrow(Unconfirmed);
    setLevel(desk, 'off', { channel: 'C0123ABCD' });
    expect(capIn('C0123ABCD')).toBe('off');
  });

  test('that was never set is not reported as removed', () => {
    expect(plainText(setLevel(course().desk, 'default', { channel: 'lba' }))).toContain('was not set');
  });
});

test('a name is refused where only an id can work', () => {
  const { desk, store } = course();
  expect(['#lab', `<#${LAB}>`, 'OFF'].map((typed) => readStaffChannel(store, 'discord', typed))).toEqual([
    LAB,
    LAB,
    null,
  ]);
  expect(() => readStaffChannel(store, 'slack', '#course-staff')).toThrow('not the id of a channel');
  expect(() => linkServer(desk, { platform: 'discord', server: 'CS101' })).toThrow('not the id of a server');
});

describe('a mistyped person', () => {
  test.each([
    ['support', (desk) => setStart(desk, 'sma', 'location'), 'nobody called'],
    ['support by id', (desk) => setStart(desk, ANN.replace('23', '32'), 'location'), ANN],
    ['same-student, first', (desk) => joinAccounts(desk, 'Ann Le', 'sam'), 'Änn Lee'],
    ['same-student, second', (desk) => joinAccounts(desk, ANN, 'samm'), 'nearest: sam'],
    ['role', (desk) => setRole(desk, 'somebody', 'ta'), 'nobody called'],
    ['role by name', (desk) => setRole(desk, 'änn lee', 'ta'), `is ${ANN}`],
  ])('in %s changes nothing', (_, command, message) => {
    const { desk, store } = course();
    const before = selectAccounts(store);
    expect(() => command(desk)).toThrow(message);
    expect([selectAccounts(store), selectChanges(store, 1)]).toEqual([before, []]);
  });

  test('does not pass for a member of staff who has lost their role', () => {
    const { desk, store } = course();
    setRole(desk, '<@U0123ABCD|tom>', 'ta');
    expect(() => setRole(desk, 'U0123ABDC', 'none')).toThrow('nearest: U0123ABCD');
    expect(roleOf(store, 'U0123ABCD', null)).toBe('ta');
  });
});

test('a student is found in any letter case, and a new one by an id or a confirmation', () => {
  const { desk, sure, store } = course();
  for (const typed of ['SAM', '@änn lee', `<@${ANN}>`, 'U0123ABCD']) setStart(desk, typed, 'location');
  setStart(sure, 'newcomer', 'location');
  expect(
    selectAccounts(store)
      .map(({ name }) => name)
      .sort(),
  ).toEqual([ANN, 'U0123ABCD', 'newcomer', 'sam']);
});

test('a known student keeps their name when joined to a new account, in either order', () => {
  const { desk, store } = course();
  joinAccounts(desk, 'U0123ABCD', 'Änn Lee');
  expect(selectOptionalStudent(store, 'U0123ABCD')).toMatchObject({ name: ANN, displayName: 'Änn Lee' });
  expect(plainText(joinAccounts(desk, 'U0123ABCD', 'Änn Lee'))).toContain('already one student');
});

test('a double click makes one lock, which one unlock lifts, and one entry in the log', () => {
  const { desk, store, clock, capIn } = course();
  setZone(desk, 'UTC');
  for (const typed of ['now for 2 hours', 'until 18:00', 'tomorrow 9am to 11am']) {
    lock(desk, typed);
    clock.now += 300;
    lock(desk, typed);
    unlock(desk);
    expect(selectSettings(store).map(({ name }) => name)).toEqual(['zone']);
  }
  expect(capIn('dm')).toBe('code');
  setRate(desk, '5');
  setRate(desk, '5');
  expect(selectChanges(store, 2).map(({ name }) => name)).toEqual(['rate', 'lock']);
});

test('lifting one of two locks says that the other holds', () => {
  const { desk } = course();
  for (const typed of ['now for 1 hour', 'now for 2 hours']) lock(desk, typed);
  expect(plainText(unlock(desk, '1'))).toContain('Another lock still holds');
});

test('a mistyped year does not open a problem that is still hidden', () => {
  const { desk, sure, store } = course();
  addProblem(store, 'exam');
  setZone(desk, 'UTC');
  setRelease(desk, 'exam', '2027-02-01 09:00');
  expect(() => setRelease(desk, 'exam', '2026-02-02 09:00')).toThrow('would open at once');
  expect(plainText(setRelease(sure, 'exam', '2026-02-02 09:00'))).toContain('It is open now');
});
