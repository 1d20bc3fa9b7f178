/** Times of day as staff type them, and which half of the day is meant where they do not say. */
import { InputError } from '../../common/index.js';

const HOUR = 3600;
const HALF_DAY = 12 * HOUR;
export const DAY_SECONDS = 24 * HOUR;

export interface Clock {
  typed: string;
  /** From the start of the day. Midnight, and `1am` at night, belong to the day before, and so are a day or more. */
  seconds: number;
  /** `open` is `9:00`, which has no am or pm. `bare` is `9`, which need not be a time at all. */
  style: '12h' | '24h' | 'midnight' | 'open' | 'bare';
}

export const DAY_PARTS = ['morning', 'afternoon', 'evening', 'night'] as const;
export type DayPart = (typeof DAY_PARTS)[number];

/** With a dot and no am or pm, only the quarters of an hour: `15.01` is a date. */
export const CLOCK_PATTERN = String.raw`(?:12 )?(?:noon|midday|midnight)|\d\d?(?:[:.]?\d\d)? ?[ap]m\b|\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b)?|\d\d?\.(?:00|15|30|45)|\d\d? o'?clock|\d\d?`;

export const isOpen = ({ style }: Clock): boolean => style === 'open' || style === 'bare';

/** Such as the 16 of `Jan 15 to 16`, which only its neighbours can show to be an hour. */
export const isLoneNumber = (clock?: Clock): boolean => clock?.style !== '12h' && /^\d+$/.test(clock?.typed ?? '');

function within(part: DayPart, clock: Clock): Clock | undefined {
  if (clock.style === 'midnight') return clock;
  const early = clock.seconds % HALF_DAY;
  const isAm = part === 'morning' || (part === 'night' && early < 6 * HOUR);
  const seconds = early + (isAm ? 0 : HALF_DAY);
  if (!isOpen(clock) && seconds !== clock.seconds) return undefined;
  return { ...clock, style: '12h', seconds: seconds + (isAm && part === 'night' ? DAY_SECONDS : 0) };
}

function readFigures(typed: string): Clock | undefined {
  const [, hours = '', minutes, seconds = 0, half] =
    /^(\d\d??)(?:[:.]?(\d\d)(?::(\d\d)[.\d]*)?)? ?(?:([ap])m|o'?clock)?$/.exec(typed) ?? [];
  const hour = Number(hours);
  const rest = 60 * Number(minutes ?? 0) + Number(seconds);
  if (Number(minutes) > 59 || Number(seconds) > 59 || hour * HOUR + rest > DAY_SECONDS) return undefined;
  if (half) {
    const since = (hour % 12) * HOUR + rest + (half === 'p' ? HALF_DAY : 0);
    return hour > 12 ? undefined : { typed, style: '12h', seconds: since };
  }
  const is24h = hour > 12 || hours.startsWith('0');
  return { typed, seconds: hour * HOUR + rest, style: is24h ? '24h' : hours === typed ? 'bare' : 'open' };
}

/** `typed` matches `CLOCK_PATTERN`. Nothing for a time that no clock shows, or that is not in that part of the day. */
export function readClock(typed: string, part?: DayPart): Clock | undefined {
  if (typed.endsWith('midnight')) return { typed, seconds: DAY_SECONDS, style: 'midnight' };
  const clock = readFigures(/noon|midday/.test(typed) ? '12pm' : typed);
  return clock && part ? within(part, clock) : clock;
}

export function refuseOpen({ typed }: Clock): never {
  throw new InputError(`${typed} can be read in more than one way. Add am or pm.`);
}

/** From one time of day to the next that the clock shows `to`. */
function secondsBetween(from: number, to: number): number {
  return (((to - from) % DAY_SECONDS) + DAY_SECONDS) % DAY_SECONDS || DAY_SECONDS;
}

/** Of its two readings, the one with the least `cost`. */
function nearest({ seconds }: Clock, cost: (seconds: number) => number): number {
  const early = seconds % HALF_DAY;
  return cost(early) < cost(early + HALF_DAY) ? early : early + HALF_DAY;
}

/** A time with nothing beside it. From 8:00 to 12:59 it is as written, as on a timetable. */
export function settleAlone(clock: Clock): number {
  return isOpen(clock) && clock.seconds < 8 * HOUR ? refuseOpen(clock) : clock.seconds;
}

/** The start of a period that ends on the same day or the next. No exam begins between 1 and 7 in the morning. */
export function settleStart(start: Clock, end?: Clock): number {
  if (!isOpen(start)) return start.seconds;
  if (end?.style === '24h') return start.seconds < 7 * HOUR ? refuseOpen(start) : start.seconds;
  if (end?.style === '12h') return nearest(start, (seconds) => secondsBetween(seconds, end.seconds));
  if (start.seconds < 7 * HOUR) return start.seconds + HALF_DAY;
  return end?.style === 'midnight' && start.seconds < HALF_DAY ? refuseOpen(start) : settleAlone(start);
}

/** The end of a period, given its start. One who may be using a 24-hour clock can also mean the next morning. */
export function settleEnd(end: Clock, start: number, maybe24h: boolean): number {
  if (!isOpen(end)) return end.seconds;
  const soonest = nearest(end, (seconds) => secondsBetween(start, seconds));
  const isDisputed = maybe24h && end.style === 'open' && end.seconds >= 7 * HOUR && soonest !== end.seconds;
  return isDisputed ? refuseOpen(end) : soonest;
}
