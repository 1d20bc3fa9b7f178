import { InputError } from '../../core/common/index.js';
import {
  anonymised,
  type Choices,
  describeDoubt,
  describeSkipped,
  doubtsOf,
  type FormatId,
  type Imported,
  type ImportedProblem,
  importCourse,
  type PlannedProblem,
  planImport,
  plural,
  readSource,
  replacingClosed,
  retireModels,
  type Source,
  subjectOf,
} from '../../core/course/index.js';
import type { Listing, Problem } from '../../core/problem/index.js';
import { DEFAULT_COURSE, deleteCourseIfEmpty, selectOptionalCourse } from '../../core/store/courses.js';
import { hasDatabase, memoryDatabase } from '../../core/store/database.js';
import { selectListings } from '../../core/store/problems.js';
import { openInstallation, openStore, requireCourse, type Store, storeOf } from '../../core/store/store.js';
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
  replaceHistory?: boolean;
  dropHistory?: boolean;
  replace?: string[];
  edited?: string[];
}

/** Undefined if there is no such course yet. Nothing is created or changed. */
function inExistingCourse<T>(flags: CommonFlags, work: (store: Store) => T): T | undefined {
  const { data, course } = settingsFrom(flags);
  if (!hasDatabase(data)) return undefined;
  const installation = openInstallation(data, 'read');
  try {
    if (course !== undefined && !selectOptionalCourse(installation.db, course)) return undefined;
    return work(storeOf(installation, requireCourse(installation, course)));
  } finally {
    installation.db.close();
  }
}

function inEmptyCourse<T>(work: (store: Store) => T): T {
  const db = memoryDatabase();
  try {
    return work(storeOf({ db, folder: '' }, DEFAULT_COURSE));
  } finally {
    db.close();
  }
}

export function sourceFrom(path: string, flags: SourceFlags, history: boolean): Promise<Source> {
  const known: Listing[] = inExistingCourse(flags, selectListings) ?? [];
  const { problem: problems = [], exclude, format, map, language, reference } = flags;
  return readSource(path, { problems, exclude, history, format, map, language, reference }, known);
}

function choicesFrom({ dropHistory, replaceHistory, replace, edited }: Flags, source: Source): Choices {
  const drop = dropHistory ? 'all' : replaceHistory ? 'own' : undefined;
  if (source.problems.length === 0 && (drop || replace || edited)) {
    throw new InputError(
      `This is ${source.name}, which only adds history. Give --drop-history, --replace-history, --replace or --edited ` +
        'when you import the problems themselves.',
    );
  }
  return { drop, replace, edited };
}

function sayForgotten({ forgotten }: Pick<Imported, 'forgotten'>): void {
  if (forgotten > 0) print(`Left out the work of ${plural(forgotten, 'student')} erased by \`rung forget\`.`);
}

function sayAbsent(problems: readonly Pick<PlannedProblem, 'absent'>[], { history }: Flags): void {
  const absent = problems.reduce((sum, problem) => sum + problem.absent, 0);
  if (absent === 0 || !history) return;
  printError(
    `Keeping ${plural(absent, 'past attempt')} that these files no longer hold. To drop, add --replace-history.`,
  );
}

function dryRun(path: string, source: Source, flags: Flags): void {
  function preview(store: Store) {
    const choices = choicesFrom(flags, source);
    const doubts = doubtsOf(store, source, choices);
    return { doubts, plan: planImport(store, anonymised(store, source), replacingClosed(choices, doubts)) };
  }

  const { doubts, plan } = inExistingCourse(flags, preview) ?? inEmptyCourse(preview);
  const list = (heading: string, lines: string[]) => {
    if (lines.length > 0) print(`${[heading, ...lines].join('\n  ')}\n`);
  };
  list(`Would read ${path} as ${source.name}:`, source.read);
  list('Would skip:', [...source.warnings, ...describeSkipped(source.skipped, PLACES_LISTED)]);
  list(
    'Would refuse, unless its reference passes the stored tests:',
    doubts.filter(({ isClosed }) => !isClosed).map(describeDoubt),
  );
  list(
    'Would keep closed, and take an id or alias from:',
    plan.problems.flatMap(({ displaced }) => displaced.map(({ problem }) => `${problem.id}: "${problem.title}"`)),
  );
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
  sayForgotten(plan.roster);
  sayAbsent(plan.problems, flags);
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

function sayClosed({ problem: { id }, isClosed, displaced }: ImportedProblem): void {
  if (isClosed) print(`${id}: it stays closed. \`rung reopen ${id}\` opens it.`);
  for (const { was, now } of displaced) {
    print(`${id}: it takes a name from "${was.title}", which is closed and keeps its log and history as ${now}.`);
  }
}

/** A model holds what it was trained on, so it goes with any of that. Nor may it serve another problem under that id. */
function losingModels({ problem, lost, displaced }: ImportedProblem): Problem[] {
  return [...(lost > 0 ? [problem] : []), ...displaced.flatMap(({ was, now }) => (was.id === now ? [] : was))];
}

function report(imported: Imported, source: Source): void {
  for (const line of imported.skipped) warn(`skipped ${line}`);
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
  for (const problem of imported.problems) sayClosed(problem);
  sayForgotten(imported);
}

export async function runImport(path: string, flags: Flags): Promise<void> {
  const source = await sourceFrom(path, flags, flags.history);
  if (flags.dryRun) return dryRun(path, source, flags);
  const choices = choicesFrom(flags, source);
  printError(`Reading ${path} as ${source.name}.`);
  for (const warning of source.warnings) warn(warning);
  for (const line of describeSkipped(source.skipped)) warn(`skipped ${line}`);

  const settings = settingsFrom(flags);
  const isNew = settings.course !== undefined && !inExistingCourse(flags, () => true);
  const store = openStore(settings.data, settings.course, { create: true });
  const progress = createProgress();
  const imported = await importCourse(store, source, progress.update, choices).finally(() => {
    progress.stop();
    if (isNew && store.courseId !== DEFAULT_COURSE.id) deleteCourseIfEmpty(store.db, store.courseId);
    store.db.close();
  });
  const diminished = imported.problems.flatMap(losingModels);
  if (diminished.length > 0) await retireModels(store, diminished, printError);
  report(imported, source);
  sayAbsent(imported.problems, flags);
  const dropped = imported.problems.reduce((sum, { lost }) => sum + lost, 0);
  if (dropped > 0) printError(`Dropped ${plural(dropped, 'past attempt')}, and retired those problems' models.`);
}
