/** Notes and wordings in one shape, in which a course folder's can be compared with the stored ones. */
import { hashOf } from '../../common/index.js';
import { describeTarget, type Note, WORDING_FIELDS, type Wording } from '../../hints/index.js';
import { findProblem } from '../../problem/index.js';
import {
  deleteNote,
  replaceWording,
  type Store,
  type StoredProblem,
  selectListings,
  selectNotes,
  selectProblem,
  selectWordings,
  upsertNote,
} from '../../store/index.js';
import { noting } from '../faults.js';
import { NOTES_FILE, type NotesFile, placeOfNote } from './notes-file.js';
import { withTarget } from './read-notes.js';

export interface Author {
  changedBy: string;
  changedAt: number;
}

export interface Entry {
  /** The same for a folder's entry and the stored one that it stands for. */
  key: string;
  problemId: number | null;
  /** For messages and the log: `the note on test 02 at location`. */
  title: string;
  /** The problem's id. */
  problem: string | null;
  text: string;
  hash: string;
  save(author: Author): void;
  /** Only for a stored one. */
  remove?(): void;
}

/** The hash of an entry that is not there. */
export const ABSENT = '';

function noteEntry(store: Store, { problemId, problem }: StoredProblem, note: Note): Entry {
  return {
    key: JSON.stringify([problemId, note.kind, note.subject, note.level]),
    problemId,
    problem: problem.id,
    title: `the note on ${describeTarget(note, problem.tests)} at ${note.level}`,
    text: note.text,
    hash: hashOf(note.text, note.link),
    save: (author) => void upsertNote(store, { ...note, ...author, problemId }),
  };
}

/** The problem of the entry with that key. Null for a wording. */
export const problemIn = (key: string): number | null => JSON.parse(key)[0];

function wordingEntry(store: Store, cause: string, wording: Wording = {}): Entry[] {
  const fields = WORDING_FIELDS.map((field) => wording[field] ?? '');
  const entry: Entry = {
    key: JSON.stringify([null, cause]),
    problemId: null,
    problem: null,
    title: `the wording of ${cause}`,
    text: fields.filter(Boolean).join('\n'),
    hash: hashOf(fields),
    save: () => replaceWording(store, cause, wording),
    remove: () => replaceWording(store, cause, {}),
  };
  return entry.text === '' ? [] : [entry];
}

const byKey = (entries: Entry[]) => new Map(entries.map((entry) => [entry.key, entry]));

/** Gives a problem by its row, and reads each once. */
export function problemReader(store: Store): (problemId: number) => StoredProblem {
  const read = new Map<number, StoredProblem>();
  return (problemId) => {
    const stored = read.get(problemId) ?? selectProblem(store, problemId);
    read.set(problemId, stored);
    return stored;
  };
}

export function storedEntries(store: Store): Map<string, Entry> {
  const problemOf = problemReader(store);
  return byKey([
    ...selectNotes(store, null).map((note) => ({
      ...noteEntry(store, problemOf(note.problemId), note),
      remove: () => deleteNote(store, note.id),
    })),
    ...Object.entries(selectWordings(store)).flatMap(([cause, wording]) => wordingEntry(store, cause, wording)),
  ]);
}

export interface FileEntries {
  entries: Map<string, Entry>;
  warnings: string[];
  /** Why each note that has no place in the course was left out. */
  skipped: string[];
  /** The problems that those are on. */
  doubtful: Set<number>;
}

/** `covers` tells whether the notes on a problem, as the file names it, are wanted. */
export function fileEntries(
  store: Store,
  file: NotesFile,
  covers = (_problem: string) => true,
  problemOf = problemReader(store),
): FileEntries {
  const listings = selectListings(store);
  const wordings = Object.entries(file.wordings ?? {}).flatMap(([cause, wording]) =>
    wordingEntry(store, cause, wording),
  );
  const read: FileEntries = { entries: byKey(wordings), warnings: [], skipped: [], doubtful: new Set() };
  for (const [index, written] of file.notes.entries()) {
    if (!covers(written.problem)) continue;
    const listing = findProblem(listings, written.problem);
    const faults = listing ? [] : [`the course has no problem "${written.problem}".`];
    const stored = listing && problemOf(listing.problemId);
    const warn = (message: string) => read.warnings.push(`${placeOfNote(index)}: ${message}`);
    const entry =
      stored && noting(faults, () => noteEntry(store, stored, withTarget(written, stored.problem.tests, warn)));
    if (entry && read.entries.has(entry.key))
      faults.push(`an earlier note in ${NOTES_FILE} is on the same thing and rung.`);
    else if (entry) read.entries.set(entry.key, entry);
    else if (stored) read.doubtful.add(stored.problemId);
    read.skipped.push(...faults.map((fault) => `${placeOfNote(index)} was left out: ${fault}`));
  }
  return read;
}

export const titleOf = ({ title, problem }: Entry): string => (problem === null ? title : `${title} for ${problem}`);
