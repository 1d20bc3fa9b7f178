import { statSync } from 'node:fs';
import { embeddedText, InputError } from '../common/index.js';
import { idClashes, idKey, keysOf, MAX_CODE_BYTES, type Named, requireProblem } from '../problem/index.js';
import { noting, throwFaults } from './faults.js';
import { type Folder, openFolder } from './folder.js';
import type { Notes } from './manifest.js';
import { type FolderNotes, readFolderNotes } from './notes/read-notes.js';
import { type ProblemSource, readProblem } from './read-problem.js';
import { HistoryRow, type PastRow, parseRows } from './rows.js';

const COURSE_FORMAT = 'rung';

export interface Selection {
  /** Ids or aliases; every problem if there are none. */
  problems: readonly string[];
  exclude?: readonly string[];
  history: boolean;
}

export function selected<T extends Named>(all: readonly T[], { problems, exclude = [] }: Selection): T[] {
  const [named, excluded] = [problems, exclude].map((ids) => ids.map((id) => requireProblem(all, id))) as [T[], T[]];
  return all.filter((problem) => (named.length === 0 || named.includes(problem)) && !excluded.includes(problem));
}

export interface CourseSource {
  format: string;
  problems: ProblemSource[];
  /** Each row's `problem` is the id itself, whatever the file called it. It may be one that was imported earlier. */
  history: PastRow[];
  /** The staff's notes, if a course folder has a file of them. */
  notes?: FolderNotes | undefined;
  warnings: string[];
}

function readHistory(root: Folder, problems: readonly Named[], { faults, warnings }: Notes): HistoryRow[] {
  const file = root.find('history.jsonl');
  if (!file) return [];
  const ids = new Map(problems.flatMap((problem) => keysOf(problem).map((key) => [key, problem.id])));
  const skipped = new Map<string, number>();

  const rows = parseRows(root.read(file), file, HistoryRow, faults).flatMap((row) => {
    const problem = ids.get(idKey(row.problem));
    const fits = Buffer.byteLength(row.code) <= MAX_CODE_BYTES;
    if (problem && fits) return [{ ...row, problem, code: embeddedText(row.code) }];
    const reason = problem
      ? `with over ${MAX_CODE_BYTES / 1024} KB of code`
      : `for "${row.problem}", which is not in problems/`;
    skipped.set(reason, (skipped.get(reason) ?? 0) + 1);
    return [];
  });
  for (const [reason, count] of skipped)
    warnings.push(`${file}: skipped ${count} row${count > 1 ? 's' : ''} ${reason}.`);
  return rows;
}

function openCourse(path: string, shown: string): { root: Folder; problems: Folder } {
  const remedy = 'Name the course folder, which holds problems/ID/problem.yaml for each problem.';
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${shown} is not a folder. ${remedy}`);
  const root = openFolder(path);
  const problems = root.enter('problems');
  if (!problems?.folders.length) throw new InputError(`${shown} has no problems in it. ${remedy}`);
  return { root, problems };
}

/** Runs nothing. Faults in problems that were not selected do not count. Messages call the folder `shown`. */
export function readCourse(path: string, selection: Selection, shown = path): CourseSource {
  const { root, problems } = openCourse(path, shown);
  const all = problems.folders.map((id) => {
    const notes: Notes = { faults: [], warnings: [] };
    const source = readProblem(id, openFolder(path, problems.label(id)), notes);
    return { id, aliases: source?.aliases ?? [], source, ...notes };
  });
  const chosen = selected(all, selection);

  const faults = [...chosen.flatMap((problem) => problem.faults), ...idClashes(chosen)];
  const warnings = chosen.flatMap((problem) => problem.warnings);
  const history = selection.history ? noting(faults, () => readHistory(root, all, { faults, warnings })) : [];
  const sources = chosen.flatMap(({ source }) => source ?? []);
  const notes = noting(faults, () => readFolderNotes(root, all, sources, { faults, warnings }));
  throwFaults(`Nothing was imported. Mend this in ${shown}:`, faults);

  const ids = new Set(chosen.map(({ id }) => id));
  return {
    format: COURSE_FORMAT,
    problems: sources,
    notes,
    history: (history ?? []).filter((row) => ids.has(row.problem)),
    warnings,
  };
}
