/** The hint log as a spreadsheet. */
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { type Options, stringify } from 'csv-stringify/sync';
import { DateTime } from 'luxon';
import { countPassed } from '../grading/mask.js';
import { logZone } from '../staff/log.js';
import { type LogCursor, type LogEntry, type LogFilter, selectLog } from '../store/log.js';
import type { Store } from '../store/store.js';
import { selectCode } from '../store/submissions.js';

/** A cell that would be a formula gets an apostrophe in front. Lines end as RFC 4180 has it. */
export const SAFE_CSV: Options = { escape_formulas: true, record_delimiter: '\r\n', quoted_match: /[;\t\r\n]/ };

/** Rows read between two turns of the thread that acknowledges chat. */
const PAGE_ROWS = 200;

const COLUMNS = [
  ...['time', 'student', 'name', 'problem', 'channel', 'level', 'kind', 'helpful'],
  ...['submission', 'mask', 'passed', 'hint', 'code'],
];

export function isoTime(time: number, zone: string): string {
  return DateTime.fromMillis(time, { zone }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");
}

function rowOf(store: Store, entry: LogEntry, zone: string) {
  const { deliveredAt, student, displayName, problem, channel, level, kind, helpful, submissionId, mask } = entry;
  return [
    ...[isoTime(deliveredAt, zone), student, displayName, problem, channel, level, kind],
    helpful === null ? null : helpful ? 'yes' : 'no',
    ...[submissionId, mask, mask === null ? null : countPassed(mask), entry.text, selectCode(store, submissionId)],
  ];
}

async function* chunks(store: Store, filter: LogFilter): AsyncGenerator<string> {
  const zone = logZone(store);
  // Without the byte order mark, Excel does not read the file as UTF-8.
  yield stringify([COLUMNS], { ...SAFE_CSV, bom: true });
  let cursor: LogCursor | null = null;
  do {
    await setImmediate();
    const { entries, next } = selectLog(store, filter, PAGE_ROWS, cursor);
    yield stringify(
      entries.map((entry) => rowOf(store, entry, zone)),
      SAFE_CSV,
    );
    cursor = next;
  } while (cursor);
}

/** Bytes, newest hint first. It reads a page at a time as they are taken, and holds no lock in between. */
export function logCsv(store: Store, filter: LogFilter): Readable {
  return Readable.from(chunks(store, filter), { objectMode: false });
}
