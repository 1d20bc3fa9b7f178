/** Places the two ends of a period in the calendar. Each fills in what the other leaves out. */
import { DateTime } from 'luxon';
import { InputError } from '../../common/index.js';
import {
  type Clock,
  DAY_SECONDS,
  isLoneNumber,
  isOpen,
  refuseOpen,
  settleAlone,
  settleEnd,
  settleStart,
} from './clock.js';
import { type Day, dateOf, only } from './day.js';
import {
  type Instant,
  instantOn,
  type Moment,
  readDelay,
  readMoment,
  refuseVagueMidnight,
  type Span,
  timeOf,
} from './moment.js';
import type { Period } from './setting.js';
import { chooseComing, DAY_MS, HOUR_MS, type Reading } from './time.js';

/** A mistaken am or pm adds this much. */
const HALF_DAY_MS = 12 * HOUR_MS;
/** From the least exact. */
const RECURRENCES: Day['recurs'][] = ['daily', 'weekly', 'yearly', 'never'];

/** The course's zone, if it has one, and the time there. */
export interface Here {
  zone: string | undefined;
  now: DateTime;
}

type Timed = Moment & { clock: Clock };
type Ends = [from: Instant, until: Instant];
type Result = Reading<Period> | undefined;

const local = (time: number, { now }: Here) => DateTime.fromMillis(time, { zone: now.zone });
const instantAt = (time: number, here: Here): Instant => ({ time, date: dateOf(local(time, here)) });
const hasClock = (moment: Moment | undefined): moment is Timed => moment?.clock !== undefined;
const lengthOf = ({ from, until }: Period) => until - from;
const periodOf = ([from, until]: Ends): Period => ({ from: timeOf(from), until: timeOf(until) });

/** Of the periods that a recurring day may mean, the one in progress or else the next. */
function choose(day: Day, all: Ends[], { now }: Here): Result {
  const isOld = ([from]: Ends) => from.date < dateOf(now) && now.toMillis() - from.time > HALF_DAY_MS;
  // With no day named, `9am for 2 days` did not begin yesterday.
  const options = all.filter((ends) => day.recurs !== 'daily' || !isOld(ends) || ends[1].time <= now.toMillis());
  const { value, doubt } = chooseComing(
    day,
    options.map(([, until]) => until.time),
    now.toMillis(),
  );
  const ends = options[value];
  const hasBegun = ends && day.recurs === 'weekly' && isOld(ends);
  return ends && { value: periodOf(ends), doubt: hasBegun ? 'That has already begun.' : doubt };
}

/** `9:30` may be the morning's. Once that is over, and the evening's is not, there is no telling which is meant. */
function refuseIfEvening(
  { clock, day }: Moment,
  seconds: number,
  endsOn: (date: DateTime) => Ends,
  { now }: Here,
): void {
  if (!clock || !isOpen(clock) || seconds >= DAY_SECONDS / 2) return;
  const today = dateOf(now);
  const since = now.toMillis() - endsOn(today)[1].time;
  if (day.around(today).some((date) => date.equals(today)) && since >= 0 && since < HALF_DAY_MS) refuseOpen(clock);
}

/** The first time after `from` that the clock shows `seconds`. */
function nextAfter(from: Instant, seconds: number, end: Moment, { zone }: Here): Instant {
  const instants = [-1, 0, 1, 2, 3].map((days) =>
    instantOn(from.date.plus({ days }), seconds % DAY_SECONDS, end, zone),
  );
  return instants.find(({ time }) => time > from.time) as Instant;
}

/** An end that names no day has run past midnight, and for so long that am and pm may have been confused. */
function doubtOvernight({ value, doubt }: Reading<Period>, end: Timed, here: Here): Reading<Period> {
  const isOvernight = !local(value.from, here).hasSame(local(value.until, here), 'day');
  const isOdd = isOvernight && end.clock.seconds < DAY_SECONDS && lengthOf(value) > HALF_DAY_MS;
  return { value, doubt: isOdd ? `That is ${Math.round(lengthOf(value) / HOUR_MS)} hours, into the next day.` : doubt };
}

/** `Jan 15 6pm to midnight`, `2:00 to 4:00`. */
function toTimeOfDay(start: Moment, end: Timed, here: Here): Result {
  refuseVagueMidnight(start);
  const opens = start.clock ? settleStart(start.clock, end.clock) : 0;
  const closes = start.clock ? settleEnd(end.clock, opens, start.clock.style === '24h') : settleAlone(end.clock);
  function endsOn(date: DateTime): Ends {
    const from = instantOn(date, opens, start, here.zone);
    return [from, nextAfter(from, closes, end, here)];
  }
  if (isOpen(end.clock)) refuseIfEvening(start, opens, endsOn, here);
  const reading = choose(start.day, start.day.around(dateOf(here.now)).map(endsOn), here);
  if (reading && /^12(\D\d\d)? ?am$/.test(start.clock?.typed ?? '') && lengthOf(reading.value) > HALF_DAY_MS) {
    return { ...reading, doubt: '12am is midnight, not noon.' };
  }
  return reading && doubtOvernight(reading, end, here);
}

/** `Friday 5pm to Monday 9am`. The more exact of the two days places the other. */
function toOtherDay(start: Moment, end: Timed, here: Here): Result {
  if (end.dayWords === start.dayWords && end.clock.style === 'midnight') return toTimeOfDay(start, end, here);
  for (const moment of [start, end]) refuseVagueMidnight(moment);
  const around = (moment: Moment, date: DateTime) =>
    moment.day
      .around(date)
      .map((each) => instantOn(each, moment.clock ? settleAlone(moment.clock) : 0, moment, here.zone));
  const today = dateOf(here.now);
  if (RECURRENCES.indexOf(end.day.recurs) > RECURRENCES.indexOf(start.day.recurs)) {
    const options = around(end, today).flatMap((until): Ends[] => {
      const from = around(start, until.date).findLast(({ time }) => time < until.time);
      return from ? [[from, until]] : [];
    });
    return choose(end.day, options, here);
  }
  const options = around(start, today).flatMap((from): Ends[] => {
    const untils = around(end, from.date);
    const until =
      untils[
        chooseComing(
          end.day,
          untils.map(({ time }) => time),
          from.time,
        ).value
      ];
    return until ? [[from, until]] : [];
  });
  return choose({ ...start.day, disputed: start.day.disputed || end.day.disputed || false }, options, here);
}

/** `2pm to 4pm on Friday`. Overnight, that day may be the start's or the end's, unless the start is then today. */
function onDayOfEnd(start: Timed, end: Timed, dayIsLast: boolean, here: Here): Result {
  const closes = end.clock.seconds;
  const isOvernight = !isOpen(end.clock) && closes <= settleStart(start.clock, end.clock);
  if (dayIsLast && (!isOvernight || closes === 0)) {
    return toTimeOfDay({ ...start, day: end.day, dayWords: end.dayWords }, end, here);
  }
  const reading = toOtherDay({ ...start, dayWords: 'today', day: only(dateOf(here.now)) }, end, here);
  if (!reading || (isOvernight && lengthOf(reading.value) < DAY_MS)) return reading;
  if (!dayIsLast) return { ...reading, doubt: 'The start names no day, so it is today.' };
  throw new InputError('That runs past midnight, so say which day it starts on, such as "Friday 10pm to 2am".');
}

/** `until 5pm`, `in 1 hour to Friday 9am`. */
function fromInstant(from: Instant, end: Timed, here: Here): Result {
  if (end.dayWords === '') {
    const { hour, minute } = local(from.time, here);
    const until = nextAfter(from, settleEnd(end.clock, 3600 * hour + 60 * minute, true), end, here);
    return doubtOvernight({ value: periodOf([from, until]) }, end, here);
  }
  refuseVagueMidnight(end);
  const endsOn = (date: DateTime): Ends => [from, instantOn(date, settleAlone(end.clock), end, here.zone)];
  return choose(end.day, end.day.around(from.date).map(endsOn), here);
}

/** A zone at one end holds for both, unless it is one of the course's own offsets, given for a change of the clocks. */
function sharedZone(moment: Moment, other: Moment, { zone, now }: Here): string | undefined {
  const dates = (moment.dayWords ? moment : other).day.around(dateOf(now));
  const own = dates.flatMap((date) => [-1, 2].map((days) => date.plus({ days }).setZone(zone).toFormat('ZZ')));
  return moment.zone ?? (zone !== undefined && own.includes(other.zone ?? '') ? undefined : other.zone);
}

/** Both texts are tidy. An empty start is now. */
export function readEnds(startText: string, endText: string, here: Here): Result {
  const end = readMoment(endText, here.now);
  // With no time of day it is unclear whether the last day counts.
  if (!hasClock(end)) return undefined;
  const delayed = readDelay(startText || 'now', here.now);
  if (delayed !== undefined) return fromInstant(instantAt(delayed, here), end, here);
  const start = readMoment(startText, here.now);
  if (!start) return undefined;
  const dayIsLast = end.dayWords === '' || !endText.startsWith(end.dayWords);
  // In `Jan 15 to 16` and `15 to 16 Jan 9am`, the lone number is a date.
  if ((isLoneNumber(end.clock) && !start.clock) || (isLoneNumber(start.clock) && !dayIsLast && !start.dayWords))
    return undefined;
  [start.zone, end.zone] = [sharedZone(start, end, here), sharedZone(end, start, here)];
  if (end.dayWords === '') return toTimeOfDay(start, end, here);
  if (hasClock(start) && start.dayWords === '') return onDayOfEnd(start, end, dayIsLast, here);
  return toOtherDay(start, end, here);
}

/** `Jan 15 9am for 3 hours`. A day alone can start only a whole number of days. */
export function readLasting(startText: string, span: Span, here: Here): Result {
  const lasting = (from: Instant): Ends => [from, instantAt(local(from.time, here).plus(span).toMillis(), here)];
  const delayed = readDelay(startText || 'now', here.now);
  if (delayed !== undefined) return { value: periodOf(lasting(instantAt(delayed, here))) };
  const start = readMoment(startText, here.now);
  const isWholeDays = ((span.hours ?? 0) + (span.minutes ?? 0) / 60) % 24 === 0;
  if (!start || isLoneNumber(start.clock) || (!start.clock && !isWholeDays)) return undefined;
  refuseVagueMidnight(start);
  const opens = start.clock ? settleStart(start.clock) : 0;
  const endsOn = (date: DateTime) => lasting(instantOn(date, opens, start, here.zone));
  refuseIfEvening(start, opens, endsOn, here);
  return choose(start.day, start.day.around(dateOf(here.now)).map(endsOn), here);
}
