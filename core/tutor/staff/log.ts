/** The hint log for staff, with its filters as they type them. */

import { codeBlock, inField, inline, LEVELS, type Reply, say, text } from '../../common/index.js';
import { readPastPeriod, showTime, zoneOf } from '../../hints/index.js';
import { requireProblem } from '../../problem/index.js';
import {
  isOnlyQuestion,
  type LogEntry,
  type LogFilter,
  type Store,
  selectListings,
  selectLog,
  selectSettings,
} from '../../store/index.js';
import { readChannel } from './channels.js';
import { showChannel } from './describe.js';
import type { Desk } from './desk.js';
import { lookUpStudentId } from './student-search.js';
import { readChoice } from './values.js';

/** Five hints of this length, with their headings, fit in one Discord message. */
const CHAT_HINTS = 5;
const CHAT_HINT_CHARS = 200;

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

/** An error names the filter that is wrong. */
export function readFilter(store: Store, typed: TypedFilter, now: number): LogFilter {
  function read<T>(field: keyof TypedFilter, reader: (value: string) => T): T | undefined {
    const value = typed[field];
    return value === undefined ? undefined : inField(field, () => reader(value));
  }
  const zone = logZone(store);
  return {
    problemId: read('problem', (id) => requireProblem(selectListings(store), id).problemId),
    studentId: read('student', (name) => lookUpStudentId(store, name.trim())),
    channel: read('channel', (channel) => readChannel(store, channel)),
    level: read('level', (level) => readChoice(LEVELS, level)),
    from: read('from', (from) => readPastPeriod({ from }, zone, now).from),
    until: read('to', () => readPastPeriod(typed, zone, now).until),
  };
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
      `, ${entry.level ?? (isOnlyQuestion(entry) ? 'question' : 'refused')}${entry.kind === 'again' ? ' again' : ''}${rating}`,
    ),
    ...(entry.question === null ? [] : [text('They wrote: ', inline(entry.question.replace(/\s+/g, ' ')))]),
    codeBlock(entry.text),
  ];
}

function shortened(words: string, room: number): string {
  const characters = [...words];
  return characters.length > room ? `${characters.slice(0, room).join('')}…` : words;
}

/** A question and its reply share the room of one hint. */
function forChat(entry: LogEntry): LogEntry {
  const room = entry.question === null ? CHAT_HINT_CHARS : CHAT_HINT_CHARS / 2;
  return { ...entry, text: shortened(entry.text, room), question: entry.question && shortened(entry.question, room) };
}

export function recentHints(desk: Desk, where: Pick<TypedFilter, 'problem' | 'student' | 'channel'> = {}): Reply {
  const { entries, next } = selectLog(desk.store, readFilter(desk.store, where, desk.now()), CHAT_HINTS);
  if (entries.length === 0) return say('The log has no such hints.');
  const zone = logZone(desk.store);
  return [
    ...entries.flatMap((entry) => describeEntry(forChat(entry), zone)),
    ...(next ? say('Newest first. The web pages and ', inline('rung log'), ' have the rest.') : []),
  ];
}
