import type { Platform } from '../common/index.js';
import type { Installation } from './store.js';

/** A Discord server or a Slack workspace. */
export interface Server {
  platform: Platform;
  server: string;
}

export function selectServers({ db }: Installation): (Server & { courseId: number })[] {
  return db
    .prepare<[], Server & { courseId: number }>('SELECT platform, server, course_id AS courseId FROM servers')
    .all();
}

/** Whether any course has, or once had, a server on the platform. */
export function wasEverLinked({ db }: Installation, platform: Platform): boolean {
  const linked = "SELECT 1 FROM settings WHERE name = 'server' AND value = json_quote(?)";
  return db.prepare(linked).get(platform) !== undefined;
}

export function insertServer({ db }: Installation, { platform, server }: Server, courseId: number): void {
  db.prepare('INSERT INTO servers VALUES (?, ?, ?)').run(platform, server, courseId);
}

export function deleteServer({ db }: Installation, { platform, server }: Server): void {
  db.prepare('DELETE FROM servers WHERE platform = ? AND server = ?').run(platform, server);
}
