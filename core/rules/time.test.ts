import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { readPeriod, readTime, readZone } from './time.js';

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
  expect(Object.values(readPeriod(typed, ZONE, NOW)).map(local)).toEqual(['2030-01-15 09:00', '2030-01-15 12:00']);
});

test.each([
  ['now for 90 minutes', '2030-01-07 07:00', '2030-01-07 08:30'],
  ['until 11am', '2030-01-07 07:00', '2030-01-07 11:00'],
  ['tomorrow 22:00 to 01:00', '2030-01-08 22:00', '2030-01-09 01:00'],
  ['2030-03-10 01:00 for 2 hours', '2030-03-10 01:00', '2030-03-10 04:00'],
])('%j is from %s to %s', (typed, ...ends) => {
  expect(Object.values(readPeriod(typed, ZONE, NOW)).map(local)).toEqual(ends);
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
        expect(readTime(time.toFormat(format), zone, NOW)).toBe(time.toMillis());
      }
    }),
    { seed: 1 },
  );
});

test('a zone is named by its city, and never by an abbreviation', () => {
  expect(['new york', 'america/new_york', 'utc'].map(readZone)).toEqual([ZONE, ZONE, 'UTC']);
  expect(() => readZone('EST')).toThrow('not a time zone');
});
