import type { Store } from './store.js';

export function selectIdentities({ db, courseId }: Store): { hash: string; pseudonym: string }[] {
  return db
    .prepare<[number], { hash: string; pseudonym: string }>(
      'SELECT hash, pseudonym FROM identities WHERE course_id = ?',
    )
    .all(courseId);
}

export function deletePseudonym({ db, courseId }: Store, pseudonym: string): void {
  db.prepare('DELETE FROM identities WHERE course_id = ? AND pseudonym = ?').run(courseId, pseudonym);
}
