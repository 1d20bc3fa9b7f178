import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { findDamage } from '../../../models/doctor.js';
import { NETWORK_LISTS } from '../../../models/lists.js';
import { modelsFolder } from '../../store/store.js';
import { temporaryFolder } from '../../testing/course.js';
import { addProblem } from '../../testing/log.js';
import { addExampleModels, addVisit, dump, filesHolding, NOW, temporaryStore } from '../../testing/records.js';
import { forget } from '../../tutor/privacy/forget.js';
import { backUp } from './backup.js';
import { checksum, readManifest, writeManifest } from './manifest.js';
import { restore } from './restore.js';

function installation() {
  const store = temporaryStore();
  const other = temporaryStore('other', store.folder);
  addExampleModels(other);
  addVisit(store, addProblem(store, 'p'), 'zelda', NOW);
  const root = temporaryFolder();
  return { store, other, backup: join(root, 'backup'), data: join(root, 'data') };
}

it('restores every course with its models, from a database that is open and has an unemptied log', async () => {
  const { store, other, backup, data } = installation();
  const manifest = await backUp(store, backup, NOW, expect.fail);
  expect(manifest).toMatchObject({ courses: ['default', 'other'], madeAt: '2027-01-15T12:00:00.000Z' });
  const before = dump(store);
  addVisit(store, addProblem(store, 'p'), 'later', NOW);

  await restore(backup, data);
  expect(readdirSync(data).sort()).toEqual(['courses', 'rung.db']);
  const restored = temporaryStore('other', data);
  expect(dump(restored)).toBe(before);
  expect(readdirSync(modelsFolder(restored))).toEqual(readdirSync(modelsFolder(other)));
  expect(await findDamage(modelsFolder(restored))).toEqual([]);
});

it('does not answer again what was waiting', async () => {
  const { store, backup, data } = installation();
  store.db.exec("UPDATE requests SET state = 'waiting'");
  await backUp(store, backup, NOW, expect.fail);
  await restore(backup, data);
  expect(temporaryStore(undefined, data).db.prepare('SELECT state, address FROM requests').all()).toEqual([
    { state: 'answered', address: null },
  ]);
});

it("forgets a student again from a later receipt's references", async () => {
  const { store, backup, data } = installation();
  const options = { dryRun: false, block: false, now: NOW, say: expect.fail };
  await backUp(store, backup, NOW, expect.fail);
  const { references } = await forget(store, ['Name of zelda'], options);
  await restore(backup, data);
  expect(filesHolding(data, 'zelda')).toEqual(['rung.db']);
  await forget(temporaryStore(undefined, data), references, options);
  expect(filesHolding(data, 'zelda')).toEqual([]);
});

it('leaves out a damaged kind of model, and says so', async () => {
  const { store, other, backup } = installation();
  const folder = modelsFolder(other);
  truncateSync(join(folder, NETWORK_LISTS.ccm.files(folder).at(-1) as string), 10);
  const warnings: string[] = [];
  const { files } = await backUp(store, backup, NOW, (message) => warnings.push(message));
  expect(warnings).toEqual([expect.stringMatching(/is damaged.*without that course's ccm models/)]);
  expect(Object.keys(files)).toHaveLength(2 + NETWORK_LISTS.embedding.files(folder).length);
});

it('overwrites neither a backup nor a data folder', async () => {
  const { store, backup } = installation();
  await backUp(store, backup, NOW, expect.fail);
  await expect(backUp(store, backup, NOW, expect.fail)).rejects.toThrow('exists already');
  await expect(restore(backup, store.folder)).rejects.toThrow('overwrites nothing');
});

/** As if the database had been that way when it was backed up. */
async function alter(backup: string, sql: string): Promise<void> {
  new Sqlite(join(backup, 'rung.db')).exec(sql).close();
  const manifest = readManifest(backup);
  writeManifest(backup, { ...manifest, files: { 'rung.db': await checksum(join(backup, 'rung.db')) } });
}

function rename(backup: string, from: string, to: string): void {
  writeFileSync(join(backup, 'backup.json'), readFileSync(join(backup, 'backup.json'), 'utf8').replace(from, to));
}

it.each<[string, (backup: string) => unknown]>([
  ['rung.db has changed', (backup) => truncateSync(join(backup, 'rung.db'), 8192)],
  ['ccm.json is missing', (backup) => rmSync(join(backup, 'courses/2/models/ccm.json'))],
  ['not a backup', (backup) => rmSync(join(backup, 'backup.json'))],
  ['backup.json is damaged', (backup) => rename(backup, 'courses/2/models/ccm.json', '../ccm.json')],
  ['newer release', (backup) => alter(backup, 'PRAGMA user_version = 999')],
  ['The database in the backup', (backup) => alter(backup, 'PRAGMA foreign_keys = OFF; DELETE FROM students')],
])('refuses with "%s", and writes nothing', async (message, spoil) => {
  const { store, backup, data } = installation();
  await backUp(store, backup, NOW, expect.fail);
  await spoil(backup);
  await expect(restore(backup, data)).rejects.toThrow(message);
  expect(existsSync(data)).toBe(false);
});
