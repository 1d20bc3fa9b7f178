/** What export, backup, erasure and the purge cost on a synthetic log. */
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout } from 'node:timers/promises';
import { print, printTable, warn } from '../bot/cli/output.js';
import { backUp, logCsv, restore, writeFolder, writeProgSnap2, writeStream } from '../core/reports/index.js';
import { openStore, type Store, transaction } from '../core/store/index.js';
import { addProblem, addSubmission } from '../core/testing/log.js';
import { eraseOwnData, forget, purgeExpired, studentData } from '../core/tutor/index.js';
import { timed } from './measure.js';

const HINTS_PER_STUDENT = 200;
const PROBLEMS = 19;
const CODE = 'total = total + values[index]\n'.repeat(20);
const HINT = 'Look at line 8 of your program. '.repeat(8);

function fill(store: Store, hints: number): void {
  const problems = Array.from({ length: PROBLEMS }, (_, i) => addProblem(store, `p${i}`));
  const students = Math.ceil(hints / HINTS_PER_STUDENT);
  for (let at = 0; at < hints / 2; at++) {
    const where = { student: `s${at % students}`, problemId: problems[at % PROBLEMS] as number, at };
    addSubmission(store, { ...where, code: CODE, mask: '01101', levels: ['tests', 'location'] });
  }
  store.db.prepare('UPDATE hints SET text = ?').run(HINT);
}

async function measure(name: string, work: () => unknown): Promise<(string | number)[]> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  // The monitor measures between its own ticks, so it needs one on either side.
  await setTimeout(5);
  const { ms } = await timed(async () => work());
  await setTimeout(5);
  delay.disable();
  return [name, Math.round(ms), Math.round(delay.max / 1e6), Math.round(process.resourceUsage().maxRSS / 1024)];
}

export async function runRecords({ hints }: { hints: number }): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'rung-bench-'));
  const store = openStore(join(root, 'data'), undefined, { create: true });
  const now = Date.now();
  try {
    transaction(store, () => fill(store, hints));
    print(`${hints} hints, ${Math.round(statSync(join(store.folder, 'rung.db')).size / 2 ** 20)} MiB`);
    printTable([
      ['WORK', 'MS', 'LONGEST PAUSE MS', 'PEAK MIB SO FAR'],
      await measure('my data', () => studentData(store, 1)),
      await measure('erase my data', () => eraseOwnData(store, 1, now)),
      await measure('export csv', () => writeStream(join(root, 'log.csv'), logCsv(store, {}))),
      await measure('export progsnap2', () => writeFolder(join(root, 'set'), (to) => writeProgSnap2(store, {}, to))),
      await measure('backup', () => backUp(store, join(root, 'backup'), now, warn)),
      await measure('restore', () => restore(join(root, 'backup'), join(root, 'restored'))),
      await measure('forget', () => forget(store, ['s0'], { dryRun: false, block: false, now, say: warn })),
      await measure('purge nothing', () => purgeExpired(store, hints)),
      await measure('purge everything', () => purgeExpired(store, now)),
    ]);
  } finally {
    store.db.close();
    rmSync(root, { recursive: true });
  }
}
