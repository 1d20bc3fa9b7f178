/** Makes a draft's dry run, and runs the checks on it. Nothing is stored. */
import { toolchainOf } from '../../../sandboxes/index.js';
import { gradingHash, type Problem, passesAll, sample } from '../../problem/index.js';
import { type Store, selectClosedIds, selectHistory, withStore } from '../../store/index.js';
import type { CheckReport } from '../check.js';
import { checkSource, runChecks } from '../checks.js';
import type { Progress } from '../history/grading.js';
import { previewImport } from '../import-into.js';
import { describeSkipped } from '../imports/read-source.js';
import { doubtsOf } from '../plan.js';
import { findStored } from '../problems.js';
import { differencesBetween } from './differences.js';
import { versionOf } from './edit.js';
import type { Review, ReviewedProblem, Versions } from './job.js';
import type { Reading } from './source.js';

/** Past programs of one problem that are run in search of weak tests. An instructor is waiting. */
const MAX_PROGRAMS = 200;
/** Of the lines that say what was read, and of the places skipped for one reason. */
const MAX_LINES = 200;
const PLACES_LISTED = 20;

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
  const versions: Versions = planned.map(({ subject: { id }, before }) => {
    const stored = before ?? findStored(store, id);
    return [id, stored ? versionOf(stored.problem) : null];
  });
  const questions = doubtsOf(store, source, choices)
    .filter(({ isClosed }) => !isClosed)
    .map((doubt) => ({ id: doubt.source.id, incoming: named(doubt.source), stored: named(doubt.stored.problem) }));
  const programs = planned.map((each) => (each.source ? programsFor(store, each) : []));
  return { versions, questions, programs, closed: selectClosedIds(store) };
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
  const unlisted = source.read.length - MAX_LINES;
  return {
    ...{ readAs: source.name, problems, questions, forgotten, versions },
    read: [...source.read.slice(0, MAX_LINES), ...(unlisted > 0 ? [`And ${unlisted} more.`] : [])],
    skipped: [...source.warnings, ...describeSkipped(source.skipped, PLACES_LISTED)].slice(0, MAX_LINES),
  };
}
