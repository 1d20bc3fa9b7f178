import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Imported, type ImportedProblem, importCourse } from '../../core/course/import.js';
import type { Listing } from '../../core/course/listing.js';
import { anonymised, type Plan, previewImport, subjectOf } from '../../core/course/plan.js';
import { plural } from '../../core/imports/format.js';
import type { FormatId } from '../../core/imports/format-ids.js';
import { describeSkipped, readSource, type Source } from '../../core/imports/read-source.js';
import { DEFAULT_COURSE, deleteCourseIfEmpty, selectOptionalCourse } from '../../core/store/courses.js';
import { selectListings } from '../../core/store/problems.js';
import { openInstallation, openStore, requireCourse, type Store, storeOf } from '../../core/store/store.js';
import { retireModels } from '../../core/training/train.js';
import type { Language } from '../../sandboxes/sandbox.js';
import { print, printError, printTable, warn } from './output.js';
import { createProgress } from './progress.js';
import { type CommonFlags, settingsFrom } from './settings.js';

/** Of the places skipped for one reason, in a dry run. */
const PLACES_LISTED = 20;
/** Among this many, some student has solved it. */
const MANY_ATTEMPTS = 20;

export interface SourceFlags extends CommonFlags {
  problem?: string[];
  exclude?: string[];
  format?: FormatId;
  map?: [string, string][];
  language?: Language;
  reference?: string;
}

interface Flags extends SourceFlags {
  history: boolean;
  dryRun?: boolean;
}

/** Undefined if there is no such course yet. Neither it nor its data folder is created. */
function inExistingCourse<T>(flags: CommonFlags, work: (store: Store) => T): T | undefined {
  const { data, course } = settingsFrom(flags);
  if (!existsSync(join(data, 'rung.db'))) return undefined;
  const installation = openInstallation(data);
  try {
    if (course !== undefined && !selectOptionalCourse(installation.db, course)) return undefined;
    return work(storeOf(installation, requireCourse(installation, course)));
  } finally {
    installation.db.close();
  }
}

function inEmptyCourse<T>(work: (store: Store) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'rung-dry-run-'));
  const store = openStore(folder, undefined, { create: true });
  try {
    return work(store);
  } finally {
    store.db.close();
    rmSync(folder, { recursive: true });
  }
}

export function sourceFrom(path: string, flags: SourceFlags, history: boolean): Promise<Source> {
  const known: Listing[] = inExistingCourse(flags, selectListings) ?? [];
  const { problem: problems = [], exclude, format, map, language, reference } = flags;
  return readSource(path, { problems, exclude, history, format, map, language, reference }, known);
}

function sayForgotten({ forgotten }: Plan | Imported): void {
  if (forgotten > 0) print(`Left out the work of ${plural(forgotten, 'student')} erased by \`rung forget\`.`);
}

function dryRun(path: string, source: Source, flags: Flags): void {
  const preview = (store: Store) => previewImport(store, anonymised(store, source));
  const plan = inExistingCourse(flags, preview) ?? inEmptyCourse(preview);
  const list = (heading: string, lines: string[]) => {
    if (lines.length > 0) print(`${[heading, ...lines].join('\n  ')}\n`);
  };
  list(`Would read ${path} as ${source.name}:`, source.read);
  list('Would skip:', [...source.warnings, ...describeSkipped(source.skipped, PLACES_LISTED)]);
  printTable([
    ['PROBLEM', 'LANGUAGE', 'TESTS', 'PUBLIC', 'HISTORY', 'STUDENTS', 'NEW', 'DROPPED'],
    ...plan.problems.map((planned) => {
      const { id, language, tests } = subjectOf(planned);
      const { entries, gained, lost } = planned;
      const students = new Set(entries.flatMap(({ student }) => student ?? [])).size;
      return [
        id,
        language,
        tests.length,
        tests.filter((test) => test.public).length,
        entries.length,
        students,
        gained,
        lost,
      ];
    }),
  ]);
  sayForgotten(plan);
  print('\nNothing was run or stored.');
}

function warnOf(
  { problem: { id, reference, tests }, unjudged, attempts, correct }: ImportedProblem,
  source: Source,
): void {
  const brought = source.problems.find((each) => each.id === id);
  if (unjudged > 0) warn(`${id}: its validator failed on ${plural(unjudged, 'past program')}. Run \`rung check\`.`);
  if (brought && brought.reference !== reference)
    warn(`${id}: its first accepted solution fails here, so another is the reference.`);
  if (brought && source.format === 'tests' && !tests.some((test) => test.public)) {
    warn(`${id}: students will see none of its tests. Put "sample" in the name of each that they may.`);
  }
  if (attempts >= MANY_ATTEMPTS && correct === 0) {
    warn(`${id}: none of its ${attempts} past attempts passes. Check that they are for this problem and these tests.`);
  }
}

function sayRegraded({ problem, attempts, regraded }: ImportedProblem): void {
  if (!regraded) return;
  const history = ` Of ${plural(attempts, 'past attempt')}, ${regraded.nowWrong} stopped and ${regraded.nowCorrect} began passing.`;
  print(`${problem.id}: its tests or limits changed, so its earlier hints are retired.${attempts > 0 ? history : ''}`);
}

function report(imported: Imported, source: Source): void {
  for (const problem of imported.problems) warnOf(problem, source);
  printTable([
    ['PROBLEM', 'LANGUAGE', 'TESTS', 'CPU LIMIT', 'HISTORY', 'CORRECT', 'IMPORT'],
    ...imported.problems.map(({ problem: { id, language, tests, settings }, attempts, correct, change }) => [
      id,
      language,
      tests.length,
      `${settings.cpuMs} ms`,
      attempts,
      correct,
      change,
    ]),
  ]);
  for (const problem of imported.problems) sayRegraded(problem);
  sayForgotten(imported);
}

export async function runImport(path: string, flags: Flags): Promise<void> {
  const source = await sourceFrom(path, flags, flags.history);
  if (flags.dryRun) return dryRun(path, source, flags);
  printError(`Reading ${path} as ${source.name}.`);
  for (const warning of source.warnings) warn(warning);
  for (const line of describeSkipped(source.skipped)) warn(`skipped ${line}`);

  const settings = settingsFrom(flags);
  const isNew = settings.course !== undefined && !inExistingCourse(flags, () => true);
  const store = openStore(settings.data, settings.course, { create: true });
  const progress = createProgress();
  const imported = await importCourse(store, source, progress.update).finally(() => {
    progress.stop();
    if (isNew && store.courseId !== DEFAULT_COURSE.id) deleteCourseIfEmpty(store.db, store.courseId);
    store.db.close();
  });
  // A model holds what it was trained on, so it goes when any of that does.
  const diminished = imported.problems.flatMap(({ problem, attempts, lost, change }) =>
    lost > 0 || (attempts === 0 && change === 'updated') ? [problem] : [],
  );
  if (diminished.length > 0) await retireModels(store, diminished, printError);
  report(imported, source);
  const dropped = imported.problems.reduce((sum, { lost }) => sum + lost, 0);
  if (dropped > 0) printError(`Dropped ${plural(dropped, 'past attempt')}, and retired any model trained on them.`);
}
