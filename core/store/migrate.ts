import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Database } from 'better-sqlite3';
import { InputError } from '../common/index.js';
import { MISTAKES_SCHEMA, nameEarlierMistakes } from './earlier-mistakes.js';

/** The SQL of each migration, in order. A database's `user_version` is how many of them it has had. */
export function readMigrations(): string[] {
  const folder = dirname(createRequire(import.meta.url).resolve('#root/migrations/001_start.sql'));
  return readdirSync(folder)
    .filter((name) => /^\d{3}_.*\.sql$/.test(name))
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'));
}

/** How many migrations the database has had. Throws if that is more than there are. */
export function schemaVersion(db: Database, known = readMigrations().length): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version <= known) return version;
  throw new InputError(
    `${db.name} was written by a newer release of Rung (schema ${version}; this one knows ${known}). ` +
      'Upgrade Rung, or choose another folder with --data.',
  );
}

export function migrate(db: Database, migrations: readonly string[] = readMigrations()): void {
  if (schemaVersion(db, migrations.length) === migrations.length) return;

  // The version is read again under the write lock, since another process may be migrating too.
  db.transaction(() => {
    const version = schemaVersion(db, migrations.length);
    for (const sql of migrations.slice(version)) db.exec(sql);
    // SQL alone cannot name a mistake.
    if (version < MISTAKES_SCHEMA && migrations.length >= MISTAKES_SCHEMA) nameEarlierMistakes(db);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
