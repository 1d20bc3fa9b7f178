/** One point in time as staff type it: a day, a time of day and a zone, any of which may be left out. */
import * as en from 'chrono-node/en';
import { DateTime, FixedOffsetZone, IANAZone, type Zone } from 'luxon';
import { InputError } from '../../common/index.js';
import { CLOCK_PATTERN, type Clock, DAY_PARTS, DAY_SECONDS, type DayPart, readClock } from './clock.js';
import { type Day, dateOf, readDay, withPlainDates } from './day.js';

/** Longer than any way to write two dates. */
const MAX_CHARS = 120;

export interface Moment {
  day: Day;
  /** As typed, and empty if no day was. */
  dayWords: string;
  clock?: Clock | undefined;
  /** Such as `+01:00`, `utc`, `europe/berlin` or `est`. */
  zone?: string | undefined;
}

const PART = new RegExp(String.raw`\b(this |last |in )?(${DAY_PARTS.join('|')})\b`);
const OFFSET = String.raw`[+-]\d\d?(?::?\d\d)?`;
const ZONE = String.raw`z|(?:utc|gmt)(?:${OFFSET})?|\+\d\d?(?::?\d\d)?|(?<= )${OFFSET}|[a-z]+/[a-z_/-]+|[a-z]{1,4}t`;
/** A time of day comes after its day or before it, and a zone right after the time. */
const LAYOUTS = [
  `^(?:(?<day>.+?) )??(?<clock>${CLOCK_PATTERN})(?: ?(?<zone>${ZONE}))?$`,
  `^(?<clock>${CLOCK_PATTERN})(?: ?(?<zone>${ZONE}))?? (?<day>.+)$`,
].map((layout) => new RegExp(layout));

export const quoted = (typed: string): string => `"${typed.slice(0, MAX_CHARS)}"`;

/** In lower case, with one way to write each thing, and without the words that add nothing. */
export function tidy(typed: string): string {
  if (typed.length > MAX_CHARS) throw new InputError(`That is too long for a time. Use up to ${MAX_CHARS} characters.`);
  const text = typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\p{Pd}−]/gu, '-')
    .replaceAll('’', "'")
    .replace(/(?<=\d ?)([ap])\.m\.?/g, '$1m')
    .replace(/(?<=\d)t(\d\d:[\d:.]+)(-\d\d:?\d\d(?![\d-]))?/g, ' $1 $2')
    .replace(/\bat (\d\d?)(?= |$)(?! ?([ap]m|o'?clock|noon|mid))/g, "$1 o'clock")
    .replace(/\btonight\b/g, 'this night')
    .replace(/[,()"“”@]|(?<=[a-z])\.|\.$|\b(on|at|the|of)\b/g, ' ');
  return withPlainDates(text).replace(/\s+/g, ' ').trim();
}

/** chrono knows the abbreviations, and which of them follow summer time. */
function offsetOf(abbreviation: string, date = '2027-01-15'): number | undefined {
  const start = en.strict.parse(`${date} at 12:00 ${abbreviation.toUpperCase()}`)[0]?.start;
  return start?.isCertain('timezoneOffset') ? (start.get('timezoneOffset') ?? undefined) : undefined;
}

function namedZone(name: string): Zone | undefined {
  if (name.includes('/')) return IANAZone.isValidZone(name) ? IANAZone.create(name) : undefined;
  const offset = name.replace(/^(z|utc|gmt)/, '').replace(/^([+-]\d\d?)(\d\d)$/, '$1:$2');
  const zone = FixedOffsetZone.parseSpecifier(`utc${offset}`);
  return zone && Math.abs(zone.offset(0)) <= 14 * 60 ? zone : undefined;
}

const isZone = (name: string) => namedZone(name) !== undefined || (/t$/.test(name) && offsetOf(name) !== undefined);

/** Each way to cut the text into a day and a time of day. */
function cuts(text: string): Partial<Record<'day' | 'clock' | 'zone', string>>[] {
  const timed = LAYOUTS.map((layout) => layout.exec(text)?.groups).filter((groups) => groups !== undefined);
  return [...timed, { day: text }];
}

/** `text` is tidy. A part of the day, as in `tomorrow evening`, only tells am from pm. */
export function readMoment(text: string, now: DateTime): Moment | undefined {
  const [phrase = '', which = '', part] = PART.exec(text) ?? [];
  const implied = { 'this ': 'today', 'last ': 'yesterday' }[which];
  for (const { day: typedDay, clock: typedClock, zone } of cuts(text.replace(phrase, '').replace('  ', ' ').trim())) {
    const dayWords = typedDay || implied || '';
    // In the small hours, tonight is the night that has already begun.
    const isLate = part === 'night' && dayWords === 'today' && now.hour < 6;
    const clock = typedClock === undefined ? undefined : readClock(typedClock, part as DayPart | undefined);
    const day = readDay(isLate && (clock?.seconds ?? 0) > DAY_SECONDS ? 'yesterday' : dayWords, dateOf(now));
    if (!day || (typedClock !== undefined && !clock) || (zone !== undefined && !isZone(zone))) continue;
    if (part && !clock)
      throw new InputError(`That names no time of day. Add one, such as ${part === 'morning' ? '9am' : '6pm'}.`);
    if (clock || dayWords) return { day, dayWords, clock, zone };
  }
  return undefined;
}

/** One reading of a moment. A fault counts only if this reading is the one chosen. */
export interface Instant {
  time: number;
  date: DateTime;
  fault?: string | undefined;
}

function faultOf({ day, clock, zone }: Moment, date: DateTime, wall: DateTime, time: DateTime): string | undefined {
  if (day.weekday !== undefined && day.weekday !== date.weekday) {
    return `${date.toFormat('d LLL yyyy')} is a ${date.toFormat('cccc')}. Check the date.`;
  }
  if (clock && (time.hour !== wall.hour || time.minute !== wall.minute || time.getPossibleOffsets().length > 1)) {
    const offsets = [-1, 1].map((days) => time.plus({ days }).toFormat('ZZ')).join(' or ');
    return `The clocks change in ${time.zoneName} on ${wall.toISODate()}, so that time comes twice or never. Add an offset: ${offsets}.`;
  }
  // IST and CST each name several zones, and EST is often written in summer.
  if (zone !== undefined && !namedZone(zone) && offsetOf(zone, wall.toISODate() ?? '') !== time.offset) {
    return `${zone.toUpperCase()} may not be the time that ${time.zoneName} keeps on that day. Leave it out, or give an offset such as +01:00.`;
  }
  return undefined;
}

/** The moment on that date, `seconds` into the day by the clock on the wall. */
export function instantOn(date: DateTime, seconds: number, moment: Moment, courseZone: string | undefined): Instant {
  const zone = (moment.zone === undefined ? undefined : namedZone(moment.zone)) ?? courseZone;
  if (zone === undefined) {
    throw new InputError('The course has no time zone yet. Set one with the `timezone` command, then try again.');
  }
  const wall = date.plus({ seconds });
  const time = DateTime.fromObject(wall.toObject(), { zone });
  return { time: time.toMillis(), date, fault: faultOf(moment, date.setLocale('en'), wall, time) };
}

export function timeOf({ time, fault }: Instant): number {
  if (fault !== undefined) throw new InputError(fault);
  return time;
}

/** Midnight ends a day to some people and begins it to others. */
export function refuseVagueMidnight({ clock, dayWords }: Moment): void {
  if (clock?.style === 'midnight' && dayWords !== '' && dayWords !== 'today') {
    throw new InputError('Midnight on a given day can be read in more than one way. Write 00:00 or 24:00.');
  }
}

const UNITS = { m: 'minutes', h: 'hours', d: 'days', w: 'weeks' } as const;
export type Span = Partial<Record<(typeof UNITS)[keyof typeof UNITS], number>>;

/** `2 hours`, `1h30`, `half an hour`. `text` is tidy. */
export function readSpan(text: string): Span | undefined {
  const figures = text
    .replace(/\bhalf an hour\b|(?<=hours? )and a half\b/, '30m')
    .replace(/\b(an?|one) /, '1 ')
    .replace(/(?<=\dh) ?([0-5]\d)$/, '$1m');
  const span: Span = {};
  const pattern = /(\d{1,5}(?:\.\d+)?) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?)(?![a-z])/g;
  const rest = figures.replace(pattern, (_, count, word) => {
    const unit = UNITS[word[0] as keyof typeof UNITS];
    span[unit] = (span[unit] ?? 0) + Number(count);
    return '';
  });
  return rest !== figures && /^( |and)*$/.test(rest) ? span : undefined;
}

/** `now`, `in 2 hours` or `2 hours from now`. `text` is tidy. */
export function readDelay(text: string, now: DateTime): number | undefined {
  const [, after, before] = /^in (.+)$|^(.+) from now$/.exec(text) ?? [];
  const span = text === 'now' ? {} : readSpan(after ?? before ?? '');
  return span && now.plus(span).toMillis();
}
