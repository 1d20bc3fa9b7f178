import { type Cap, type CapSetting, strictest } from '../conversation/cap.js';
import type { Store } from './store.js';

/** Null stands for every channel, or every problem. */
export interface CapScope {
  channel: string | null;
  problemId: number | null;
}

export function insertCap({ db, courseId }: Store, scope: CapScope, setting: CapSetting, by: string, now: number) {
  db.prepare(
    'INSERT INTO caps (course_id, channel, problem_id, setting, changed_by, changed_at) VALUES (?, ?, ?, ?, ?, ?)',
  ).run(courseId, scope.channel, scope.problemId, setting, by, now);
}

/** The strictest of the caps that cover the whole of a scope. */
export function selectCap({ db, courseId }: Store, scope: CapScope): Cap {
  const caps = db
    .prepare<CapScope & { courseId: number }, Cap>(
      `SELECT setting FROM caps WHERE setting != 'default' AND id IN (
         SELECT max(id) FROM caps
         WHERE course_id = @courseId AND (channel IS NULL OR channel = @channel)
           AND (problem_id IS NULL OR problem_id = @problemId)
         GROUP BY channel, problem_id)`,
    )
    .pluck()
    .all({ courseId, ...scope });
  return strictest(caps);
}
