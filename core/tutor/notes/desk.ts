/** What staff do with notes and with the course's wording. Whoever saves one has checked it with `quotingFaults`. */
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../common/index.js';
import { problemReader, type StoredProblem } from '../../course/index.js';
import { describeTarget, type Note, type Wording, type Wordings } from '../../hints/index.js';
import {
  countReaders,
  deleteNote,
  replaceWording,
  type Store,
  type StoredNote,
  selectNotes,
  selectOptionalNote,
  selectProblem,
  selectWordings,
  transaction,
  updateNote,
  upsertNote,
} from '../../store/index.js';
import { type Desk, logAction } from '../staff/desk.js';

export interface ListedNote extends StoredNote {
  stored: StoredProblem;
  /** The students who have been shown it, of those whose records are still kept. */
  readers: number;
}

/** By problem. With null, those of the whole course. */
export function listNotes(store: Store, problemId: number | null): ListedNote[] {
  const problemOf = problemReader(store);
  return selectNotes(store, problemId)
    .map((note) => ({ ...note, stored: problemOf(note.problemId), readers: countReaders(store, note.id) }))
    .sort((a, b) => a.stored.problem.id.localeCompare(b.stored.problem.id, 'en'));
}

/** Undefined for one of another course. */
export function findNote(store: Store, id: number): ListedNote | undefined {
  const note = selectOptionalNote(store, id);
  return note && { ...note, stored: selectProblem(store, note.problemId), readers: countReaders(store, id) };
}

function log(desk: Desk, verb: string, { problem, problemId }: StoredProblem, note: Note): void {
  logAction(
    desk,
    `${verb} the note on ${describeTarget(note, problem.tests, selectWordings(desk.store))} at ${note.level}`,
    { problemId },
  );
}

/** Writes a note, or with `id` changes one. Sending the same twice makes one change. Returns its id. */
export function saveNote(desk: Desk, stored: StoredProblem, note: Note, id?: number): number {
  const { store, by, now } = desk;
  const { problemId } = stored;
  return transaction(store, () => {
    const twin = selectNotes(store, problemId).find(
      ({ kind, subject, level }) => kind === note.kind && subject === note.subject && level === note.level,
    );
    if (twin && twin.id === (id ?? twin.id) && twin.text === note.text && twin.link === note.link) return twin.id;
    if (twin && twin.id !== id)
      throw new InputError(
        `There is a note on that at \`${note.level}\` already. Edit that one, or pick another rung.`,
      );
    const row = { ...note, problemId, changedBy: by, changedAt: now() };
    log(desk, id === undefined ? 'Wrote' : 'Changed', stored, note);
    if (id === undefined) return upsertNote(store, row);
    updateNote(store, { ...row, id });
    return id;
  });
}

export function removeNote(desk: Desk, note: ListedNote): void {
  transaction(desk.store, () => {
    deleteNote(desk.store, note.id);
    log(desk, 'Removed', note.stored, note);
  });
}

export const listWordings = (store: Store): Wordings => selectWordings(store);

/** One with no fields gives the cause back to the catalogue. */
export function saveWording(desk: Desk, cause: string, wording: Wording): void {
  transaction(desk.store, () => {
    if (isDeepStrictEqual(selectWordings(desk.store)[cause] ?? {}, wording)) return;
    replaceWording(desk.store, cause, wording);
    logAction(desk, `${Object.keys(wording).length > 0 ? 'Changed' : 'Removed'} the wording of ${cause}`);
  });
}
