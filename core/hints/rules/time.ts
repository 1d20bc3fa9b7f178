/** Times as staff type them and as everyone reads them: in the course's time zone, whatever the host's. */
import { DateTime } from 'luxon';
import { InputError } from '../../common/index.js';
import { isLoneNumber, settleAlone } from './clock.js';
import { type Day, dateOf } from './day.js';
import {
  type Instant,
  instantOn,
  type Moment,
  quoted,
  readDelay,
  readMoment,
  refuseVagueMidnight,
  tidy,
  timeOf,
} from './moment.js';
import type { Period } from './setting.js';

export const HOUR_MS = 3_600_000;
export const DAY_MS = 24 * HOUR_MS;
/** A date with no year that passed this recently means that one, and not next year's. */
const RECENT_MS = 60 * DAY_MS;
/** A date with no year that is further off than this may have been meant as a past one. */
const FAR_MS = 183 * DAY_MS;
/** A time that passed this recently may have been typed late. */
const JUST_NOW_MS = 2 * HOUR_MS;

export interface Reading<T> {
  value: T;
  /** Why it may not be what was meant, as a sentence. */
  doubt?: string | undefined;
}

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

/** Of the times that a recurring day may mean, the index of the first that is still to come, or else of the last. */
export function chooseComing({ recurs, disputed, isToday }: Day, times: number[], now: number): Reading<number> {
  const coming = times.findIndex((time) => time > now);
  const value = coming < 0 ? times.length - 1 : coming;
  const [since, until] = [now - (times[value - 1] ?? -Infinity), (times[value] ?? now) - now];
  if (recurs === 'yearly' && since < RECENT_MS) return { value: value - 1 };
  if (recurs === 'yearly' && until > FAR_MS) return { value, doubt: 'That is more than six months away.' };
  if (since < (isToday ? DAY_MS : JUST_NOW_MS)) {
    return { value, doubt: "Today's has passed, so this is the next one." };
  }
  return { value, doubt: disputed ? 'Some people mean a week later by "next".' : undefined };
}

/** A single time, and each instant that it may mean. A date with no time of day stands for its start. */
export function readInstants(typed: string, zone: string | undefined, now: DateTime): [Moment, Instant[]] {
  const moment = readMoment(tidy(typed), now);
  const dates = moment?.day.around(dateOf(now)) ?? [];
  if (!moment || dates.length === 0 || isLoneNumber(moment.clock)) {
    throw new InputError(`I cannot read ${quoted(typed)} as a time. Write it as 2027-01-15 09:00 or Jan 15 9am.`);
  }
  refuseVagueMidnight(moment);
  const seconds = moment.clock ? settleAlone(moment.clock) : 0;
  return [moment, dates.map((date) => instantOn(date, seconds, moment, zone))];
}

/** A time that is meant to lie ahead. One that has passed is doubted, unless its year was given. */
export function readComingTime(typed: string, zone: string | undefined, now: number): Reading<number> {
  const local = DateTime.fromMillis(now, { zone: zone ?? 'UTC' });
  const delayed = readDelay(tidy(typed), local);
  if (delayed !== undefined) return { value: delayed };
  const [{ day, dayWords, clock }, instants] = readInstants(typed, zone, local);
  const { value: chosen, doubt } = chooseComing(
    day,
    instants.map(({ time }) => time),
    now,
  );
  const value = timeOf(instants[chosen] as Instant);
  const isPlain = /\d{4}/.test(dayWords) || (dayWords === 'today' && !clock);
  return { value, doubt: value <= now && !isPlain ? 'That has passed.' : doubt };
}
