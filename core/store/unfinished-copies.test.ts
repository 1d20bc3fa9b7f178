import { cpSync, existsSync, readdirSync, renameSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, it, onTestFinished, vi } from 'vitest';
import { backUp } from '../reports/backup/backup.js';
import { restore } from '../reports/backup/restore.js';
import { temporaryFolder, writeFiles } from '../testing/course.js';
import { addProblem } from '../testing/log.js';
import { addExampleModels, addVisit, filesHolding, NOW, temporaryStore } from '../testing/records.js';
import { forget } from '../tutor/privacy/forget.js';
import { explainCopyFault, explainDatabaseFault } from './database.js';
import { makeScratch } from './scratch.js';

const FORGETTING = { dryRun: false, block: false, now: NOW, say: expect.fail };
const RUNG = createRequire(import.meta.url).resolve('#root/dist/bot/cli/main.js');

/** Loaded before the command, to kill it when a whole copy is about to be moved into place. */
const KILL_AT_RENAME = `import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
const rename = fs.renameSync;
fs.renameSync = (from, to) => /partial-|restoring-.*db$/.test(from) ? process.kill(process.pid, 9) : rename(from, to);
syncBuiltinESMExports();`;

async function killed(...args: string[]): Promise<void> {
  const preload = join(writeFiles({ 'kill.mjs': KILL_AT_RENAME }), 'kill.mjs');
  const { signal } = await execa(process.execPath, ['--import', preload, RUNG, ...args], { reject: false });
  expect(signal).toBe('SIGKILL');
}

function installation() {
  const store = temporaryStore();
  addVisit(store, addProblem(store, 'p'), 'zelda', NOW);
  return { store, root: temporaryFolder() };
}

it.each([[['backup']], [['export', '--out']]])('forgetting deletes what a killed %j left', async (command) => {
  const { store, root } = installation();
  await killed(...command, join(root, 'copy'), '--data', store.folder);
  const { unfinished } = await forget(store, ['zelda'], { ...FORGETTING, dryRun: true });
  expect(unfinished.copies).toContain(join(root, readdirSync(root)[0] as string));
  expect(filesHolding(root, 'zelda')).toHaveLength(1);
  await forget(store, ['zelda'], FORGETTING);
  expect(readdirSync(root)).toEqual([]);
});

it('remembers a killed backup while its disk is away, and the next backup deletes it', async () => {
  const { store, root } = installation();
  const [disk, away] = [join(root, 'disk'), join(root, 'away')];
  await killed('backup', join(disk, 'monday'), '--data', store.folder);
  renameSync(disk, away);
  expect((await forget(store, ['zelda'], FORGETTING)).unfinished.unreachable).toEqual([join(disk, 'monday')]);
  renameSync(away, disk);
  await backUp(store, join(disk, 'tuesday'), NOW, expect.fail);
  expect(readdirSync(disk)).toEqual(['tuesday']);
});

it('a killed restore can be run again, and forgetting deletes its copy and nothing else', async () => {
  const { store, root } = installation();
  const [backup, data] = [join(root, 'backup'), join(root, 'data')];
  addExampleModels(store);
  await backUp(store, backup, NOW, expect.fail);
  await killed('restore', backup, '--data', data);
  cpSync(data, store.folder, { recursive: true });
  await restore(backup, data);
  expect(readdirSync(data).sort()).toEqual(['models', 'rung.db']);

  const own = writeFiles({ 'notes.txt': '' }, join(store.folder, 'restoring-guides'));
  await forget(store, ['zelda'], FORGETTING);
  expect([filesHolding(store.folder, 'zelda'), existsSync(own)]).toEqual([[], true]);
});

it('forgetting deletes what a killed import had unpacked, but not what a running one has', async () => {
  const { store, root } = installation();
  vi.stubEnv('TMPDIR', root);
  onTestFinished(() => void vi.unstubAllEnvs());
  const running = makeScratch();
  const { stdout: endedPid } = await execa(process.execPath, ['--print', 'String(process.pid)']);
  writeFiles({ 'zelda.py': '' }, running.replace(`-${process.pid}-`, `-${endedPid}-`));
  await forget(store, ['zelda'], FORGETTING);
  expect(readdirSync(root).map((name) => join(root, name))).toEqual([running]);
});

it('blames a full disk on the folder that was being written', () => {
  const { store } = installation();
  store.db.pragma('max_page_count = 1');
  let fault: unknown;
  try {
    store.db.exec('UPDATE submissions SET code = hex(zeroblob(1000000))');
  } catch (error) {
    fault = error;
  }
  expect(String(explainDatabaseFault(fault))).toMatch(/database is on a disk that is full.*Free some space/);
  expect(String(explainCopyFault(fault, '/backups'))).toContain('Cannot write /backups: its disk is full');
});
