/** The notes that fit one program. They are looked up for each reply, so a cached diagnosis gets a new one too. */
import type { Diagnosis } from '../../diagnosis/index.js';
import { type Annotated, mistakeOf, noteMatcher, onePerRung, type Showing } from '../../hints/index.js';
import { type Grade, passesAll, type SubmittedFiles } from '../../problem/index.js';
import { type Store, type StoredProblem, selectNotes, selectWordings } from '../../store/index.js';

export function showingOf(grade: Grade, mistake: string | null): Showing {
  if (grade.mask === null) return { mistake, failed: [], passesNone: true };
  const { mask, skipped = [] } = grade;
  const failed = [...mask].flatMap((mark, place) => (mark === '0' && !skipped.includes(place + 1) ? [place] : []));
  return { mistake, failed, passesNone: !mask.includes('1') };
}

export const takesNotes = ({ grade, writtenIn }: Diagnosis): boolean => !passesAll(grade.mask) && !writtenIn;

/** For a ladder that staff preview: with the course's wording, and every note that fits. No cap applies. */
export function annotated(
  store: Store,
  { problem, problemId }: StoredProblem,
  files: SubmittedFiles,
  diagnosis: Diagnosis,
): Annotated {
  const match = noteMatcher(takesNotes(diagnosis) ? selectNotes(store, problemId) : [], problem.tests);
  const notes = onePerRung(match(showingOf(diagnosis.grade, mistakeOf(problem, files, diagnosis))));
  return { ...diagnosis, notes, wordings: selectWordings(store) };
}
