/** The digests and alerts that have gone to the staff channel. */
import type { Store } from './store.js';

export interface Announcement {
  kind: 'digest' | 'alert';
  subject: string;
  sentAt: number;
}

/** The latest first. */
export function selectAnnouncements({ db, courseId }: Store, kind: Announcement['kind']): Announcement[] {
  const sql = `SELECT kind, subject, sent_at AS sentAt FROM announcements
    WHERE course_id = ? AND kind = ? ORDER BY sent_at DESC`;
  return db.prepare<[number, string], Announcement>(sql).all(courseId, kind);
}

export function upsertAnnouncement({ db, courseId }: Store, announcement: Announcement): void {
  db.prepare(
    'INSERT OR REPLACE INTO announcements (course_id, kind, subject, sent_at) VALUES (@courseId, @kind, @subject, @sentAt)',
  ).run({ ...announcement, courseId });
}

export function deleteAnnouncement({ db, courseId }: Store, { kind, subject }: Announcement): void {
  db.prepare('DELETE FROM announcements WHERE course_id = ? AND kind = ? AND subject = ?').run(courseId, kind, subject);
}

export function deleteAnnouncementsBefore({ db, courseId }: Store, before: number): void {
  db.prepare('DELETE FROM announcements WHERE course_id = ? AND sent_at < ?').run(courseId, before);
}

/** No group of that time can be larger. It reads only the recent ends of indexes, so any thread may ask. */
export function countActiveStudents({ db, courseId }: Store, from: number): number {
  const ours = 'problem_id IN (SELECT id FROM problems WHERE course_id = @courseId)';
  const sql = `SELECT count(*) FROM (
    SELECT student_id FROM submissions INDEXED BY submissions_of_class WHERE ${ours} AND submitted_at >= @from
    UNION SELECT student_id FROM hints INDEXED BY hints_unhelpful
      WHERE helpful = 0 AND ${ours} AND delivered_at >= @from
    UNION SELECT student_id FROM hints INDEXED BY hints_with_question
      WHERE question IS NOT NULL AND ${ours} AND delivered_at >= @from)`;
  return db.prepare(sql).pluck().get({ courseId, from }) as number;
}
