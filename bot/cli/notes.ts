import { counted } from '../../core/common/index.js';
import { exportNotesTo, importNotesFrom, requireStored } from '../../core/course/index.js';
import { describeTarget } from '../../core/hints/index.js';
import { type ListedNote, listNotes, listWordings } from '../../core/tutor/index.js';
import { print, printJson } from './output.js';
import { type CommonFlags, inCourse, operator } from './settings.js';

const indented = (text: string): string => text.replace(/^/gm, '    ');

function describeNote(note: ListedNote): string {
  const { stored, level, readers, text, link } = note;
  const about = `on ${describeTarget(note, stored.problem.tests)}, at ${level}`;
  return `${stored.problem.id}: ${about}. It has reached ${counted(readers, 'student')}.\n${indented(link ? `${text}\n${link}` : text)}`;
}

export function runNotes(flags: CommonFlags & { problem?: string; json?: boolean }): Promise<void> {
  return inCourse(flags, (store) => {
    const notes = listNotes(store, flags.problem === undefined ? null : requireStored(store, flags.problem).problemId);
    const causes = flags.problem === undefined ? listWordings(store) : {};
    if (flags.json) {
      const rows = notes.map(({ id, stored, kind, subject, level, text, link, readers }) => ({
        id,
        problem: stored.problem.id,
        kind,
        subject,
        rung: level,
        text,
        link,
        students: readers,
      }));
      return printJson({ notes: rows, causes });
    }
    const wordings = Object.entries(causes).map(([cause, wording = {}]) => {
      const fields = Object.entries(wording).map(([field, words]) => `${field}: ${words}`);
      return `The course's wording of ${cause}:\n${indented(fields.join('\n'))}`;
    });
    const all = [...notes.map(describeNote), ...wordings];
    print(all.join('\n\n') || 'There are no notes. Write one on the web pages, or in notes.yaml in the course folder.');
  });
}

type FolderFlags = CommonFlags & { force?: boolean };

export function runNotesExport(folder: string, flags: FolderFlags): Promise<void> {
  return inCourse(flags, (store) => {
    const file = exportNotesTo(store, folder, flags);
    const [notes, wordings] = [listNotes(store, null), Object.keys(listWordings(store))];
    print(`Wrote ${counted(notes.length, 'note')} and the wording of ${counted(wordings.length, 'cause')} to ${file}.`);
  });
}

export function runNotesImport(folder: string, flags: FolderFlags): Promise<void> {
  return inCourse(flags, (store) => {
    const lines = importNotesFrom(store, folder, { force: flags.force, by: operator() });
    print(lines.join('\n') || 'Nothing has changed.');
  });
}
