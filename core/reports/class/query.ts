/** Which problems and which period the class view is of, as staff type them. */
import { DateTime } from 'luxon';
import { InputError } from '../../common/index.js';
import { readPastPeriod, showTime } from '../../hints/index.js';
import { requireProblem } from '../../problem/index.js';
import { type Store, selectListings } from '../../store/index.js';
import { logZone, readChoice } from '../../tutor/index.js';
import type { ClassQuery } from './report.js';

export const CLASS_PERIODS = { hour: 'Last hour', today: 'Today', week: 'Last 7 days', all: 'All time' };
export type ClassPeriod = keyof typeof CLASS_PERIODS;
export const DEFAULT_CLASS_PERIOD: ClassPeriod = 'week';

export interface TypedClassQuery {
  /** With none, every problem. */
  problems?: readonly string[] | undefined;
  /** A key of `CLASS_PERIODS`. Either this, or one or both of `from` and `to` as the log takes them. */
  period?: string | undefined;
  from?: string | undefined;
  to?: string | undefined;
}

function readSpan({ period, from, to }: TypedClassQuery, zone: string, now: number): Omit<ClassQuery, 'problemIds'> {
  // What came in this very millisecond counts too.
  const present = now + 1;
  if (from === undefined && to === undefined) {
    const name = readChoice(Object.keys(CLASS_PERIODS) as ClassPeriod[], period ?? DEFAULT_CLASS_PERIOD);
    const local = DateTime.fromMillis(now, { zone });
    const starts = { hour: local.minus({ hours: 1 }), today: local.startOf('day'), week: local.minus({ days: 7 }) };
    return { from: name === 'all' ? null : starts[name].toMillis(), until: present, period: CLASS_PERIODS[name] };
  }
  if (period !== undefined) throw new InputError('Give either a period or dates, not both.');
  const dates = readPastPeriod({ from, to }, zone, now);
  if (dates.from !== undefined && dates.from > now)
    throw new InputError('That is still to come. Give an earlier start.');
  const start = dates.from === undefined ? 'From the start' : `From ${showTime(dates.from, zone)}`;
  return {
    from: dates.from ?? null,
    until: Math.min(dates.until ?? present, present),
    period: dates.until === undefined ? start : `${start} to ${showTime(dates.until, zone)}`,
  };
}

/** Days are the course's own. Throws `InputError`. */
export function readClassQuery(store: Store, typed: TypedClassQuery, now: number): ClassQuery {
  const listings = selectListings(store);
  const named = (typed.problems ?? []).map((id) => requireProblem(listings, id).problemId);
  return { problemIds: named.length > 0 ? named : null, ...readSpan(typed, logZone(store), now) };
}
