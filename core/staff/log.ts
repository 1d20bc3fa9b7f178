/** The hint log for staff, with its filters as they type them. */
import { DateTime } from 'luxon';
import { requireProblem } from '../course/ids.js';
import { LEVELS } from '../hints/level.js';
import { codeBlock, inline, type Reply, say, text } from '../hints/reply.js';
import { InputError } from '../input-error.js';
import { zoneOf } from '../rules/ruling.js';
import { readTime, showTime } from '../rules/time.js';
import { type LogEntry, type LogFilter, selectLog } from '../store/log.js';
import { selectListings } from '../store/problems.js';
import { selectSettings } from '../store/settings.js';
import type { Store } from '../store/store.js';
import { showChannel } from './describe.js';
import { type Desk, findStudentId } from './desk.js';
import { readChoice } from './values.js';

/** Five hints of this length, with their headings, fit in one Discord message. */
const CHAT_HINTS = 5;
const CHAT_HINT_CHARS = 200;
const UNITS = ['minutes', 'hours', 'days', 'weeks', 'months', 'years'];

export interface TypedFilter {
  problem?: string | undefined;
  student?: string | undefined;
  channel?: string | undefined;
  level?: string | undefined;
  from?: string | undefined;
  to?: string | undefined;
}

export function logZone(store: Store): string {
  return zoneOf(selectSettings(store)) ?? 'UTC';
}

/** `9am`, `Monday` and `Dec 1` are the latest that have been, so each is sought from a day, a week or a year ago. */
export function readPastTime(typed: string, zone: string, now: number): number {
  if (/\b(tomorrow|next|in|later|from now)\b/i.test(typed))
    throw new InputError('The log holds only the past. Give an earlier time.');
  const today = DateTime.fromMillis(now, { zone });
  const [, count, word = ''] = /^(\d{1,4})\s*([a-z]+?)s?(?:\s+ago)?$/.exec(typed.trim().toLowerCase()) ?? [];
  const unit = UNITS.find((name) => name.startsWith(word.replace('hr', 'h')));
  if (count !== undefined && unit) return today.minus({ [unit]: Number(count) }).toMillis();
  const readings = [{}, { days: 1 }, { weeks: 1 }, { years: 1 }].map((back) =>
    readTime(typed, zone, today.minus(back).toMillis()),
  );
  return readings.find((time) => time <= now) ?? (readings[0] as number);
}

/** A date with no time of day counts whole. */
function readEnd(typed: string, zone: string, now: number): number {
  const end = DateTime.fromMillis(readPastTime(typed, zone, now), { zone });
  const isDay = end.equals(end.startOf('day')) && !/:|\d\s*am|midnight/i.test(typed);
  return (isDay ? end.plus({ days: 1 }) : end).toMillis();
}

function requireStudentId(store: Store, typed: string): number {
  const id = findStudentId(store, typed.trim());
  if (id !== undefined) return id;
  throw new InputError('Rung has not heard from that student. Give the account id or the name that the log shows.');
}

export function readFilter(store: Store, typed: TypedFilter, now: number): LogFilter {
  const { problem, student, channel, level, from, to } = typed;
  const zone = logZone(store);
  const filter = {
    problemId: problem === undefined ? undefined : requireProblem(selectListings(store), problem).problemId,
    studentId: student === undefined ? undefined : requireStudentId(store, student),
    channel,
    level: level === undefined ? undefined : readChoice(LEVELS, level),
    from: from === undefined ? undefined : readPastTime(from, zone, now),
    until: to === undefined ? undefined : readEnd(to, zone, now),
  };
  if (filter.from !== undefined && filter.until !== undefined && filter.until <= filter.from) {
    const period = `${showTime(filter.from, zone)} to ${showTime(filter.until, zone)}`;
    throw new InputError(`${period} ends before it starts. Check the dates.`);
  }
  return filter;
}

/** A heading, and what the student was shown. */
export function describeEntry(entry: LogEntry, zone: string): Reply {
  const rating = entry.helpful === null ? '' : `, rated ${entry.helpful ? 'helpful' : 'not helpful'}`;
  return [
    text(
      `${showTime(entry.deliveredAt, zone)}: `,
      inline(entry.displayName ?? entry.student),
      ...(entry.problem === null ? [] : [' on ', inline(entry.problem)]),
      ' in ',
      ...showChannel(entry.channel),
      `, ${entry.level ?? 'refused'}${entry.kind === 'again' ? ' again' : ''}${rating}`,
    ),
    codeBlock(entry.text),
  ];
}

function shortened(hint: string): string {
  const characters = [...hint];
  return characters.length > CHAT_HINT_CHARS ? `${characters.slice(0, CHAT_HINT_CHARS).join('')}…` : hint;
}

export function recentHints(desk: Desk, where: Pick<TypedFilter, 'problem' | 'student' | 'channel'> = {}): Reply {
  const { entries, next } = selectLog(desk.store, readFilter(desk.store, where, desk.now()), CHAT_HINTS);
  if (entries.length === 0) return say('The log has no such hints.');
  const zone = logZone(desk.store);
  return [
    ...entries.flatMap((entry) => describeEntry({ ...entry, text: shortened(entry.text) }, zone)),
    ...(next ? say('Newest first. The web pages and ', inline('rung log'), ' have the rest.') : []),
  ];
}
