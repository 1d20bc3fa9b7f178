/** Times as staff type them and as everyone reads them: in the course's time zone, whatever the host's. */
import { en, type ParsedComponents, type ParsedResult } from 'chrono-node';
import { DateTime, FixedOffsetZone, IANAZone } from 'luxon';
import { InputError } from '../input-error.js';
import type { Period } from './setting.js';

const TIME_EXAMPLE = '2027-01-15 09:00';
const PERIOD_EXAMPLES = `"${TIME_EXAMPLE} to 12:00", "Jan 15 9am to 12pm" or "now for 2 hours"`;
/** Longer than any way to write two dates. */
const MAX_CHARS = 120;
const UNITS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000 };

export function showTime(time: number, zone: string): string {
  return `${DateTime.fromMillis(time, { zone, locale: 'en' }).toFormat('ccc d LLL yyyy, HH:mm')} (${zone})`;
}

/** Short, for a column whose heading names the zone. */
export function showClock(time: number, zone: string): string {
  return DateTime.fromMillis(time, { zone, locale: 'en' }).toFormat('d LLL HH:mm');
}

export function showPeriod({ from, until }: Period, zone: string): string {
  return `${showTime(from, zone).replace(` (${zone})`, '')} to ${showTime(until, zone)}`;
}

/** The zone's name as the time zone database spells it. A city alone will do. */
export function readZone(typed: string): string {
  const name = typed.trim().replaceAll(' ', '_');
  const byCity = Intl.supportedValuesOf('timeZone').find((zone) =>
    zone.toLowerCase().endsWith(`/${name.toLowerCase()}`),
  );
  if (byCity) return byCity;
  // Abbreviations such as EST and BST name an offset, or another country's zone, and do not follow summer time.
  if ((name.includes('/') || /^utc$/i.test(name)) && IANAZone.isValidZone(name)) {
    return new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
  }
  throw new InputError(`"${typed.slice(0, MAX_CHARS)}" is not a time zone. Give one such as Europe/Lisbon or UTC.`);
}

/** `15.01.2027` and `15/01/2027` can be read in one way, and `02/01/2027` in two. */
function withIsoDates(typed: string): string {
  return typed.replace(
    /(?<![\d:./-])(\d\d?)([./-])(\d\d?)(?:\2(\d{4}|\d\d))?(?![\d:/-]|\s*[ap]m)/gi,
    (date, a, mark, b, year) => {
      if (year === undefined && mark !== '/') return date;
      const [low, high] = [Math.min(a, b), Math.max(a, b)];
      if (year === undefined || (high <= 12 && low !== high)) {
        throw new InputError(
          `${date} can be read in more than one way. Write it as ${TIME_EXAMPLE}, or name the month.`,
        );
      }
      return `${year.padStart(4, '20')}-${String(low).padStart(2, '0')}-${String(high).padStart(2, '0')}`;
    },
  );
}

/** Parses by the course's wall clock, as if that were UTC, so that the host's own zone plays no part. */
function parse(typed: string, zone: string, now: number): ParsedResult | undefined {
  const instant = DateTime.fromMillis(now, { zone }).setZone('UTC', { keepLocalTime: true }).toJSDate();
  const text = withIsoDates(typed.slice(0, MAX_CHARS).replace(/^from\s+/i, ''));
  const [result, ...others] = en.casual.parse(text, { instant, timezone: 0 }, { forwardDate: true });
  const unread = result && text.replace(result.text, '').replace(/\b(on|at)\b|[\s,.]/gi, '');
  return others.length === 0 && unread === '' ? result : undefined;
}

function instantOf(parts: ParsedComponents, zone: string | undefined): number {
  const offset = parts.isCertain('timezoneOffset') ? parts.get('timezoneOffset') : null;
  if (zone === undefined && offset === null) {
    throw new InputError('The course has no time zone yet. Set one with the `timezone` command, then try again.');
  }
  const field = (name: 'year' | 'month' | 'day' | 'hour' | 'minute') => parts.get(name) ?? 0;
  const clock = parts.isCertain('hour') ? { hour: field('hour'), minute: field('minute') } : { hour: 0, minute: 0 };
  const time = DateTime.fromObject(
    { year: field('year'), month: field('month'), day: field('day'), ...clock },
    { zone: offset === null ? (zone as string) : FixedOffsetZone.instance(offset) },
  );
  if ((parts.isCertain('hour') && time.hour !== clock.hour) || time.getPossibleOffsets().length > 1) {
    throw new InputError(
      `The clocks change in ${zone} on ${time.toISODate()}, so that time comes twice or never. Add an offset, such as +01:00.`,
    );
  }
  return time.toMillis();
}

function readDuration(typed: string): number | undefined {
  const parts = [...typed.matchAll(/(\d+(?:\.\d+)?)\s*(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)(?![a-z])/gi)];
  const rest = parts.reduce((text, [part]) => text.replace(part, ''), typed).replace(/\band\b|[\s,]/gi, '');
  if (parts.length === 0 || rest !== '') return undefined;
  return parts.reduce(
    (sum, [, count, unit = '']) => sum + Number(count) * (UNITS[unit.charAt(0).toLowerCase()] ?? 0),
    0,
  );
}

function readOptionalTime(typed: string, zone: string | undefined, now: number): number | undefined {
  const [isRelative, delay = '0m'] = /^(?:now|in\s+(.+))?$/i.exec(typed) ?? [];
  if (isRelative !== undefined) return readDuration(delay) === undefined ? undefined : now + (readDuration(delay) ?? 0);
  const result = parse(typed, zone ?? 'UTC', now);
  return result && !result.end ? instantOf(result.start, zone) : undefined;
}

/** A date with no time of day stands for its start. */
export function readTime(typed: string, zone: string | undefined, now: number): number {
  const time = typed.trim() === '' ? undefined : readOptionalTime(typed.trim(), zone, now);
  if (time !== undefined) return time;
  throw new InputError(`I cannot read "${typed.slice(0, MAX_CHARS)}" as a time. Write it as ${TIME_EXAMPLE}.`);
}

function readOptionalPeriod(typed: string, zone: string | undefined, now: number): Period | undefined {
  const [, start = '', length = typed] = /^(.*?)\s*\bfor\s+(.+)$/i.exec(typed) ?? [];
  const duration = readDuration(length);
  if (duration !== undefined) {
    const from = readOptionalTime(start, zone, now);
    return from === undefined ? undefined : { from, until: from + duration };
  }
  const [, end] = /^(?:now\s+(?:to|until)|until)\s+(.+)$/i.exec(typed) ?? [];
  const result = parse(end ?? typed, zone ?? 'UTC', now);
  const last = end === undefined ? result?.end : result?.start;
  // With no time of day it is unclear whether the last day counts.
  if (!result || !last?.isCertain('hour')) return undefined;
  return { from: end === undefined ? instantOf(result.start, zone) : now, until: instantOf(last, zone) };
}

export function readPeriod(typed: string, zone: string | undefined, now: number): Period {
  const period = readOptionalPeriod(typed.trim().slice(0, MAX_CHARS), zone, now);
  if (!period) {
    throw new InputError(`I cannot read "${typed.slice(0, MAX_CHARS)}" as a start and an end. Try ${PERIOD_EXAMPLES}.`);
  }
  if (period.until <= Math.max(period.from, now)) {
    throw new InputError(`${showPeriod(period, zone ?? 'UTC')} ends before it starts, or is over. Check the date.`);
  }
  return period;
}
