/** The two ends of a search of the log, as staff type them. */
import { DateTime } from 'luxon';
import { InputError } from '../../common/index.js';
import { dateOf } from './day.js';
import { type Instant, instantOn, readSpan, tidy, timeOf } from './moment.js';
import { DAY_MS, readInstants, showPeriod } from './time.js';

/** An end with no year may lie this far ahead, as the last day of the present month does. */
const END_AHEAD_MS = 31 * DAY_MS;

/** `now`, `2h`, `3 months ago` or `last week`. */
function readAgo(typed: string, now: DateTime): number | undefined {
  const text = tidy(typed);
  if (/\b(tomorrow|next|later|from now)\b|^in /.test(text)) {
    throw new InputError('The log holds only the past. Give an earlier time.');
  }
  const length = text
    .replace(/ ago$/, '')
    .replace(/^last (?=[a-z])/, '1 ')
    .replace(/^last /, '');
  const [, count, unit] = /^(\d{1,3}|a) ?(mo|y)(?:nths?|ears?)?$/.exec(length) ?? [];
  const long =
    count === undefined ? undefined : { [unit === 'y' ? 'years' : 'months']: Number(count.replace('a', '1')) };
  const span = text === 'now' ? {} : (long ?? readSpan(length));
  return span && now.minus(span).toMillis();
}

const latest = (instants: Instant[], limit: number) =>
  instants.findLast(({ time }) => time <= limit) ?? (instants[0] as Instant);

/** `9am`, `Monday` and `Dec 1` are the latest that have been. */
function readStart(typed: string, zone: string, now: DateTime): number {
  return readAgo(typed, now) ?? timeOf(latest(readInstants(typed, zone, now)[1], now.toMillis()));
}

/** A date with no time of day counts whole. A time with no day is the first after `from`. */
function readEnd(typed: string, zone: string, now: DateTime, from: number | undefined): number {
  const ago = readAgo(typed, now);
  if (ago !== undefined) return ago;
  const [moment, instants] = readInstants(typed, zone, now);
  const { recurs } = moment.day;
  if (recurs === 'daily' && from !== undefined) {
    const [, near] = readInstants(typed, zone, DateTime.fromMillis(from, { zone }));
    return timeOf(near.find(({ time }) => time > from) as Instant);
  }
  const ahead = recurs === 'yearly' ? END_AHEAD_MS : 0;
  let end = latest(instants, now.toMillis() + ahead);
  if (recurs === 'weekly' && from !== undefined && end.date < dateOf(DateTime.fromMillis(from, { zone }))) {
    end = instants[instants.indexOf(end) + 1] ?? end;
  }
  const time = timeOf(end);
  return moment.clock ? time : instantOn(end.date.plus({ days: 1 }), 0, moment, zone).time;
}

export function readPastPeriod(
  typed: { from?: string | undefined; to?: string | undefined },
  zone: string,
  now: number,
) {
  const local = DateTime.fromMillis(now, { zone });
  const from = typed.from === undefined ? undefined : readStart(typed.from, zone, local);
  const until = typed.to === undefined ? undefined : readEnd(typed.to, zone, local, from);
  if (from !== undefined && until !== undefined && until <= from) {
    throw new InputError(`${showPeriod({ from, until }, zone)} ends before it starts. Check the dates.`);
  }
  return { from, until };
}
