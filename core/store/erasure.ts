/** Removes what is held about a student. */
import type { Store } from './store.js';

export interface ChatCounts {
  submissions: number;
  hints: number;
}

export function countChatRows({ db }: Store, studentId: number): ChatCounts {
  return db
    .prepare<{ studentId: number }, ChatCounts>(
      `SELECT (SELECT count(*) FROM submissions WHERE student_id = @studentId AND code != '') AS submissions,
         (SELECT count(*) FROM hints WHERE student_id = @studentId AND kind IN ('new', 'again')) AS hints`,
    )
    .get({ studentId }) as ChatCounts;
}

/** Leaves their accounts and settings, their waiting requests, and rows with no content for the time from `since`. */
export function deleteChatContent({ db }: Store, studentId: number, since: number): void {
  const theirs = 'student_id = @studentId';
  const ofTheirSubmissions = `submission_id IN (SELECT id FROM submissions WHERE ${theirs})`;
  const statements = [
    ...['drafts', 'hints', 'conversations'].map((table) => `DELETE FROM ${table} WHERE ${theirs}`),
    `DELETE FROM submissions WHERE ${theirs} AND submitted_at < @since`,
    ...['masks', 'analyses', 'hint_keys', 'tickets', 'staff_messages'].map(
      (table) => `DELETE FROM ${table} WHERE ${ofTheirSubmissions}`,
    ),
    `UPDATE submissions SET code = '', file_name = '', other_files = '[]' WHERE ${theirs}`,
    `DELETE FROM request_messages WHERE request_id IN (SELECT id FROM requests WHERE ${theirs})`,
    `DELETE FROM requests WHERE ${theirs} AND state != 'waiting' AND accepted_at < @since`,
    `UPDATE requests SET digest = '', content = NULL, address = NULL WHERE ${theirs} AND state != 'waiting'`,
    'UPDATE students SET display_name = NULL WHERE id = @studentId',
  ];
  for (const sql of statements) db.prepare(sql).run({ studentId, since });
}

/** A step's hash is made from the student's code. Only the total for each problem is needed for the budget. */
export function foldReveals({ db }: Store, studentId: number): void {
  db.prepare(
    `INSERT OR REPLACE INTO reveals (student_id, problem_id, step_hash, tokens)
     SELECT student_id, problem_id, '', sum(tokens) FROM reveals WHERE student_id = ? GROUP BY problem_id`,
  ).run(studentId);
  db.prepare("DELETE FROM reveals WHERE student_id = ? AND step_hash != ''").run(studentId);
}

/** Every other row about them follows by cascade. */
export function deleteStudent({ db }: Store, studentId: number): void {
  db.prepare('DELETE FROM students WHERE id = ?').run(studentId);
}

export function insertForgotten({ db, courseId }: Store, hash: string): void {
  db.prepare('INSERT OR IGNORE INTO forgotten (course_id, hash) VALUES (?, ?)').run(courseId, hash);
}

/** The names of `history.student`: pseudonyms, or the plain ids of the example course's synthetic class. */
export function selectAuthors({ db, courseId }: Store): string[] {
  return db
    .prepare<[number], string>(
      `SELECT DISTINCT student FROM imported_history
       WHERE student IS NOT NULL AND problem_id IN (SELECT id FROM problems WHERE course_id = ?)`,
    )
    .pluck()
    .all(courseId);
}

export interface Authored {
  problemId: number;
  attempts: number;
}

export function countAttemptsBy({ db, courseId }: Store, authors: readonly string[]): Authored[] {
  return db
    .prepare<[string, number], Authored>(
      `SELECT problem_id AS problemId, count(*) AS attempts FROM imported_history JOIN problems ON problems.id = problem_id
       WHERE student IN (SELECT value FROM json_each(?)) AND course_id = ? GROUP BY problem_id ORDER BY key`,
    )
    .all(JSON.stringify(authors), courseId);
}

export function deleteAttemptsBy({ db }: Store, problemId: number, authors: readonly string[]): void {
  for (const table of ['history', 'pending_history']) {
    db.prepare(`DELETE FROM ${table} WHERE problem_id = ? AND student IN (SELECT value FROM json_each(?))`).run(
      problemId,
      JSON.stringify(authors),
    );
  }
}

/** Workers keep an index by its content hash, so a new hash is what takes the old one out of use. */
export function discardIndex({ db }: Store, problemId: number, contentHash: string): void {
  db.prepare('UPDATE problems SET content_hash = ? WHERE id = ?').run(contentHash, problemId);
  db.prepare('DELETE FROM repair_indexes WHERE problem_id = ?').run(problemId);
}

const OF_PROBLEM = 'analyses WHERE submission_id IN (SELECT id FROM submissions WHERE problem_id = ?)';

export function countAnalyses({ db }: Store, problemId: number): number {
  return db.prepare(`SELECT count(*) FROM ${OF_PROBLEM}`).pluck().get(problemId) as number;
}

export function deleteAnalyses({ db }: Store, problemId: number): void {
  db.prepare(`DELETE FROM ${OF_PROBLEM}`).run(problemId);
}
