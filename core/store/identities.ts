import { createHmac, randomBytes } from 'node:crypto';
import type { Store } from './store.js';

const SECRET_BYTES = 32;
/** 64 bits: no two students of a course collide. */
const HASH_CHARS = 16;

/** Turns a name, email or id into a keyed hash, which is the same however it is cased or spaced. */
export function identityHasher({ db, courseId }: Store): (identity: string) => string {
  db.prepare('UPDATE courses SET secret = ? WHERE id = ? AND secret IS NULL').run(randomBytes(SECRET_BYTES), courseId);
  const secret = db.prepare('SELECT secret FROM courses WHERE id = ?').pluck().get(courseId) as Buffer;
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
