/** Tells which format some files are in. */
import { basename } from 'node:path';
import { type FormatId, InputError } from '../../common/index.js';
import { loadLanguage } from '../../program/index.js';
import { openFolder } from '../folder.js';
import { coderunner } from './coderunner.js';
import { table } from './csv.js';
import type { Context, Format } from './format.js';
import { GRADESCOPE_LISTS, gradescope } from './gradescope.js';
import { kattis } from './kattis/index.js';
import { exercism } from './layouts/exercism.js';
import { assignmentFormat } from './layouts/formats.js';
import { MAIN_TABLE, progsnap } from './progsnap.js';
import { submissionFolder } from './submission-folder.js';
import { testFolder } from './test-folder.js';
import { languageOf, subtrees, type Tree } from './tree.js';
import type { createUnpacker } from './unpacking.js';

/** These are told by a file of a certain name, at the top or inside folders that hold nothing else. */
const MARKED: Format[] = [kattis, progsnap, gradescope, exercism];
/** These are told by the kinds of their files. The first that fits is taken. */
const UNMARKED: Format[] = [coderunner, testFolder, submissionFolder, table];
const MARKERS = ['problem.yaml', MAIN_TABLE, ...GRADESCOPE_LISTS].map((name) => name.toLowerCase());

/** Naming such a file names the folder that it belongs to. */
export const isMarker = (file: string): boolean => MARKERS.includes(basename(file).toLowerCase());

export interface Recognised {
  /** Null for a course folder of Rung's own. */
  format: Format | null;
  tree: Tree;
}

/** A problem of Rung's own has a problem.yaml as a Kattis package does, but no data/. */
export function isCourse(path: string): boolean {
  const problems = openFolder(path).enter('problems');
  const folders = problems?.folders.flatMap((name) => problems.enter(name) ?? []) ?? [];
  const described = folders.filter((folder) => folder.files.some((file) => /^problem\.ya?ml$/i.test(file)));
  return described.length > 0 && !described.every((folder) => folder.enter('data'));
}

/** With `only`, no other format is considered. */
function recognise(top: Tree, shown: string, only?: FormatId): Recognised | undefined {
  const first = (formats: Format[], tree: Tree) =>
    formats.find((format) => (only ?? format.id) === format.id && format.recognises(tree));
  for (let tree: Tree | undefined = top; tree; tree = tree.folders.length === 1 ? subtrees(tree)[0] : undefined) {
    if (!only && tree.enter('problems') && isCourse(tree.path())) return { format: null, tree };
    const format = first(MARKED, tree);
    if (format) return { format, tree };
  }
  // Read as plain files, these would lose their settings, or their mark against training, without a word.
  const part = top.files.find((file) => isMarker(file) || basename(file).toLowerCase() === 'codestates.csv');
  if (part && (!only || !/\.ya?ml$/i.test(part))) {
    throw new InputError(
      `${shown} holds ${part}, but is not one whole course, package or export. Name the folder that has problems/, ` +
        `problem.yaml and data/, ${MAIN_TABLE} or ${GRADESCOPE_LISTS[0]} directly in it.`,
    );
  }
  const mayBeAssignments = (only ?? 'assignments') === 'assignments';
  const format = (mayBeAssignments && assignmentFormat(top, only !== undefined)) || first(UNMARKED, top);
  return format && { format, tree: top };
}

/** Telling a test file from a program takes its language's grammar. */
async function loadLanguagesOf({ files }: Tree): Promise<void> {
  for (const language of new Set(files.flatMap((file) => languageOf(file) ?? []))) await loadLanguage(language);
}

/** Packages and students' work come zipped one by one. Anywhere else, an archive is an attachment or an old copy. */
export async function recogniseOpened(
  top: Tree,
  unpacker: ReturnType<typeof createUnpacker>,
  { shown, options, skip }: Context & { shown: string },
): Promise<Recognised | undefined> {
  await loadLanguagesOf(top);
  const seen = recognise(top, shown, options.format);
  if (seen && seen.format?.id !== 'submissions') return seen;
  const opened = await unpacker.openInner(top, skip);
  if (opened === top) return seen;
  await loadLanguagesOf(opened);
  // Students' zips may hold trial inputs, which make no problems. An autograder.zip beside its solution makes one.
  const format = seen && !options.format && assignmentFormat(opened, false);
  return format ? { format, tree: opened } : recognise(opened, shown, seen?.format?.id ?? options.format);
}

export function unrecognised({ files }: Tree, shown: string, only?: FormatId): InputError {
  const has = (pattern: RegExp) => files.some((file) => pattern.test(file));
  if (only) return new InputError(`${shown} is not in the format ${only}. Check the path, or leave out --format.`);
  if (has(/\.(xlsx?|ods|numbers)$/i))
    return new InputError(`${shown}: Rung reads no workbooks. Save it as "CSV UTF-8".`);
  if (has(/\.(tar|t?gz|bz2|xz|7z|rar)$/i)) {
    return new InputError(
      `${shown}: the only archives that Rung opens are zip files. Unpack it, and import the folder.`,
    );
  }
  return new InputError(
    `${shown} has no problems or submissions in it. Rung reads a course folder with problems/ID/problem.yaml, ` +
      'assignments with unit tests, Exercism tracks, folders of .in and .out files, Kattis packages, CodeRunner XML, ' +
      'ProgSnap2, Gradescope exports, and CSV files or folders of submissions, zipped or not.',
  );
}
