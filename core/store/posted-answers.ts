/** Which request a chat message belongs to, for a student who replies to it. */
import type { Installation } from './store.js';

export function insertPostedAnswer({ db }: Installation, requestId: number, message: string): void {
  db.prepare('INSERT OR IGNORE INTO posted_answers SELECT id, ? FROM requests WHERE id = ?').run(message, requestId);
}

/** The request that a message answered, or else the one that it was, as last edited. */
export function selectOptionalRequestBehind({ db }: Installation, source: string, message: string): number | undefined {
  return db
    .prepare<object, number>(
      `SELECT id FROM posted_answers CROSS JOIN requests ON id = request_id WHERE message = @message AND source = @source
       UNION ALL SELECT id FROM requests WHERE source = @source AND key = @message
       ORDER BY id DESC`,
    )
    .pluck()
    .get({ source, message });
}
