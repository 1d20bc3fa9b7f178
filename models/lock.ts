import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Sqlite, { type Database, SqliteError } from 'better-sqlite3';

const RETRY_MS = 500;

function tryToLock(db: Database): boolean {
  try {
    db.exec('BEGIN EXCLUSIVE');
    return true;
  } catch (error) {
    if (error instanceof SqliteError && error.code === 'SQLITE_BUSY') return false;
    throw error;
  }
}

export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false;
  const db = new Sqlite(path, { timeout: 0 });
  try {
    return !tryToLock(db);
  } finally {
    db.close();
  }
}

/**
 * Does the work while no other process holds the same lock. It is SQLite's, which the system drops when a process is
 * killed, so an interrupted run leaves none behind.
 */
export async function withLock<T>(path: string, onWait: () => void, work: () => Promise<T>): Promise<T> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const db = new Sqlite(path, { timeout: 0 });
  try {
    if (!tryToLock(db)) {
      onWait();
      while (!tryToLock(db)) await setTimeout(RETRY_MS);
    }
    return await work();
  } finally {
    db.close();
  }
}
