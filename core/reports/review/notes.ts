/** What staff see while they write a note: what it could be on, and whom it would have reached. */
import type { Draft } from '../../course/index.js';
import { type Note, type NoteTarget, noteMatcher, type Showing } from '../../hints/index.js';
import { type Mask, passesAll } from '../../problem/index.js';
import {
  iterateMarked,
  type MarkedSubmission,
  type Store,
  type StoredProblem,
  selectNotes,
  selectOptionalMarked,
  selectPastMasks,
  selectProblem,
  selectSuites,
} from '../../store/index.js';
import { failedToday } from './failed-tests.js';

/** Of the submissions that a note would have reached, one for each of this many students. */
const MAX_LISTED = 30;
/** A problem's commonest mistakes, to choose from. */
const MAX_MISTAKES = 40;

/** Tells how a stored submission stands against today's tests. */
function showingReader(store: Store, { problem, problemId }: StoredProblem) {
  const failed = failedToday(problem, selectSuites(store, problemId));
  return (marked: Pick<MarkedSubmission, 'mask' | 'suiteId' | 'mistake'>): Showing => ({
    mistake: marked.mistake,
    failed: failed(marked),
    passesNone: !marked.mask?.includes('1'),
  });
}

/** A submission that staff write a note from. Undefined if it is another course's, or has been erased. */
export function submissionToNote(store: Store, submissionId: number) {
  const marked = selectOptionalMarked(store, submissionId);
  if (!marked) return undefined;
  const stored = selectProblem(store, marked.problemId);
  const showing = showingReader(store, stored)(marked);
  return { stored, ...showing, mistake: passesAll(marked.mask) ? null : showing.mistake };
}

export interface ReachQuery {
  problemId: number;
  /** Undefined until staff have chosen what the note is on. */
  draft: Omit<Note, 'text' | 'link'> | undefined;
  /** The note that it would replace. */
  noteId: number | undefined;
}

export interface Reach {
  /** Submissions that did not pass, and of those the ones that would have got the note, with their authors. */
  failing: number;
  submissions: number;
  students: number;
  /** Those that it fits, but on whose rung a closer note wins. */
  outranked: number;
  /** Those that fail its test, and every other too. */
  failingAll: number;
  /** Imported attempts. They have masks and no diagnosis, so this is only for a note on a test. */
  past: number;
  /** The latest of each student, the latest first. */
  latest: MarkedSubmission[];
  /** The problem's mistakes with the number of students who made each, the commonest first. */
  mistakes: { mistake: string; students: number }[];
}

const isSame = (a: NoteTarget, b: NoteTarget): boolean => a.kind === b.kind && a.subject === b.subject;

function commonest(authors: Map<string, Set<string>>): Reach['mistakes'] {
  const counts = [...authors].map(([mistake, { size }]) => ({ mistake, students: size }));
  return counts.sort((a, b) => b.students - a.students).slice(0, MAX_MISTAKES);
}

/** Tells what would become of the draft for a program, among the problem's other notes on its rung. */
function judge(store: Store, { problem }: StoredProblem, { problemId, draft, noteId }: ReachQuery) {
  if (!draft) return () => null;
  const own = { ...draft, text: '', link: null };
  const rivals = selectNotes(store, problemId).filter(
    (note) => note.id !== noteId && note.level === draft.level && !isSame(note, draft),
  );
  const match = noteMatcher<Note>([own, ...rivals], problem.tests);
  return (showing: Showing) => {
    const place = match(showing).indexOf(own);
    if (place >= 0) return place === 0 ? 'submissions' : 'outranked';
    return match({ ...showing, passesNone: false }).includes(own) ? 'failingAll' : null;
  };
}

export function reachOf(store: Store, query: ReachQuery): Reach {
  const stored = selectProblem(store, query.problemId);
  const [read, verdictOn] = [showingReader(store, stored), judge(store, stored, query)];
  const counts = { failing: 0, submissions: 0, outranked: 0, failingAll: 0 };
  const [latest, authors] = [new Map<string, MarkedSubmission>(), new Map<string, Set<string>>()];
  for (const marked of iterateMarked(store, query.problemId)) {
    const { mask, mistake, student } = marked;
    if (passesAll(mask)) continue;
    const verdict = verdictOn(read(marked));
    counts.failing++;
    if (verdict) counts[verdict]++;
    if (verdict === 'submissions' && !latest.has(student)) latest.set(student, marked);
    if (mistake !== null) authors.set(mistake, (authors.get(mistake) ?? new Set<string>()).add(student));
  }
  const isReached = (mask: Mask) => verdictOn(read({ mask, suiteId: null, mistake: null })) === 'submissions';
  return {
    ...counts,
    students: latest.size,
    past: selectPastMasks(store, query.problemId).reduce(
      (sum, { mask, count }) => sum + (isReached(mask) ? count : 0),
      0,
    ),
    latest: [...latest.values()].slice(0, MAX_LISTED),
    mistakes: commonest(authors),
  };
}

/** For each draft, why it may not be saved, if it quotes a student. */
export async function quotingIn(store: Store, drafts: Draft[]): Promise<(string | undefined)[]> {
  // Loaded here, so that the other reports do not wait for the importer.
  const { quotingFaults } = await import('../../course/index.js');
  return quotingFaults(store, drafts);
}
