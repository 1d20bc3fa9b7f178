import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../common/index.js';
import {
  DATABASE,
  dropWorkInHand,
  explainCopyFault,
  hasDatabase,
  inspectSnapshot,
  RESTORING,
  restoresIn,
  withInstallation,
} from '../../store/index.js';
import { checksum, type Manifest, readManifest } from './manifest.js';

const MODEL_FOLDERS = ['models', 'courses'];
/** What would be overwritten or, like an old write-ahead log, mixed into what is restored. */
const OCCUPYING = [DATABASE, `${DATABASE}-wal`, ...MODEL_FOLDERS];

async function findFault(folder: string, { files }: Manifest): Promise<string | undefined> {
  for (const [path, sum] of Object.entries(files)) {
    if (!existsSync(join(folder, path))) return `${path} is missing`;
    if ((await checksum(join(folder, path))) !== sum) return `${path} has changed since it was backed up`;
  }
  return undefined;
}

/** Throws unless the backup is whole and this release can read it. */
export async function checkBackup(folder: string): Promise<Manifest> {
  const manifest = readManifest(folder);
  const fault = await findFault(folder, manifest);
  if (fault) throw new InputError(`The backup ${folder} is damaged: ${fault}. Use another backup.`);
  const state = inspectSnapshot(join(folder, DATABASE));
  if (state === 'newer')
    throw new InputError(`The backup ${folder} is from a newer release of Rung. Upgrade Rung first.`);
  if (state === 'damaged') throw new InputError(`The database in the backup ${folder} is damaged. Use another backup.`);
  return manifest;
}

/** The data folder may exist, as a mounted volume does, so the files are gathered inside it and then moved into place. */
function makeStage(data: string): string {
  try {
    mkdirSync(data, { recursive: true, mode: 0o700 });
    return mkdtempSync(join(data, RESTORING));
  } catch (error) {
    throw new InputError(
      `Cannot write ${data}: ${(error as Error).message}. Point --data at a folder that you can write to.`,
    );
  }
}

function requireVacant(data: string): void {
  const taken = OCCUPYING.find((name) => existsSync(join(data, name)));
  if (taken === undefined) return;
  throw new InputError(
    `${data} already holds ${taken}, and a restore overwrites nothing. ` +
      'Stop Rung and move that folder aside, or name a new one with --data.',
  );
}

/** A restore starts only in a vacant folder and moves the database last, so models with no database are a killed one's. */
function undoKilledRestores(data: string): void {
  for (const stage of restoresIn(data)) {
    const wasMoving = hasDatabase(stage) && !hasDatabase(data);
    const moved = MODEL_FOLDERS.filter((name) => wasMoving && !existsSync(join(stage, name)));
    for (const path of [...moved.map((name) => join(data, name)), stage])
      rmSync(path, { recursive: true, force: true });
  }
}

export async function restore(backup: string, data: string): Promise<Manifest> {
  const manifest = await checkBackup(backup);
  undoKilledRestores(data);
  requireVacant(data);
  const stage = makeStage(data);
  try {
    for (const path of Object.keys(manifest.files))
      cpSync(join(backup, path), join(stage, path), { dereference: true });
    // A backup may have been made read-only, and a copy keeps the mode.
    chmodSync(join(stage, DATABASE), 0o600);
    await withInstallation(stage, dropWorkInHand);

    requireVacant(data);
    const models = readdirSync(stage).filter((name) => name !== DATABASE);
    for (const name of [...models, DATABASE]) renameSync(join(stage, name), join(data, name));
    return manifest;
  } catch (error) {
    throw explainCopyFault(error, data);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}
