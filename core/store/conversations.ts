import type { Level } from '../common/index.js';
import type { Store } from './store.js';

/** Where a student stands on one problem's ladder. */
export interface Conversation {
  id: number;
  studentId: number;
  problemId: number;
  /** The latest submission that was answered, and the highest rung delivered for it. Null before the first answer. */
  submissionId: number | null;
  level: Level | null;
  climbedAt: number;
  answeredAt: number;
}

const SELECT = `SELECT id, student_id AS studentId, problem_id AS problemId, submission_id AS submissionId, level,
  climbed_at AS climbedAt, answered_at AS answeredAt FROM conversations WHERE student_id = ?`;

/** Those that have had an answer, the latest first. */
export function selectConversations({ db }: Store, studentId: number): Conversation[] {
  return db
    .prepare<[number], Conversation>(
      `${SELECT} AND submission_id IS NOT NULL ORDER BY answered_at DESC, submission_id DESC`,
    )
    .all(studentId);
}

function selectOptionalConversation({ db }: Store, studentId: number, problemId: number) {
  return db.prepare<[number, number], Conversation>(`${SELECT} AND problem_id = ?`).get(studentId, problemId);
}

export function openConversation(store: Store, studentId: number, problemId: number): Conversation {
  const known = selectOptionalConversation(store, studentId, problemId);
  if (known) return known;
  store.db
    .prepare('INSERT OR IGNORE INTO conversations (student_id, problem_id) VALUES (?, ?)')
    .run(studentId, problemId);
  return selectOptionalConversation(store, studentId, problemId) as Conversation;
}

export function updateConversation({ db }: Store, conversation: Conversation): void {
  db.prepare(
    `UPDATE conversations SET submission_id = @submissionId, level = @level, climbed_at = @climbedAt,
     answered_at = @answeredAt WHERE id = @id`,
  ).run(conversation);
}
