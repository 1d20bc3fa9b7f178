import { pipeline } from 'node:stream/promises';
import { counted, InputError, plainText } from '../../core/common/index.js';
import {
  exporting,
  type LogFilter,
  logCsv,
  logPage,
  rowOf,
  writeFolder,
  writeProgSnap2,
  writeStream,
} from '../../core/reports/index.js';
import { describeEntry, logZone, readFilter, type Store, type TypedFilter } from '../../core/tutor/index.js';
import { print, printError, printJson } from './output.js';
import { type CommonFlags, inCourse } from './settings.js';

type Flags = CommonFlags & TypedFilter;

export function runLog(flags: Flags & { limit: number; json?: boolean }): Promise<void> {
  return inCourse(flags, (store) => {
    const { entries, next } = logPage(store, readFilter(store, flags, Date.now()), flags.limit);
    const zone = logZone(store);
    if (flags.json)
      return printJson({
        hints: entries.map((entry) => ({ id: entry.id, ...rowOf(store, entry, zone) })),
        more: next !== null,
      });
    if (entries.length === 0) return printError('The log has no such hints.');
    print(entries.map((entry) => `#${entry.id} ${plainText(describeEntry(entry, zone))}`).join('\n\n'));
    if (next) printError('\nThere are older hints. Raise --limit, or use `rung export`.');
  });
}

async function exportCsv(store: Store, filter: LogFilter, out: string | undefined): Promise<void> {
  const csv = logCsv(store, filter);
  if (out !== undefined) return writeStream(out, csv).then(() => printError(`Wrote ${out}.`));
  // The cells are exactly what students wrote, control characters included.
  if (process.stdout.isTTY)
    throw new InputError('Name a file with --out, or redirect the output. `rung log` is for reading here.');
  await pipeline(csv, process.stdout, { end: false }).catch((error) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

async function exportProgSnap2(store: Store, filter: LogFilter, out: string | undefined): Promise<void> {
  if (out === undefined) throw new InputError('A ProgSnap2 data set is a folder. Name a new one with --out.');
  if (filter.level) throw new InputError('A ProgSnap2 data set holds every hint on a submission. Leave out --level.');
  const { students, submissions, hints } = await writeFolder(out, (folder) => writeProgSnap2(store, filter, folder));
  printError(
    `Wrote ${out}: ${counted(submissions, 'submission')} by ${counted(students, 'student')}, and ${counted(hints, 'hint')}.`,
  );
}

export function runExport(flags: Flags & { format: 'csv' | 'progsnap2'; out?: string }): Promise<void> {
  const write = flags.format === 'csv' ? exportCsv : exportProgSnap2;
  return inCourse(flags, (store) =>
    exporting(store, flags.out, printError, async () => write(store, readFilter(store, flags, Date.now()), flags.out)),
  );
}
