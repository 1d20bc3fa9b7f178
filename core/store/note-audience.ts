/** What a note is checked against before it is saved: the programs that it would reach, or might quote. */
import type { Mask } from '../problem/index.js';
import type { Marked } from './masks.js';
import type { Store } from './store.js';

export interface MarkedSubmission extends Omit<Marked, 'outcome'> {
  id: number;
  problemId: number;
  student: string;
  displayName: string | null;
  submittedAt: number;
}

const MARKED = `SELECT submissions.id, problem_id AS problemId, name AS student, display_name AS displayName,
    submitted_at AS submittedAt, mask, suite_id AS suiteId, mistake
  FROM submissions JOIN masks ON submission_id = submissions.id JOIN students ON students.id = student_id
  WHERE course_id = ?`;

export function selectOptionalMarked({ db, courseId }: Store, submissionId: number): MarkedSubmission | undefined {
  return db.prepare<[number, number], MarkedSubmission>(`${MARKED} AND submissions.id = ?`).get(courseId, submissionId);
}

/** The latest first. One in another language got no ladder, and is left out. */
export function iterateMarked({ db, courseId }: Store, problemId: number): Iterable<MarkedSubmission> {
  return db
    .prepare<[number, number], MarkedSubmission>(
      `${MARKED} AND problem_id = ? AND outcome IS NOT 'language' ORDER BY submitted_at DESC`,
    )
    .iterate(courseId, problemId);
}

export function selectPastMasks({ db }: Store, problemId: number): { mask: Mask; count: number }[] {
  return db
    .prepare<[number], { mask: Mask; count: number }>(
      'SELECT mask, count(*) AS count FROM history WHERE problem_id = ? AND mask IS NOT NULL GROUP BY mask',
    )
    .all(problemId);
}

/** All the code of students that the course holds. Imported attempts that name no student count as one author's. */
export function iteratePrograms({ db, courseId }: Store): Iterable<{ author: string; code: string }> {
  const ofCourse = 'problem_id IN (SELECT id FROM problems WHERE course_id = @courseId)';
  return db
    .prepare<object, { author: string; code: string }>(
      `SELECT 'chat ' || student_id AS author, code FROM submissions WHERE ${ofCourse}
       UNION ALL SELECT 'chat ' || student_id, value ->> 'text' FROM submissions, json_each(other_files)
         WHERE other_files != '[]' AND ${ofCourse}
       UNION ALL SELECT 'chat ' || student_id, code FROM hints
         WHERE submission_id IS NULL AND code IS NOT NULL AND +course_id = @courseId
       UNION ALL SELECT 'past ' || coalesce(student, ''), code FROM imported_history WHERE ${ofCourse}`,
    )
    .iterate({ courseId });
}
