/** What a bot needs to find the messages that were sent while it was away. Their ids are numbers that grow with time. */
import type { Installation } from './store.js';

export function selectOptionalLastMessage({ db }: Installation, source: string): bigint | undefined {
  return db
    .prepare<[string], bigint>('SELECT message FROM last_messages WHERE source = ?')
    .safeIntegers()
    .pluck()
    .get(source);
}

/** It never goes back, as it would for an edit of an old message. */
export function upsertLastMessage({ db }: Installation, source: string, message: bigint): void {
  db.prepare(
    'INSERT INTO last_messages VALUES (?, ?) ON CONFLICT DO UPDATE SET message = max(message, excluded.message)',
  ).run(source, message);
}

export function insertDirectChannel({ db }: Installation, requestId: number, channel: string): void {
  db.prepare('INSERT OR IGNORE INTO direct_channels SELECT id, ? FROM requests WHERE id = ?').run(channel, requestId);
}

/** The most recently used first. */
export function selectDirectChannels({ db }: Installation, source: string, since: number): string[] {
  return db
    .prepare<[string, number], string>(
      `SELECT direct_channels.channel FROM direct_channels JOIN requests ON requests.id = request_id
       WHERE source = ? AND accepted_at > ? GROUP BY direct_channels.channel ORDER BY max(request_id) DESC`,
    )
    .pluck()
    .all(source, since);
}
