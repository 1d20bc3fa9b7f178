/** Opens a data folder's database, and says what is wrong with one that cannot be used. */
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite, { type Database, SqliteError } from 'better-sqlite3';
import { InputError } from '../common/index.js';
import { migrate, readMigrations, schemaVersion } from './migrate.js';
import { reuseStatements } from './statements.js';

export const DATABASE = 'rung.db';

/** `create` starts a data folder where there is none. `read` changes no file, and takes no write lock. */
export type Access = 'read' | 'write' | 'create';

const START_AGAIN =
  'Stop Rung and move the data folder aside. Then run `rung restore BACKUP`, or with no backup, `rung import COURSE`.';

/** By SQLite's result code or the system's error code. The first that matches counts. */
const FAULTS: [code: RegExp, state: string, remedy: string][] = [
  [/^SQLITE_(CORRUPT|NOTADB)/, 'is damaged', START_AGAIN],
  [/^(SQLITE_FULL|ENOSPC|EDQUOT)/, 'is on a disk that is full', 'Free some space, and try again.'],
  [/^(SQLITE_IOERR|EFBIG|EIO)/, 'is on a disk that is full or failing', 'Free some space or check the disk.'],
  [/^SQLITE_BUSY/, 'is locked by another process', 'Try again when that has finished.'],
  [
    /^(SQLITE_(READONLY|CANTOPEN|PERM)|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|ENOENT)/,
    'cannot be written',
    'Run Rung as the owner of the data folder, or point --data at a folder that you can write to.',
  ],
];

function explained(error: unknown, subject: string): unknown {
  const { code, message } = error as NodeJS.ErrnoException;
  const [, state, remedy] = FAULTS.find(([pattern]) => pattern.test(code ?? '')) ?? [];
  return state ? new InputError(`${subject} ${state} (${message}). ${remedy}`, { cause: error }) : error;
}

/** A fault of the database or its disk becomes an `InputError` with the remedy. Any other error is returned as it is. */
export function explainDatabaseFault(error: unknown): unknown {
  return error instanceof SqliteError ? explained(error, 'The database') : error;
}

/** The same for whatever goes wrong while a copy is written to `path`. */
export function explainCopyFault(error: unknown, path: string): unknown {
  const { code = '', message } = error as NodeJS.ErrnoException;
  if (!/^(SQLITE_(FULL|IOERR)|ENOSPC|EDQUOT|EFBIG)/.test(code)) return explainDatabaseFault(error);
  const remedy = 'Free some space there, or choose another place.';
  return new InputError(`Cannot write ${path}: its disk is full or failing (${message}). ${remedy}`, { cause: error });
}

export function hasDatabase(folder: string): boolean {
  return existsSync(join(folder, DATABASE));
}

/** Reads every page, which opening a database does not. */
export function requireSound(db: Database): void {
  try {
    const finding = String(db.pragma('integrity_check(1)', { simple: true }))
      .split('\n')
      .at(-1);
    if (finding !== 'ok') throw new InputError(`${db.name} is damaged (${finding}). ${START_AGAIN}`);
  } catch (error) {
    throw explained(error, db.name);
  }
}

/** One that belongs to no folder, and is gone when it is closed. */
export function memoryDatabase(content?: Buffer): Database {
  // Bytes 18 and 19 of the header say whether there is a write-ahead log, which a database in memory cannot have.
  const db = new Sqlite(content?.fill(1, 18, 20) ?? ':memory:');
  migrate(db);
  reuseStatements(db);
  return db;
}

/** The file appears with its tables, so an empty one is always a sign of loss. */
function create(folder: string, path: string): void {
  // It will hold students' code and every hidden test.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const db = memoryDatabase();
  try {
    writeFileSync(path, db.serialize(), { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return;
    rmSync(path, { force: true });
    throw error;
  } finally {
    db.close();
  }
}

function readyToWrite(db: Database): Database {
  db.pragma('journal_mode = WAL');
  db.pragma('foreign_keys = ON');
  // A deleted row's bytes would otherwise stay in the file, beyond the reach of a student's later erasure.
  db.pragma('secure_delete = ON');
  migrate(db);
  return db;
}

/** An older schema is migrated in a copy. */
function readyToRead(db: Database): Database {
  const isOlder = schemaVersion(db) < readMigrations().length;
  const current = isOlder ? memoryDatabase(db.serialize()) : db;
  if (isOlder) db.close();
  current.pragma('query_only = ON');
  return current;
}

function open(path: string, access: Access): Database {
  if (statSync(path).size === 0) throw new InputError(`${path} is empty: what it held has been lost. ${START_AGAIN}`);
  // A read-only connection would make a write-ahead log and leave it. Any other would empty one that it found.
  const db = new Sqlite(path, { fileMustExist: true, readonly: access === 'read' && existsSync(`${path}-wal`) });
  try {
    if (schemaVersion(db) === 0) throw new InputError(`${path} holds none of Rung's tables. ${START_AGAIN}`);
    return access === 'read' ? readyToRead(db) : readyToWrite(db);
  } catch (error) {
    db.close();
    throw error;
  }
}

export function openDatabase(folder: string, access: Access): Database {
  const path = join(folder, DATABASE);
  try {
    if (access === 'create' && !hasDatabase(folder)) create(folder, path);
    return open(path, access);
  } catch (error) {
    const isAbsent = access !== 'create' && /^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '');
    throw isAbsent ? noCourseIn(folder, 'holds no database') : explained(error, path);
  }
}

/** The folder is given in full, since the usual cause is a command run from another working folder. */
export function noCourseIn(folder: string, finding: string): InputError {
  return new InputError(
    `${folder} ${finding}, so nothing was done. No course has been imported into ${resolve(folder)}. ` +
      'Point --data or RUNG_DATA at the folder that Rung uses, or run `rung import COURSE` first.',
  );
}
