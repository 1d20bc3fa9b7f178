/** A time that comes every day, such as the digest's. It is kept as `18:00`, and follows the course's zone. */
import { DateTime, Duration } from 'luxon';
import { InputError } from '../../common/index.js';
import { CLOCK_PATTERN, DAY_SECONDS, readClock, settleAlone } from './clock.js';
import { quoted, tidy } from './moment.js';

const TIME_OF_DAY = new RegExp(`^(?:${CLOCK_PATTERN})$`);

export function readTimeOfDay(typed: string): string {
  const words = tidy(typed);
  const clock = TIME_OF_DAY.test(words) ? readClock(words) : undefined;
  if (!clock) throw new InputError(`I cannot read ${quoted(typed)} as a time of day. Write it as 18:00 or 6pm.`);
  return Duration.fromObject({ seconds: settleAlone(clock) % DAY_SECONDS }).toFormat('hh:mm');
}

export interface Occurrence {
  /** As `2027-01-15`. */
  date: string;
  time: number;
}

/**
 * From two days ago to two days ahead, in order. Where the clocks change, a time that comes twice is the first, and one
 * that is skipped comes as much later as they jump.
 */
export function occurrencesAround(timeOfDay: string, zone: string, now: number): Occurrence[] {
  const today = DateTime.fromMillis(now, { zone }).setZone('UTC', { keepLocalTime: true });
  return [-2, -1, 0, 1, 2].map((days) => {
    const date = today.plus({ days }).toISODate() as string;
    const readings = DateTime.fromISO(`${date}T${timeOfDay}`, { zone }).getPossibleOffsets();
    return { date, time: Math.min(...readings.map((reading) => reading.toMillis())) };
  });
}
