import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { InputError } from '../input-error.js';
import { migrate } from './migrate.js';

/** The database as one course sees it. */
export interface Store {
  db: Database;
  courseId: number;
  /** The data folder. */
  folder: string;
}

const DEFAULT_COURSE_ID = 1;

export function openStore(folder: string): Store {
  const path = join(folder, 'rung.db');
  let db: Database | undefined;
  try {
    // It holds students' code and every hidden test.
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    db = new Sqlite(path);
    db.pragma('journal_mode = WAL');
    db.pragma('foreign_keys = ON');
    migrate(db);
    return { db, courseId: DEFAULT_COURSE_ID, folder };
  } catch (error) {
    db?.close();
    if (error instanceof InputError) throw error;
    const remedy = "Point --data at a folder that you can write to, which is new or holds Rung's database.";
    throw new InputError(`Cannot open ${path}: ${(error as Error).message}. ${remedy}`, { cause: error });
  }
}

export function modelsFolder({ folder }: Pick<Store, 'folder'>): string {
  return join(folder, 'models');
}

/** Takes the write lock first, so that another process's write makes this one wait and not fail. */
export function transaction<T>({ db }: Store, work: () => T): T {
  return db.transaction(work).immediate();
}
