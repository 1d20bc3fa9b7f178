/** The staff's notes and wording, and the replies that held a note. */
import type { Note, Wording, Wordings } from '../hints/index.js';
import type { Store } from './store.js';

export interface StoredNote extends Note {
  id: number;
  problemId: number;
  changedBy: string;
  changedAt: number;
}

const SELECT = `SELECT id, problem_id AS problemId, kind, subject, level, text, link, changed_by AS changedBy,
    changed_at AS changedAt
  FROM notes WHERE problem_id IN (SELECT id FROM problems WHERE course_id = ?)`;

/** Oldest first. With null, those of every problem of the course. */
export function selectNotes({ db, courseId }: Store, problemId: number | null): StoredNote[] {
  if (problemId === null) return db.prepare<[number], StoredNote>(`${SELECT} ORDER BY id`).all(courseId);
  return db.prepare<[number, number], StoredNote>(`${SELECT} AND problem_id = ? ORDER BY id`).all(courseId, problemId);
}

export function selectOptionalNote({ db, courseId }: Store, id: number): StoredNote | undefined {
  return db.prepare<[number, number], StoredNote>(`${SELECT} AND id = ?`).get(courseId, id);
}

/** Replaces the words of a note on the same target and rung. Returns its id. */
export function upsertNote({ db }: Store, note: Omit<StoredNote, 'id'>): number {
  return db
    .prepare(
      `INSERT INTO notes (problem_id, kind, subject, level, text, link, changed_by, changed_at)
       VALUES (@problemId, @kind, @subject, @level, @text, @link, @changedBy, @changedAt)
       ON CONFLICT DO UPDATE SET text = @text, link = @link, changed_by = @changedBy, changed_at = @changedAt
       RETURNING id`,
    )
    .pluck()
    .get(note) as number;
}

export function updateNote({ db }: Store, note: StoredNote): void {
  db.prepare(
    `UPDATE notes SET kind = @kind, subject = @subject, level = @level, text = @text, link = @link,
       changed_by = @changedBy, changed_at = @changedAt WHERE id = @id`,
  ).run(note);
}

export function deleteNote({ db }: Store, id: number): void {
  db.prepare('DELETE FROM notes WHERE id = ?').run(id);
}

/** For the reply to a request that has just been logged. The note may have been removed while that was on its way. */
export function insertShownNote({ db }: Store, requestId: number, noteId: number): void {
  db.prepare(
    `INSERT OR IGNORE INTO shown_notes (hint_id, note_id)
     SELECT hints.id, notes.id FROM hints, notes WHERE request_id = ? AND notes.id = ? ORDER BY hints.id DESC LIMIT 1`,
  ).run(requestId, noteId);
}

/** The ids of the notes that a student has been shown as they now stand. */
export function selectReadNoteIds({ db }: Store, studentId: number): number[] {
  return db
    .prepare<[number], number>(
      `SELECT DISTINCT note_id FROM hints CROSS JOIN shown_notes ON hint_id = hints.id JOIN notes ON notes.id = note_id
       WHERE student_id = ? AND delivered_at >= changed_at`,
    )
    .pluck()
    .all(studentId);
}

export function countReaders({ db }: Store, noteId: number): number {
  return db
    .prepare('SELECT count(DISTINCT student_id) FROM shown_notes JOIN hints ON hints.id = hint_id WHERE note_id = ?')
    .pluck()
    .get(noteId) as number;
}

export function selectWordings({ db, courseId }: Store): Wordings {
  const rows = db
    .prepare<[number], Record<string, string | null>>(
      'SELECT cause, name, seen, question, idea FROM wordings WHERE course_id = ? ORDER BY cause',
    )
    .all(courseId);
  const given = (fields: object) => Object.fromEntries(Object.entries(fields).filter(([, words]) => words !== null));
  return Object.fromEntries(rows.map(({ cause, ...fields }) => [cause, given(fields)]));
}

/** One with no fields gives the cause back to the catalogue. */
export function replaceWording({ db, courseId }: Store, cause: string, wording: Wording): void {
  db.prepare('DELETE FROM wordings WHERE course_id = ? AND cause = ?').run(courseId, cause);
  if (Object.keys(wording).length === 0) return;
  db.prepare(
    `INSERT INTO wordings (course_id, cause, name, seen, question, idea)
     VALUES (@courseId, @cause, @name, @seen, @question, @idea)`,
  ).run({ name: null, seen: null, question: null, idea: null, ...wording, courseId, cause });
}

/** By entry. */
export function selectFolderVersions({ db, courseId }: Store): Map<string, string[]> {
  const rows = db
    .prepare<[number], { entry: string; hashes: string }>(
      'SELECT entry, hashes FROM folder_versions WHERE course_id = ?',
    )
    .all(courseId);
  return new Map(rows.map(({ entry, hashes }) => [entry, JSON.parse(hashes)]));
}

export function upsertFolderVersions({ db, courseId }: Store, entry: string, hashes: readonly string[]): void {
  db.prepare('INSERT OR REPLACE INTO folder_versions (course_id, entry, hashes) VALUES (?, ?, ?)').run(
    courseId,
    entry,
    JSON.stringify(hashes),
  );
}
