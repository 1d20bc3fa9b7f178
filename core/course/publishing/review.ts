/** Makes a draft's dry run, and runs the checks on it. Nothing is stored. */
import { toolchainOf } from '../../../sandboxes/index.js';
import { counted } from '../../common/index.js';
import { placeOfTest } from '../../hints/index.js';
import { gradingHash, idKey, keysOf, type Problem, passesAll, sample } from '../../problem/index.js';
import { type Store, selectClosedIds, selectHistory, selectNotes, withStore } from '../../store/index.js';
import type { CheckReport } from '../check.js';
import { checkSource, runChecks } from '../checks.js';
import type { Progress } from '../history/grading.js';
import { previewImport } from '../import-into.js';
import { describeSkipped, PLACES_LISTED } from '../imports/read-source.js';
import { previewNotes } from '../notes/import-notes.js';
import { doubtsOf } from '../plan.js';
import { differencesBetween } from './differences.js';
import { versionOf } from './edit.js';
import type { Review, ReviewedProblem } from './job.js';
import type { Reading } from './source.js';
import { versionsOf } from './versions.js';

/** Past programs of one problem that are run in search of weak tests. An instructor is waiting. */
const MAX_PROGRAMS = 200;
/** Of each list of lines. */
const MAX_LINES = 200;

type Planned = Awaited<ReturnType<typeof previewImport>>['problems'][number];

/** What the checks made of a problem. It is absent if its reference would not do. */
interface Checked {
  problem?: Problem;
  report?: CheckReport | undefined;
}

/** The stored programs that pass, and those that the draft brings. */
function programsFor(store: Store, { before, entries }: Planned): string[] {
  const stored = before ? selectHistory(store, before.problemId) : [];
  const wrong = new Set(stored.flatMap(({ code, mask }) => (passesAll(mask) ? [] : code)));
  return sample([...new Set(entries.flatMap(({ code }) => (wrong.has(code) ? [] : code)))], MAX_PROGRAMS);
}

function effectsOf(
  { source, before, displaced, browserEdit }: Planned,
  { problem }: Checked,
  isClosed: boolean,
): string[] {
  const isRegraded = before && problem && gradingHash(before.problem) !== gradingHash(problem);
  const isChanged = before && problem && differencesBetween(before.problem, problem).length > 0;
  return [
    browserEdit === 'kept' && 'It stays as it was edited here, since its files have not changed.',
    browserEdit === 'overwritten' &&
      isChanged &&
      'It was edited here since its last import. These files replace that edit.',
    isRegraded && 'Its tests or limits change, so its history is graded again and its earlier hints are retired.',
    source?.reference === '' &&
      problem?.reference === before?.problem.reference &&
      problem?.reference &&
      'It keeps the stored reference solution.',
    isClosed && 'It stays closed until you reopen it.',
    ...displaced.map(
      (old) => `It takes a name from "${old.problem.title}", which will be closed, and keeps its log and history.`,
    ),
  ].filter((line): line is string => Boolean(line));
}

function reviewProblem(planned: Planned, checked: Checked, isClosed: boolean): ReviewedProblem {
  const { source, before, subject, entries, gained, lost, absent, browserEdit } = planned;
  const { problem, report } = checked;
  const { tests } = problem ?? subject;
  const isSame = before && problem && versionOf(before.problem) === versionOf(problem);
  const change = !source ? 'history' : !before ? 'added' : isSame ? 'unchanged' : 'updated';
  const students = new Set(entries.flatMap(({ student }) => student ?? [])).size;
  return {
    id: subject.id,
    title: subject.title,
    language: toolchainOf(subject.language).name,
    change: browserEdit === 'kept' ? 'unchanged' : change,
    tests: tests.length > 0 ? { all: tests.length, public: tests.filter((test) => test.public).length } : null,
    history: { attempts: entries.length, students, gained, lost, absent },
    differences: before && problem ? differencesBetween(before.problem, problem) : [],
    effects: effectsOf(planned, checked, isClosed),
    report,
    isLeftOut: Boolean(source?.optional && report?.findings.some(({ severity }) => severity === 'error')),
  };
}

function lookUp(store: Store, { source, choices }: Reading, planned: Planned[]) {
  const named = (problem: Pick<Problem, 'title' | 'language'>) =>
    `"${problem.title}" (${toolchainOf(problem.language).name})`;
  const versions = versionsOf(
    store,
    planned.map(({ subject }) => subject.id),
  );
  const questions = doubtsOf(store, source, choices)
    .filter(({ isClosed }) => !isClosed)
    .map((doubt) => ({ id: doubt.source.id, incoming: named(doubt.source), stored: named(doubt.stored.problem) }));
  const programs = planned.map((each) => (each.source ? programsFor(store, each) : []));
  return { versions, questions, programs, closed: selectClosedIds(store) };
}

/** A note on a test goes by the test's input, so it stops showing when that changes. */
function strandedNotes(store: Store, { before, subject: { id } }: Planned, after: Problem | undefined): string[] {
  if (!before || !after) return [];
  return selectNotes(store, before.problemId).flatMap(({ kind, subject, level }) => {
    const test = kind === 'test' && before.problem.tests[placeOfTest(before.problem.tests, subject)];
    if (!test || placeOfTest(after.tests, subject) >= 0) return [];
    return `The note on test ${test.name} at ${level} for ${id} will no longer show, since that test is changed or gone.`;
  });
}

function notesOf(
  store: Store,
  { source }: Reading,
  planned: Planned[],
  settled: ReadonlyMap<string, Problem>,
): string[] {
  const stranded = planned.flatMap((each) => strandedNotes(store, each, settled.get(each.subject.id)));
  const file = source.notes;
  if (!file) return stranded;
  const newKeys = new Set(planned.flatMap(({ before, subject }) => (before ? [] : keysOf(subject))));
  const isStored = (id: string) => !newKeys.has(idKey(id));
  const onNew = file.notes.filter(({ problem }) => !isStored(problem)).length;
  return [
    ...stranded,
    ...previewNotes(store, { ...file, problems: file.problems.filter(isStored) }, settled),
    ...(onNew > 0 ? [`Adds ${counted(onNew, 'note')} on new problems.`] : []),
  ];
}

function shortened(lines: readonly string[]): string[] {
  return lines.length > MAX_LINES
    ? [...lines.slice(0, MAX_LINES), `And ${lines.length - MAX_LINES} more.`]
    : [...lines];
}

export async function reviewDraft(reading: Reading, progress: Progress): Promise<Review> {
  const { place, source, choices } = reading;
  progress('Making the dry run', 0, 0);
  const { problems: planned, forgotten } = await previewImport(place, source, choices);
  const { versions, questions, programs, closed } = await withStore(place, (store) => lookUp(store, reading, planned), {
    readOnly: true,
  });

  const settled = new Map<string, Problem>();
  const onSettled = (problem: Problem) => void settled.set(problem.id, problem);
  const checks = planned.flatMap(({ source: brought, before }, at) =>
    brought ? checkSource(brought, programs[at] ?? [], { stored: before?.problem, onSettled }) : [],
  );
  const reports = await runChecks(checks, progress);

  const problems = planned.map((each) => {
    const { id } = each.subject;
    const checked = { problem: settled.get(id), report: reports.find(({ problem }) => problem === id) };
    return reviewProblem(each, checked, each.before !== undefined && closed.has(each.before.problemId));
  });
  const notes = await withStore(place, (store) => notesOf(store, reading, planned, settled), { readOnly: true });
  return {
    ...{ readAs: source.name, problems, questions, forgotten, versions },
    read: shortened(source.read),
    skipped: shortened([...source.warnings, ...describeSkipped(source.skipped, PLACES_LISTED)]),
    notes: shortened(notes),
  };
}
