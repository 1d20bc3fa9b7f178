/** The hint log as a spreadsheet. */
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { type Options, stringify } from 'csv-stringify/sync';
import { DateTime } from 'luxon';
import { countPassed } from '../../problem/index.js';
import {
  type LogCursor,
  type LogEntry,
  type LogFilter,
  type Store,
  selectLog,
  selectSubmission,
} from '../../store/index.js';
import { logZone } from '../../tutor/index.js';

/** A cell that would be a formula gets an apostrophe in front. Lines end as RFC 4180 has it. */
export const SAFE_CSV: Options = { escape_formulas: true, record_delimiter: '\r\n', quoted_match: /[;\t\r\n]/ };

/** Rows read between two turns of the thread that acknowledges chat. */
const PAGE_ROWS = 200;

/** A new column goes last, since a script may count them. */
const COLUMNS =
  'time student name problem channel level kind helpful submission mask passed hint code x-source question files'.split(
    ' ',
  );
/** As in a ProgSnap2 export, this keeps the programs out of history, and so out of training, if the file is imported. */
const ORIGIN = { 'x-source': 'chat' };

/** A hint or refusal as it leaves Rung, in a spreadsheet or as JSON. */
export function rowOf(store: Store, entry: LogEntry, zone: string) {
  const { student, problem, channel, level, kind, helpful, submissionId, mask } = entry;
  const files = submissionId === null ? undefined : selectSubmission(store, submissionId).files;
  return {
    time: DateTime.fromMillis(entry.deliveredAt, { zone }).toFormat("yyyy-MM-dd'T'HH:mm:ssZZ"),
    ...{ student, name: entry.displayName, problem, channel, level, kind, helpful, submission: submissionId, mask },
    passed: mask === null ? null : countPassed(mask),
    hint: entry.text,
    code: files ? files[0].text : entry.refusedCode,
    question: entry.question,
    // In a spreadsheet, this is JSON.
    ...(files && files.length > 1 && { files }),
  };
}

async function* chunks(store: Store, filter: LogFilter): AsyncGenerator<string> {
  const zone = logZone(store);
  // Without the byte order mark, Excel does not read the file as UTF-8.
  yield stringify([COLUMNS], { ...SAFE_CSV, bom: true });
  let cursor: LogCursor | null = null;
  do {
    await setImmediate();
    const { entries, next } = selectLog(store, filter, PAGE_ROWS, cursor);
    const rows = entries.map((entry) => ({ ...rowOf(store, entry, zone), ...ORIGIN }));
    yield stringify(rows, { ...SAFE_CSV, columns: COLUMNS, cast: { boolean: (value) => (value ? 'yes' : 'no') } });
    cursor = next;
  } while (cursor);
}

/** Bytes, newest hint first. It reads a page at a time as they are taken, and holds no lock in between. */
export function logCsv(store: Store, filter: LogFilter): Readable {
  return Readable.from(chunks(store, filter), { objectMode: false });
}
