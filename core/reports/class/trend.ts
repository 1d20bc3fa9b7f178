/** Whether a group is growing. Pure. */
import { DAY_MS, HOUR_MS } from '../../hints/index.js';

/** The parts that a period is drawn in. */
const SLICES = 12;
/** Standard deviations. */
const BEYOND_CHANCE = 1.5;

/** Each is for periods of up to `longest`, and the last for any. */
const WINDOWS = [
  { window: '15 minutes', ms: HOUR_MS / 4, longest: 2 * HOUR_MS },
  { window: 'hour', ms: HOUR_MS, longest: 2 * DAY_MS },
  { window: 'day', ms: DAY_MS, longest: 15 * DAY_MS },
  { window: 'week', ms: 7 * DAY_MS, longest: Number.POSITIVE_INFINITY },
] as const;

/** A period, and the two windows at its end that are compared. They may reach back before it. */
export interface Timescale {
  from: number;
  until: number;
  window: (typeof WINDOWS)[number]['window'];
  ms: number;
}

export function timescaleOf(from: number, until: number): Timescale {
  const { window, ms } = WINDOWS.find(({ longest }) => until - from <= longest) ?? WINDOWS[3];
  return { from, until, window, ms };
}

export const earliestNeeded = ({ from, until, ms }: Timescale): number => Math.min(from, until - 2 * ms);

export interface Trend {
  direction: 'rising' | 'steady' | 'falling';
  /** The students who met it in the period's last window, and in the window before that. */
  recent: number;
  before: number;
  /** The students who met it for the first time, in each of twelve equal parts of the period. */
  slices: number[];
}

interface Event {
  studentId: number;
  at: number;
}

/** Counts of chance arrivals differ by about the root of their sum, so 3 after 0 is a rise and 7 after 3 is not. */
function directionOf(recent: number, before: number): Trend['direction'] {
  const outgrows = (one: number, other: number) => one - other > BEYOND_CHANCE * Math.sqrt(one + other);
  return outgrows(recent, before) ? 'rising' : outgrows(before, recent) ? 'falling' : 'steady';
}

/** `events` come oldest first, and none after the period. */
export function trendOf(events: readonly Event[], { from, until, ms }: Timescale): Trend {
  const [seen, recent, before] = [new Set<number>(), new Set<number>(), new Set<number>()];
  const slices = Array.from({ length: SLICES }, () => 0);
  for (const { studentId, at } of events) {
    if (at >= until - 2 * ms) (at >= until - ms ? recent : before).add(studentId);
    if (at < from || seen.has(studentId)) continue;
    seen.add(studentId);
    const slice = Math.floor((SLICES * (at - from)) / (until - from));
    slices[slice] = (slices[slice] ?? 0) + 1;
  }
  return { direction: directionOf(recent.size, before.size), recent: recent.size, before: before.size, slices };
}
