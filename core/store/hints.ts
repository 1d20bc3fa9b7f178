import type { Level } from '../hints/level.js';
import type { Store } from './store.js';

export interface DeliveredHint {
  studentId: number;
  problemId: number;
  submissionId: number;
  channel: string;
  level: Level;
  /** Test results sent ahead of the search, a rung first seen, or one seen before. */
  kind: 'mask' | 'new' | 'again';
  text: string;
  deliveredAt: number;
}

export function insertHint({ db, courseId }: Store, hint: DeliveredHint): void {
  db.prepare(
    `INSERT INTO hints (course_id, student_id, problem_id, submission_id, channel, level, kind, delivered_at, text)
     VALUES (@courseId, @studentId, @problemId, @submissionId, @channel, @level, @kind, @deliveredAt, @text)`,
  ).run({ courseId, ...hint });
}
