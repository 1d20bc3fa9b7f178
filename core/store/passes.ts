import type { Role } from '../common/index.js';
import type { Store } from './store.js';

export interface Staff {
  account: string;
  role: Role;
}

export interface PassKey {
  kind: 'link' | 'session';
  hash: string;
}

/** Expired passes are swept out here, so the table never outgrows those in use. */
export function insertPass({ db, courseId }: Store, pass: PassKey & Staff & { expiresAt: number }, now: number): void {
  db.prepare('DELETE FROM passes WHERE expires_at <= ?').run(now);
  db.prepare(
    `INSERT INTO passes (hash, kind, course_id, account, role, expires_at)
     VALUES (@hash, @kind, @courseId, @account, @role, @expiresAt)`,
  ).run({ ...pass, courseId });
}

export function selectOptionalHolder({ db, courseId }: Store, key: PassKey, now: number): Staff | undefined {
  return db
    .prepare<object, Staff>(
      'SELECT account, role FROM passes WHERE hash = @hash AND kind = @kind AND course_id = @courseId AND expires_at > @now',
    )
    .get({ ...key, courseId, now });
}

/** The accounts that are signed in, or have a link to sign in with. */
export function selectHolders({ db, courseId }: Store): string[] {
  return db.prepare<[number], string>('SELECT DISTINCT account FROM passes WHERE course_id = ?').pluck().all(courseId);
}

export function deletePass({ db, courseId }: Store, key: PassKey): void {
  db.prepare('DELETE FROM passes WHERE hash = @hash AND kind = @kind AND course_id = @courseId').run({
    ...key,
    courseId,
  });
}
