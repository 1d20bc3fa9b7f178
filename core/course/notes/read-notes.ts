/** Finds the problem and the test that each note of a file is on. */
import { InputError } from '../../common/index.js';
import { describeMistake, type Note, placeOfTest, testId } from '../../hints/index.js';
import { findProblem, type Named, type Test } from '../../problem/index.js';
import { noting } from '../faults.js';
import type { Folder } from '../folder.js';
import type { Notes } from '../manifest.js';
import type { ProblemSource } from '../read-problem.js';
import { NOTES_FILE, type NotesFile, parseNotesFile, placeOfNote, type WrittenNote } from './notes-file.js';

/** Of a problem's tests, in a message. */
const MAX_TESTS_NAMED = 20;

export interface FolderNotes extends NotesFile {
  /** The ids of the problems whose notes it speaks for. Those of any other are left as they are. */
  problems: string[];
  /** What reading the folder has warned of already. */
  warned?: readonly string[];
}

const squeezed = (text: string): string => text.replace(/\s+/g, '');

function namedTest(tests: readonly Test[], typed: string): Test {
  const name = typed.replace(/\.in$/i, '').toLowerCase();
  const test =
    tests.find((each) => each.name.toLowerCase() === name) ??
    tests.find(({ input }) => input.kind === 'call' && squeezed(input.text) === squeezed(typed));
  if (test) return test;
  const names = tests.slice(0, MAX_TESTS_NAMED).map((each) => each.name);
  const more = tests.length > names.length ? ' and more' : '';
  throw new InputError(`there is no test "${typed}". Give its call, or one of ${names.join(', ')}${more}.`);
}

/** A key that Rung does not know has no name, and is only spelt out. */
function isKnownMistake(mistake: string): boolean {
  const [cause = ''] = mistake.split('/');
  return describeMistake(cause) !== cause.replaceAll('-', ' ');
}

/** The note with its test's id. `warn` hears what may not be as its author meant. Throws `InputError`. */
export function withTarget(written: WrittenNote, tests: readonly Test[], warn: (message: string) => void): Note {
  const { problem: _, test: typed, ...note } = written;
  if (note.kind === 'mistake' && !isKnownMistake(note.subject))
    warn(`Rung knows no mistake "${note.subject}", so nobody gets the note. Copy the key from an exported note.`);
  if (note.kind !== 'test') return note;
  if (note.subject === '') {
    const test = namedTest(tests, typed ?? '');
    if (test.input.kind === 'call' && typed === String(tests.indexOf(test) + 1))
      warn(
        `test ${typed} is named by its place, which changes as tests are added. Give its call, or add "test_id: ${testId(test)}".`,
      );
    return { ...note, subject: testId(test) };
  }
  const test = tests[placeOfTest(tests, note.subject)];
  if (!test) warn('no test has that test_id now, so nobody gets the note. Name its test, and remove "test_id".');
  else if (typed !== undefined && typed !== test.name)
    warn(`it stays with the test of its test_id, which is now called ${test.name}. To move it, remove "test_id".`);
  return note;
}

export const findNotesFile = (root: Folder): string | undefined => root.find(NOTES_FILE, 'notes.yml');

function checkTargets(file: NotesFile, all: readonly Named[], chosen: readonly ProblemSource[], found: Notes): void {
  const places = new Map<string, number>();
  for (const [index, written] of file.notes.entries()) {
    const place = placeOfNote(index);
    if (!findProblem(all, written.problem))
      found.warnings.push(`${place}: "${written.problem}" is not in problems/, so it must have been imported before.`);
    const source = findProblem(chosen, written.problem);
    // Unit tests are known only once they have been run.
    if (!source || (source.suite && written.kind === 'test')) continue;
    const faults: string[] = [];
    const warn = (message: string) => found.warnings.push(`${place}: ${message}`);
    // A test's id is of the test as it is stored, which these files need not show.
    const hasId = written.kind === 'test' && written.subject !== '';
    const note = hasId ? written : noting(faults, () => withTarget(written, source.tests, warn));
    const key = JSON.stringify([source.id, note?.kind, note?.subject, note?.level]);
    if (note && places.has(key)) faults.push(`note ${places.get(key)} is on the same thing and rung. Join the two.`);
    places.set(key, index + 1);
    found.faults.push(...faults.map((fault) => `${place}: ${fault}`));
  }
}

/** Undefined if the folder has no such file. `all` are the folder's problems, and `chosen` those being imported. */
export function readFolderNotes(
  root: Folder,
  all: readonly Named[],
  chosen: readonly ProblemSource[],
  found: Notes,
): FolderNotes | undefined {
  const name = findNotesFile(root);
  if (!name) return undefined;
  const faults: string[] = [];
  const file = parseNotesFile(root.read(name), faults);
  found.faults.push(...faults);
  if (faults.length === 0) checkTargets(file, all, chosen, found);
  const strangers = file.notes.flatMap(({ problem }) => (findProblem(all, problem) ? [] : problem));
  return {
    ...file,
    warned: found.warnings,
    problems: [...chosen.map(({ id }) => id), ...(chosen.length === all.length ? strangers : [])],
  };
}
