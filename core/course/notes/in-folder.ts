/** Moves notes between the data folder and a course folder, with no import of the problems. */
import { renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../common/index.js';
import { type Store, selectListings } from '../../store/index.js';
import { throwFaults } from '../faults.js';
import { type Folder, openFolder } from '../folder.js';
import { exportNotes, onlyInFile } from './export-notes.js';
import { importNotes, type NoteChoices } from './import-notes.js';
import { NOTES_FILE, type NotesFile, parseNotesFile } from './notes-file.js';
import { findNotesFile } from './read-notes.js';

function open(path: string): Folder {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return openFolder(path);
  throw new InputError(`${path} is not a folder. Name the course folder, where ${NOTES_FILE} belongs.`);
}

function readSound(root: Folder, name: string, heading: string): NotesFile {
  const faults: string[] = [];
  const file = parseNotesFile(root.read(name), faults);
  throwFaults(heading, faults);
  return file;
}

/** Returns a line for each thing that it changed, kept or left out. */
export function importNotesFrom(store: Store, path: string, choices: NoteChoices): string[] {
  const root = open(path);
  const name = findNotesFile(root);
  if (!name) throw new InputError(`${path} has no ${NOTES_FILE}. \`rung notes export FOLDER\` writes one.`);
  const file = readSound(root, name, `Nothing was imported. Mend this in ${path}:`);
  const problems = [...selectListings(store).map(({ id }) => id), ...file.notes.map(({ problem }) => problem)];
  return importNotes(store, { ...file, problems }, choices);
}

/** A write that fails halfway leaves the old file whole. */
function replaceFile(target: string, text: string): void {
  try {
    writeFileSync(`${target}~`, text);
    renameSync(`${target}~`, target);
  } catch (error) {
    throw new InputError(`${target} could not be written: ${(error as Error).message}`);
  }
}

/** Returns the file that it wrote. Without `force`, it overwrites nothing that was never imported. */
export function exportNotesTo(store: Store, path: string, { force }: NoteChoices): string {
  const root = open(path);
  const name = findNotesFile(root);
  const target = join(path, name ?? NOTES_FILE);
  if (name && !force) {
    const file = readSound(root, name, `Nothing was written. Mend this in ${path}, or add --force to overwrite it:`);
    const remedy = `Run \`rung notes import ${path}\` first, or add --force to overwrite it`;
    throwFaults(`Nothing was written, since ${target} holds what Rung does not. ${remedy}:`, onlyInFile(store, file));
  }
  exportNotes(store, (text) => replaceFile(target, text));
  return target;
}
