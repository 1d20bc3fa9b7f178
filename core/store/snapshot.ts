/** A copy of the whole database in one file. */
import Sqlite from 'better-sqlite3';
import { readMigrations } from './migrate.js';
import type { Installation } from './store.js';

/** As it was at one moment, and with none of the bytes of deleted rows. It only reads, so no writer waits for it. */
export function writeSnapshot({ db }: Installation, path: string): void {
  db.prepare('VACUUM INTO ?').run(path);
}

export function inspectSnapshot(path: string): 'sound' | 'damaged' | 'newer' {
  const db = new Sqlite(path, { readonly: true });
  try {
    if ((db.pragma('user_version', { simple: true }) as number) > readMigrations().length) return 'newer';
    const isWhole = db.pragma('integrity_check(1)', { simple: true }) === 'ok';
    return isWhole && db.pragma('foreign_key_check', { simple: true }) === undefined ? 'sound' : 'damaged';
  } catch (error) {
    if (error instanceof Sqlite.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code)) return 'damaged';
    throw error;
  } finally {
    db.close();
  }
}

/** More calls or messages than are made between a backup and its restore. */
const SKIPPED_IDS = 100_000;

/** Buttons in chat outlive a restore. The ids in those that were made since the snapshot must never be given again. */
function skipIds({ db }: Installation, table: string): void {
  const { changes } = db
    .prepare('UPDATE sqlite_sequence SET seq = seq + ? WHERE name = ?')
    .run(BigInt(SKIPPED_IDS), table);
  if (changes === 0) db.prepare('INSERT INTO sqlite_sequence VALUES (?, ?)').run(table, BigInt(SKIPPED_IDS));
}

/**
 * The service went on after the snapshot, so it has answered what was waiting then, and its staff may have signed out.
 * A message of theirs counts as tried, so it is looked for in the student's direct messages before it is sent.
 */
export function dropWorkInHand(installation: Installation): void {
  for (const table of ['tickets', 'staff_messages']) skipIds(installation, table);
  installation.db.exec(`UPDATE requests SET state = 'answered', content = NULL, address = NULL WHERE state = 'waiting';
    UPDATE staff_messages SET tries = max(tries, 1) WHERE state = 'waiting';
    DELETE FROM passes`);
}
