/** What people call each channel. Rules and the log hold its id, which outlasts a change of name. */
import type { Store } from './store.js';

export function upsertChannelName({ db, courseId }: Store, channel: string, name: string): void {
  db.prepare(
    `INSERT INTO channel_names (course_id, channel, name) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET name = excluded.name WHERE name != excluded.name`,
  ).run(courseId, channel, name);
}

export function selectChannelNames({ db, courseId }: Store): Map<string, string> {
  const select = db.prepare<[number], [string, string]>('SELECT channel, name FROM channel_names WHERE course_id = ?');
  return new Map(select.raw().all(courseId));
}
