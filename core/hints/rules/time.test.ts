import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { InputError } from '../../common/input-error.js';
import { readPastPeriod } from './past.js';
import { readPeriod } from './period.js';
import { readComingTime, showPeriod } from './time.js';
import { readZone } from './zone.js';

const ZONE = 'America/New_York';
/** A Monday, 07:00 there. */
const NOW = Date.parse('2030-01-07T12:00Z');
const local = (time) => DateTime.fromMillis(time, { zone: ZONE }).toFormat('yyyy-MM-dd HH:mm');

test.each([
  '2030-01-15 09:00 to 12:00',
  '2030-01-15T09:00 - 2030-01-15T12:00',
  'Jan 15 9am to 12pm',
  'from 15 January 2030 9:00 until 12:00',
  '15.01.2030 09:00 to 12:00',
  '1/15/2030 9am-12pm',
  'JAN 15 at 9am for 3 hours',
  '2030-01-15 14:00 UTC for 2h 60min',
])('%j is the same exam', (typed) => {
  expect(Object.values(readPeriod(typed, ZONE, NOW).value).map(local)).toEqual([
    '2030-01-15 09:00',
    '2030-01-15 12:00',
  ]);
});

test.each([
  ['now for 90 minutes', '2030-01-07 07:00', '2030-01-07 08:30'],
  ['until 11am', '2030-01-07 07:00', '2030-01-07 11:00'],
  ['tomorrow 22:00 to 01:00', '2030-01-08 22:00', '2030-01-09 01:00'],
  ['2030-03-10 01:00 for 2 hours', '2030-03-10 01:00', '2030-03-10 04:00'],
])('%j is from %s to %s', (typed, ...ends) => {
  expect(Object.values(readPeriod(typed, ZONE, NOW).value).map(local)).toEqual(ends);
});

test.each([
  ['02/03/2030 9:00 to 12:00', /more than one way/],
  ['2030-03-10 02:30 for 1 hour', /clocks change/],
  ['2030-11-03 01:30 for 1 hour', /clocks change/],
  ['2029-01-15 09:00 to 12:00', /is over/],
  ['Jan 15 to Jan 16', /cannot read/],
  ['Jan 15 9am to 12pm except lunch', /cannot read/],
  ['', /cannot read/],
])('%j is refused', (typed, cause) => {
  expect(() => readPeriod(typed, ZONE, NOW)).toThrow(cause);
});

test('a time is read back in any zone, unless the clocks change then', () => {
  const zones = fc.constantFrom('UTC', ZONE, 'Asia/Kathmandu', 'Australia/Lord_Howe', 'Pacific/Kiritimati');
  fc.assert(
    fc.property(zones, fc.integer({ min: 1, max: 1_000_000 }), (zone, minutes) => {
      const time = DateTime.fromMillis(NOW + minutes * 60_000, { zone, locale: 'en' });
      fc.pre(time.getPossibleOffsets().length === 1);
      for (const format of ['yyyy-MM-dd HH:mm', 'LLLL d, yyyy h:mm a']) {
        expect(readComingTime(time.toFormat(format), zone, NOW).value).toBe(time.toMillis());
      }
    }),
    { seed: 1 },
  );
});

/** The same Monday, at 21:46. */
const EVENING = Date.parse('2030-01-08T02:46Z');
const short = (time) => DateTime.fromMillis(time, { zone: ZONE, locale: 'en' }).toFormat('LLL d HH:mm');

test.each([
  ['Jan 15 6pm to midnight', 'Jan 15 18:00', 'Jan 16 00:00'],
  ['6pm to midnight on Jan 15', 'Jan 15 18:00', 'Jan 16 00:00'],
  ['Jan 15 18:00 to 24:00', 'Jan 15 18:00', 'Jan 16 00:00'],
  ['Jan 7 9:30pm to 11:30pm', 'Jan 7 21:30', 'Jan 7 23:30'],
  ['9:30pm to 11:30pm', 'Jan 7 21:30', 'Jan 7 23:30'],
  ['Monday 9pm for 2 hours', 'Jan 7 21:00', 'Jan 7 23:00'],
  ['2:00 to 4:00', 'Jan 8 14:00', 'Jan 8 16:00'],
  ['02:00 to 04:00', 'Jan 8 02:00', 'Jan 8 04:00'],
  ['Jan 15 11-1pm', 'Jan 15 11:00', 'Jan 15 13:00'],
  ['1/15 noon – 2', 'Jan 15 12:00', 'Jan 15 14:00'],
  ['tonight 11 to 1', 'Jan 7 23:00', 'Jan 8 01:00'],
  ['tomorrow evening from 8 to 10', 'Jan 8 20:00', 'Jan 8 22:00'],
  ['10pm to 9am tomorrow', 'Jan 7 22:00', 'Jan 8 09:00'],
  ['Friday 5pm to Monday 9am', 'Jan 11 17:00', 'Jan 14 09:00'],
  ['Thursday 9am to Jan 11 5pm', 'Jan 10 09:00', 'Jan 11 17:00'],
  ['Tuesday, January 15th, 9:00 a.m. to 11:30 a.m. EST', 'Jan 15 09:00', 'Jan 15 11:30'],
  ['Jan 15 14:00 to 16:00 UTC', 'Jan 15 09:00', 'Jan 15 11:00'],
  ['Jan 15 all day', 'Jan 15 00:00', 'Jan 16 00:00'],
  ['until midnight', 'Jan 7 21:46', 'Jan 8 00:00'],
  ['for an hour and a half', 'Jan 7 21:46', 'Jan 7 23:16'],
  ['2 hours from 3pm tomorrow', 'Jan 8 15:00', 'Jan 8 17:00'],
  ['2030-11-03 00:30 to 01:30 -05:00', 'Nov 3 00:30', 'Nov 3 01:30'],
])('at 21:46, %j is plainly from %s to %s', (typed, ...ends) => {
  const { value, doubt } = readPeriod(typed, ZONE, EVENING);
  expect([short(value.from), short(value.until), doubt]).toEqual([...ends, undefined]);
  expect(local(value.from)).toMatch(/^2030/);
});

test.each([
  ['Jan 15 9am to 12am', '15 hours'],
  ['Jan 15 12am to 2pm', '12am is midnight'],
  ['until 9pm', '23 hours'],
  ['Monday 9am to 12pm', 'has passed'],
  ['next Friday 9am to 11am', 'a week later'],
  ['Oct 5 9am to 11am', 'six months'],
  ['2030-01-15 09:00 to 2031-01-15 12:00', '365 days'],
  ['Saturday 9am to Tuesday 9am', 'already begun'],
])('at 21:46, %j is doubted', (typed, doubt) => {
  expect(readPeriod(typed, ZONE, EVENING).doubt).toContain(doubt);
});

test.each([
  ['tonight', 'no time of day'],
  ['tomorrow evening', 'no time of day'],
  ['tomorrow evening for 2 hours', 'no time of day'],
  ['tomorrow for 2 hours', 'needs a time of day'],
  ['Jan 15 9am', 'no end'],
  ['Jan 15 to 16', 'needs a time of day'],
  ['Jan 7 2pm to 4pm', 'is over'],
  ['Dec 28 2pm to 4pm', 'is over'],
  ['Jan 15 9am to Jan 14 5pm', 'ends before it starts'],
  ['9:30 to 11:30', 'am or pm'],
  ['Jan 15 7:00 to 9:00', 'am or pm'],
  ['Jan 15 2:00 to 16:00', 'am or pm'],
  ['01/02 9am to 11am', 'more than one way'],
  ['until Friday midnight', '00:00 or 24:00'],
  ['10pm to 2am Friday', 'which day'],
  ['Thu Jan 15 9am to 11am', 'is a Tuesday'],
  ['Feb 30 9am to 11am', 'cannot read'],
  ['2030-07-01 9am to 11am EST', 'EST may not be'],
  ['2030-11-03 00:30 to 01:30', '-04:00 or -05:00'],
  [`now for 2 hours${' '.repeat(120)}and a day`, 'too long'],
])('at 21:46, %j is refused', (typed, cause) => {
  expect(() => readPeriod(typed, ZONE, EVENING)).toThrow(cause);
});

test('a release is read as a lock is', () => {
  const read = (typed) => readComingTime(typed, ZONE, EVENING);
  const plain = ['tonight at 11', 'tonight 1am', 'midnight', 'noon tomorrow', 'Friday', 'in 2 days at 9am'].map(read);
  expect(plain.map(({ value, doubt }) => doubt ?? short(value))).toEqual([
    ...['Jan 7 23:00', 'Jan 8 01:00', 'Jan 8 00:00', 'Jan 8 12:00', 'Jan 11 00:00', 'Jan 9 09:00'],
  ]);
  for (const typed of ['Jan 7 9pm', '9pm', 'Monday']) expect(read(typed).doubt, typed).toContain('passed');
  for (const typed of ['tonight', 'tomorrow evening', '2:00', 'Friday midnight', 'February', 'next week', '15.01']) {
    expect(() => read(typed), typed).toThrow(InputError);
  }
});

test.each([
  [{ from: 'Jan 3 9am', to: '11am' }, 'Jan 3 09:00', 'Jan 3 11:00'],
  [{ from: '6pm', to: 'midnight' }, 'Jan 7 18:00', 'Jan 8 00:00'],
  [{ from: 'Monday', to: 'Friday' }, 'Jan 7 00:00', 'Jan 12 00:00'],
  [{ from: 'Jan 1', to: 'Jan 31' }, 'Jan 1 00:00', 'Feb 1 00:00'],
  [{ from: 'last night at 10', to: 'today noon' }, 'Jan 6 22:00', 'Jan 7 12:00'],
  [{ from: 'last week', to: 'now' }, 'Dec 31 21:46', 'Jan 7 21:46'],
])('the log is searched for %j from %s to %s', (typed, ...ends) => {
  expect(Object.values(readPastPeriod(typed, ZONE, EVENING)).map(short)).toEqual(ends);
});

const ZONES = fc.constantFrom(
  'UTC',
  ZONE,
  'Europe/London',
  'Asia/Kathmandu',
  'Australia/Lord_Howe',
  'America/Santiago',
);

test('an exam is read back however it is written, whether it is to come or in progress', () => {
  const exams = fc.record({
    zone: ZONES,
    start: fc.integer({ min: 0, max: 2 * 365 * 48 }),
    halfHours: fc.integer({ min: 1, max: 20 }),
    minutesAhead: fc.oneof(fc.integer({ min: -29, max: 600 }), fc.integer({ min: 0, max: 5 * 24 * 60 })),
    day: fc.constantFrom('LLL d', 'd LLLL', 'cccc', 'ccc d LLL', 'yyyy-MM-dd', 'LLLL d, yyyy'),
    clock: fc.constantFrom('h:mma', 'h:mm a', 'h.mma'),
    joint: fc.constantFrom(' to ', '-', ' – ', ' until '),
  });
  const readsBack = ({ zone, start, halfHours, minutesAhead, day, clock, joint }) => {
    const from = DateTime.fromMillis(NOW + start * 1_800_000, { zone, locale: 'en' });
    const until = from.plus({ minutes: 30 * halfHours });
    fc.pre([from, until].every((time) => time.getPossibleOffsets().length === 1));
    const now = from.toMillis() - minutesAhead * 60_000;
    const value = { from: from.toMillis(), until: until.toMillis() };
    const end = until
      .toFormat(clock)
      .replace(/^12:00 ?AM/, 'midnight')
      .replace(/^12:00 ?PM/, 'noon');
    const opening = from.toFormat(`${day} ${clock}`);
    for (const typed of [opening + joint + end, `${opening} for ${halfHours / 2} hours`, showPeriod(value, zone)]) {
      expect(readPeriod(typed, zone, now).value, typed).toEqual(value);
    }
  };
  fc.assert(fc.property(exams, readsBack), { seed: 1, numRuns: 300 });
});

test('any words give a period that is not over, or a refusal', () => {
  const word = fc.constantFrom(
    ...'Jan 15 2 2030 Friday next today tomorrow tonight evening 9am 2:00 14:00 12 noon midnight now'.split(' '),
    ...'to to until - for hours 2h from at in UTC +01:00 1/15 2030-03-10 02:30 constructor'.split(' '),
  );
  let read = 0;
  const isSound = (words, zone) => {
    try {
      const { from, until } = readPeriod(words.join(' '), zone, EVENING).value;
      read++;
      return from < until && EVENING < until;
    } catch (error) {
      return error instanceof InputError;
    }
  };
  fc.assert(fc.property(fc.array(word, { maxLength: 5 }), ZONES, isSound), { seed: 1, numRuns: 4000 });
  expect(read).toBeGreaterThan(20);
});

test('a zone is named by its city, old or new, and never by an abbreviation', () => {
  expect(['new york', 'america/new_york', 'US/Eastern', 'utc'].map(readZone)).toEqual([ZONE, ZONE, ZONE, 'UTC']);
  expect(['Kolkata', 'asia/kolkata', 'Kyiv', 'Kiev', 'São Paulo', 'Ho Chi Minh'].map(readZone)).toEqual([
    ...['Asia/Kolkata', 'Asia/Kolkata', 'Europe/Kyiv', 'Europe/Kiev', 'America/Sao_Paulo', 'Asia/Ho_Chi_Minh'],
  ]);
  expect(() => readZone('EST')).toThrow('not a time zone');
});
