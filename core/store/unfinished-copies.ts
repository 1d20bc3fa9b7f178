/** The copies of students' records that a backup, an export, a restore or an import leaves when it is killed. */

import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { withLock } from '../../models/lock.js';
import { InputError } from '../common/index.js';
import { explainCopyFault } from './database.js';
import { abandonedScratch } from './scratch.js';
import { parseJournal } from './shapes.js';

/** In the data folder: each destination that a copy was begun for, and may not have been finished. */
const JOURNAL = 'copying.json';
/** How the name of a restore's folder starts, inside the data folder. */
export const RESTORING = 'restoring-';
/** What `mkdtemp` adds to a name. */
const RANDOM_PART = /^[0-9A-Za-z]{6}$/;

export interface Unfinished {
  copies: string[];
  /** Destinations whose folder is not there now, as on a disk that is not mounted. */
  unreachable: string[];
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

function stagesIn(folder: string, prefix: string): string[] {
  return (isFolder(folder) ? readdirSync(folder) : [])
    .filter((name) => name.startsWith(prefix) && RANDOM_PART.test(name.slice(prefix.length)))
    .map((name) => join(folder, name));
}

/** Not a folder of the user's own that has such a name. */
export function restoresIn(data: string): string[] {
  const isRestored = (name: string) => /^(rung\.db(-\w+)?|models|courses)$/.test(name);
  return stagesIn(data, RESTORING).filter((stage) => isFolder(stage) && readdirSync(stage).every(isRestored));
}

/** Backups and exports are written beside their destination, and then renamed. */
const partialsOf = (destination: string): string[] =>
  stagesIn(dirname(destination), `${basename(destination)}.partial-`);

function readJournal(data: string): string[] {
  const path = join(data, JOURNAL);
  return existsSync(path) ? parseJournal(readFileSync(path, 'utf8')) : [];
}

function writeJournal(data: string, destinations: readonly string[]): void {
  const path = join(data, JOURNAL);
  if (destinations.length === 0) {
    rmSync(path, { force: true });
    return;
  }
  writeFileSync(`${path}.new`, JSON.stringify(destinations), { flush: true });
  renameSync(`${path}.new`, path);
}

export function findUnfinished(data: string): Unfinished {
  const destinations = readJournal(data);
  return {
    copies: [...restoresIn(resolve(data)), ...destinations.flatMap(partialsOf), ...abandonedScratch()],
    unreachable: destinations.filter((destination) => !isFolder(dirname(destination))),
  };
}

function remove(copy: string): void {
  try {
    rmSync(copy, { recursive: true, force: true });
  } catch (error) {
    throw new InputError(
      `${copy} is an unfinished copy of students' records, and cannot be deleted (${(error as Error).message}). ` +
        'Delete it, and run this again.',
    );
  }
}

function sweep(data: string): Unfinished {
  const unfinished = findUnfinished(data);
  for (const copy of unfinished.copies) remove(copy);
  writeJournal(data, unfinished.unreachable);
  return unfinished;
}

type Say = (message: string) => void;

/** With this lock held, no copy is being made, so any that is unfinished will stay so. */
function whileNoneIsMade<T>(data: string, say: Say, work: () => Promise<T>): Promise<T> {
  const onWait = () => say('Waiting for a backup or an export of this data folder to finish.');
  return withLock(join(data, 'copying.lock'), onWait, work);
}

export function removeUnfinished(data: string, say: Say): Promise<Unfinished> {
  return whileNoneIsMade(data, say, async () => sweep(data));
}

/** Runs `copy`, which writes to `destination`, so that what it leaves if it is killed can be found again. */
export function journalled<T>(data: string, destination: string, say: Say, copy: () => Promise<T>): Promise<T> {
  return whileNoneIsMade(data, say, async () => {
    const path = resolve(destination);
    for (const earlier of partialsOf(path)) remove(earlier);
    const others = sweep(data).unreachable.filter((other) => other !== path);
    writeJournal(data, [...others, path]);
    return copy()
      .catch((error) => Promise.reject(explainCopyFault(error, destination)))
      .finally(() => writeJournal(data, others));
  });
}
