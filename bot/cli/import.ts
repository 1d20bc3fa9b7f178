import { counted, type FormatId, InputError } from '../../core/common/index.js';
import {
  type Choices,
  describeSkipped,
  type Imported,
  type ImportedProblem,
  importInto,
  type OpenedProblem,
  PLACES_LISTED,
  previewImport,
  readSourceFor,
  type Source,
} from '../../core/course/index.js';
import type { Language } from '../../sandboxes/sandbox.js';
import { print, printError, printTable, warn } from './output.js';
import { createProgress } from './progress.js';
import { type CommonFlags, settingsFrom } from './settings.js';

/** Among this many, some student has solved it. */
const MANY_ATTEMPTS = 20;
const RESUMING = 'If this stops, `rung import`, `rung train` or a running `rung serve` takes it up.';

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

export function sourceFrom(path: string, flags: SourceFlags, history: boolean): Promise<Source> {
  const { problem: problems = [], exclude, format, map, language, reference } = flags;
  return readSourceFor(settingsFrom(flags), path, { problems, exclude, history, format, map, language, reference });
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

function sayForgotten(forgotten: number): void {
  if (forgotten > 0) print(`Left out the work of ${counted(forgotten, 'student')} erased by \`rung forget\`.`);
}

function sayAbsent(problems: readonly Pick<ImportedProblem, 'absent'>[], { history }: Flags): void {
  const absent = problems.reduce((sum, problem) => sum + problem.absent, 0);
  if (absent === 0 || !history) return;
  printError(
    `Keeping ${counted(absent, 'past attempt')} that these files no longer hold. To drop, add --replace-history.`,
  );
}

async function dryRun(path: string, source: Source, flags: Flags): Promise<void> {
  const { refusals, problems, forgotten } = await previewImport(
    settingsFrom(flags),
    source,
    choicesFrom(flags, source),
  );
  const list = (heading: string, lines: string[]) => {
    if (lines.length > 0) print(`${[heading, ...lines].join('\n  ')}\n`);
  };
  list(`Would read ${path} as ${source.name}:`, source.read);
  list('Would skip:', [...source.warnings, ...describeSkipped(source.skipped, PLACES_LISTED)]);
  list('Would refuse, unless its reference passes the stored tests:', refusals);
  list(
    'Would keep the stored reference solution, unless its own program takes that place:',
    problems.flatMap(({ source, before }) => (source?.reference === '' && before?.problem.reference ? source.id : [])),
  );
  list(
    'Would keep closed, and take an id or alias from:',
    problems.flatMap(({ displaced }) => displaced.map(({ problem }) => `${problem.id}: "${problem.title}"`)),
  );
  const edited = (fate: string) =>
    problems.flatMap(({ subject, browserEdit }) => (browserEdit === fate ? subject.id : []));
  list('Would keep as edited in the browser, since its files have not changed:', edited('kept'));
  list('Would refuse, unless its changed files hold the edit that was made in the browser:', edited('overwritten'));
  printTable([
    ['PROBLEM', 'LANGUAGE', 'TESTS', 'PUBLIC', 'HISTORY', 'STUDENTS', 'NEW', 'DROPPED'],
    ...problems.map(({ subject: { id, language, tests }, entries, gained, lost }) => {
      const students = new Set(entries.flatMap(({ student }) => student ?? [])).size;
      const counts = tests.length > 0 ? [tests.length, tests.filter((test) => test.public).length] : ['?', '?'];
      return [id, language, ...counts, entries.length, students, gained, lost];
    }),
  ]);
  sayForgotten(forgotten);
  sayAbsent(problems, flags);
  if (source.problems.some(({ suite }) => suite)) print('\nUnit tests are counted when their framework runs them.');
  print('\nNothing was run or stored.');
}

function warnOf(
  { problem: { id, reference, tests }, unjudged, attempts, correct, keepsEdit }: ImportedProblem,
  source: Source,
): void {
  const brought = keepsEdit ? undefined : source.problems.find((each) => each.id === id);
  if (keepsEdit)
    warn(
      `${id}: it stays as it was edited in the browser, since its files have not changed. --edited ${id} puts theirs back.`,
    );
  if (unjudged > 0) warn(`${id}: its validator failed on ${counted(unjudged, 'past program')}. Run \`rung check\`.`);
  if (brought && !reference)
    warn(`${id}: it has no solution that passes its tests, so hints have less to go on. Name one with --reference.`);
  else if (brought?.reference === '' && brought.starter?.some(({ text }) => text === reference))
    printError(`${id}: its program passes every test, so it is the reference solution.`);
  else if (brought?.reference === '')
    printError(`${id}: it keeps the reference solution of an earlier import. --reference names another.`);
  else if (brought && brought.reference !== reference)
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
  const history = ` Of ${counted(attempts, 'past attempt')}, ${regraded.nowWrong} stopped and ${regraded.nowCorrect} began passing.`;
  print(`${problem.id}: its tests or limits changed, so its earlier hints are retired.${attempts > 0 ? history : ''}`);
}

function sayClosed({ problem: { id }, isClosed, displaced }: ImportedProblem): void {
  if (isClosed) print(`${id}: it stays closed. \`rung reopen ${id}\` opens it.`);
  for (const { was, now } of displaced) {
    print(`${id}: it takes a name from "${was.title}", which is closed and keeps its log and history as ${now}.`);
  }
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
  sayForgotten(imported.forgotten);
}

function openingOf(problems: readonly OpenedProblem[]): string {
  const open = problems.filter(({ isClosed }) => !isClosed).length;
  const opened = `${counted(open, 'problem')} ${open === 1 ? 'is' : 'are'} open: students can ask now.`;
  return problems.some(({ isPending }) => isPending) ? `${opened} History is graded next. ${RESUMING}` : opened;
}

export async function runImport(path: string, flags: Flags): Promise<void> {
  const source = await sourceFrom(path, flags, flags.history);
  if (flags.dryRun) return dryRun(path, source, flags);
  const choices = choicesFrom(flags, source);
  printError(`Reading ${path} as ${source.name}.`);
  for (const warning of source.warnings) warn(warning);
  for (const line of describeSkipped(source.skipped)) warn(`skipped ${line}`);

  const { update, say, stop } = createProgress();
  let isOpen = false;
  function onOpen(problems: OpenedProblem[]): void {
    isOpen = true;
    say(openingOf(problems));
  }
  const imported = await importInto(settingsFrom(flags), source, choices, { progress: update, say, onOpen })
    .catch((error) => {
      if (isOpen) say(`The problems are imported and open, but their history is not all in use yet. ${RESUMING}`);
      throw error;
    })
    .finally(stop);
  report(imported, source);
  sayAbsent(imported.problems, flags);
  const dropped = imported.problems.reduce((sum, { lost }) => sum + lost, 0);
  if (dropped > 0) printError(`Dropped ${counted(dropped, 'past attempt')}, and retired those problems' models.`);
}
