/** The stored notes and wording as a course folder's file. */
import { placeOfTest } from '../../hints/index.js';
import {
  type Store,
  selectFolderVersions,
  selectNotes,
  selectWordings,
  transaction,
  upsertFolderVersions,
} from '../../store/index.js';
import { ABSENT, fileEntries, problemReader, storedEntries, titleOf } from './entries.js';
import { verdictOn } from './import-notes.js';
import { formatNotesFile, type NotesFile } from './notes-file.js';

function notesFileOf(store: Store): NotesFile {
  const problemOf = problemReader(store);
  const notes = selectNotes(store, null).map((note) => {
    const { id, tests } = problemOf(note.problemId).problem;
    return { ...note, problem: id, test: tests[placeOfTest(tests, note.subject)]?.name };
  });
  return { notes: notes.sort((a, b) => a.problem.localeCompare(b.problem, 'en')), wordings: selectWordings(store) };
}

/** Hands the file's text to `write`, and remembers that a folder may now hold these versions. */
export function exportNotes<T>(store: Store, write: (text: string) => T): T {
  return transaction(store, () => {
    const [stored, versions] = [storedEntries(store), selectFolderVersions(store)];
    for (const key of new Set([...stored.keys(), ...versions.keys()])) {
      const hash = stored.get(key)?.hash ?? ABSENT;
      const earlier = (versions.get(key) ?? [ABSENT]).filter((each) => each !== hash);
      upsertFolderVersions(store, key, [...earlier, hash]);
    }
    return write(formatNotesFile(notesFileOf(store)));
  });
}

/** What writing over that file would lose: whatever it holds that was never imported. */
export function onlyInFile(store: Store, file: NotesFile): string[] {
  const { entries, skipped } = fileEntries(store, file);
  const [stored, versions] = [storedEntries(store), selectFolderVersions(store)];
  const unknown = [...entries.values()].filter(({ key, hash }) =>
    ['take', 'conflict'].includes(verdictOn(hash, stored.get(key)?.hash ?? ABSENT, versions.get(key))),
  );
  return [...unknown.map(titleOf), ...skipped];
}
