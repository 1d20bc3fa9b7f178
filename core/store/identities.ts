import { createHmac, randomBytes } from 'node:crypto';
import type { Store } from './store.js';

const SECRET_BYTES = 32;
/** 64 bits: no two students of a course collide. */
const HASH_CHARS = 16;

/** Made on first use. Until then nothing is hashed with it, so a database that is only being read can do with any. */
function secretOf({ db, courseId }: Store): Buffer {
  const stored = db.prepare<[number], Buffer | null>('SELECT secret FROM courses WHERE id = ?').pluck().get(courseId);
  if (stored) return stored;
  const fresh = randomBytes(SECRET_BYTES);
  if (db.pragma('query_only', { simple: true })) return fresh;
  const keep = 'UPDATE courses SET secret = coalesce(secret, ?) WHERE id = ? RETURNING secret';
  return db.prepare(keep).pluck().get(fresh, courseId) as Buffer;
}

/** Turns a name, email or id into a keyed hash, which is the same however it is cased or spaced. */
export function identityHasher(store: Store): (identity: string) => string {
  const secret = secretOf(store);
  return (identity) => {
    const plain = identity.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
    return createHmac('sha256', secret).update(plain).digest('hex').slice(0, HASH_CHARS);
  };
}

export function insertIdentity({ db, courseId }: Store, hash: string, pseudonym: string): void {
  db.prepare('INSERT OR IGNORE INTO identities VALUES (?, ?, ?)').run(courseId, hash, pseudonym);
}

export function selectForgotten({ db, courseId }: Store): Set<string> {
  return new Set(db.prepare<[number], string>('SELECT hash FROM forgotten WHERE course_id = ?').pluck().all(courseId));
}
