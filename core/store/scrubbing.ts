/** Takes the bytes of deleted rows out of the database's files. `secure_delete` overwrites only a row's last place. */
import { SqliteError } from 'better-sqlite3';
import type { Installation } from './store.js';

/** For the thread that acknowledges chat, which must not wait for another process. */
export function withoutWaiting<T>({ db }: Installation, work: () => T): T {
  const timeout = db.pragma('busy_timeout', { simple: true });
  db.pragma('busy_timeout = 0');
  try {
    return work();
  } finally {
    db.pragma(`busy_timeout = ${timeout}`);
  }
}

/** The write-ahead log keeps old copies of pages. False if another process is reading them. */
export function emptyLog({ db }: Installation): boolean {
  return db.pragma('wal_checkpoint(TRUNCATE)', { simple: true }) === 0;
}

/** An earlier time stands. */
export function scheduleRewrite({ db }: Installation, dueAt: number): void {
  db.prepare(
    'INSERT INTO pending_rewrite VALUES (1, ?) ON CONFLICT DO UPDATE SET due_at = min(due_at, excluded.due_at)',
  ).run(dueAt);
}

export function isRewriteDue({ db }: Installation, now: number): boolean {
  return db.prepare('SELECT 1 FROM pending_rewrite WHERE due_at <= ?').get(now) !== undefined;
}

export function hasRequestSince({ db }: Installation, since: number): boolean {
  return db.prepare('SELECT 1 FROM requests WHERE accepted_at > ?').get(since) !== undefined;
}

/** What a rewrite would copy. */
export function bytesInUse({ db }: Installation): number {
  const read = (name: string) => db.pragma(name, { simple: true }) as number;
  return (read('page_count') - read('freelist_count')) * read('page_size');
}

/** Writes the database afresh and empties its log. False if another process or a full disk prevented that. */
export function rewriteDatabase(installation: Installation): boolean {
  try {
    installation.db.exec('VACUUM; DELETE FROM pending_rewrite');
  } catch (error) {
    if (error instanceof SqliteError && /^SQLITE_(BUSY|FULL)/.test(error.code)) return false;
    throw error;
  }
  return emptyLog(installation);
}
