/** Which notes one student's reply holds. */
import { CAPS, LEVELS, type Level, plainText, type Reply } from '../../common/index.js';
import { mistakeOf, noteMatcher, noteReply, onePerRung, type Ruling } from '../../hints/index.js';
import type { Test } from '../../problem/index.js';
import {
  type Store,
  type StoredNote,
  selectNotes,
  selectOptionalMarked,
  selectReadNoteIds,
} from '../../store/index.js';
import type { Subject } from '../conversation/compose.js';
import { showingOf, takesNotes } from './fitting.js';

/** With more, a student reads none of them. */
const MAX_NOTES_IN_REPLY = 2;
/** Of text and links together. A second note waits for a later reply if the two would crowd out the rung itself. */
const MAX_NOTE_CHARS_IN_REPLY = 700;

/** A note is charged to no budget, since staff chose to show it. But a budget of nothing means no code at all. */
export function allowsNoteOn(level: Level, { cap, revealShare }: Ruling): boolean {
  return CAPS.indexOf(level) <= CAPS.indexOf(cap.value) && (level !== 'code' || revealShare.value > 0);
}

/** Those of the submission's ladder, from the lowest rung. */
export function notesAllowed(store: Store, subject: Subject, rules: Ruling): StoredNote[] {
  const { problem, files, diagnosis, conversation, submissionId } = subject;
  const notes = takesNotes(diagnosis) ? selectNotes(store, conversation.problemId) : [];
  const allowed = notes.filter(({ level }) => allowsNoteOn(level, rules));
  if (allowed.length === 0) return [];
  // The stored key is the one under which staff saw it grouped. An earlier release stored none.
  const mistake = selectOptionalMarked(store, submissionId)?.mistake ?? mistakeOf(problem, files, diagnosis);
  return onePerRung(noteMatcher(allowed, problem.tests)(showingOf(diagnosis.grade, mistake)));
}

const sizeOf = (notes: readonly StoredNote[]): number =>
  notes.reduce((sum, { text, link }) => sum + text.length + (link?.length ?? 0), 0);

/**
 * The ladder's notes for a reply that shows `levels`. The highest rungs' come first. A note that the student has climbed
 * past without reading it, as when it was written since, is moved up into the reply.
 */
export function notesForReply(
  store: Store,
  studentId: number,
  notes: readonly StoredNote[],
  levels: readonly Level[],
): StoredNote[] {
  if (notes.length === 0) return [];
  const top = levels.at(-1) as Level;
  const read = selectReadNoteIds(store, studentId);
  const higher = notes.filter(({ level }) => LEVELS.indexOf(level) > LEVELS.indexOf(top));
  const due = notes.filter(
    (note) => !higher.includes(note) && (levels.includes(note.level) || !read.includes(note.id)),
  );
  const placed = due.map((note) => (levels.includes(note.level) ? note : { ...note, level: top }));
  const chosen = placed.slice(-MAX_NOTES_IN_REPLY);
  if (chosen.length < 2 || sizeOf(chosen) <= MAX_NOTE_CHARS_IN_REPLY) return [...chosen, ...higher];
  const only = chosen.findLast(({ id }) => !read.includes(id)) ?? (chosen.at(-1) as StoredNote);
  return [{ ...only, level: top }, ...higher];
}

/** Those that are in the finished reply, from which a lower rung may have been left out for want of room. */
export function notesIn(reply: Reply, notes: readonly StoredNote[], tests: readonly Test[]): StoredNote[] {
  return notes.filter((note) => plainText(reply).includes(plainText(noteReply(note, tests))));
}
