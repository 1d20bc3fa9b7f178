/** Which request a chat message or thread belongs to, for a student who replies there. */
import type { Installation } from './store.js';

export function insertRequestMessage({ db }: Installation, requestId: number, message: string): void {
  db.prepare('INSERT OR IGNORE INTO request_messages SELECT id, ? FROM requests WHERE id = ?').run(message, requestId);
}

/** Of the requests that the message was, answered, or had in its thread, the latest that got a hint. */
export function selectOptionalRequestBehind({ db }: Installation, source: string, message: string): number | undefined {
  return db
    .prepare<object, number>(
      `SELECT request_id FROM hints INDEXED BY hints_by_request
       WHERE request_id IS NOT NULL AND kind IN ('new', 'again') AND request_id IN (
         SELECT id FROM request_messages CROSS JOIN requests ON id = request_id
         WHERE message = @message AND source = @source
         UNION ALL SELECT id FROM requests WHERE source = @source AND key = @message)
       ORDER BY request_id DESC`,
    )
    .pluck()
    .get({ source, message });
}
