/** Keeps an import of older files from undoing what an instructor has edited in the browser. */
import { hashOf } from '../common/index.js';
import type { Problem } from '../problem/index.js';
import { type Store, type StoredProblem, selectEditedFrom, updateEditedFrom } from '../store/index.js';
import { sourceHash } from './prepare.js';
import type { ProblemSource } from './read-problem.js';

/** The format of an edit. No history has it for its source, so an edit neither misses nor reorders any. */
export const EDITOR_FORMAT = 'editor';

/** A source's hash covers only what is run. */
function filesHash(hash: string, words: Pick<Problem, 'title' | 'aliases' | 'statement' | 'forbid'>): string {
  return hashOf(hash, words.title, words.aliases, words.statement, words.forbid);
}

export const hasBrowserEdit = (store: Store, { problemId }: StoredProblem): boolean =>
  selectEditedFrom(store, problemId) !== null;

/** Whether the stored problem is an edit of these very files, so that they have nothing new to bring. */
export function isEditOf(store: Store, { problemId }: StoredProblem, source: ProblemSource): boolean {
  const editedFrom = selectEditedFrom(store, problemId);
  return editedFrom !== null && editedFrom === filesHash(sourceHash(source), source);
}

/** For a problem that has just been stored. `before` is the version that it took the place of. */
export function recordOrigin(store: Store, problemId: number, format: string, before: StoredProblem | undefined): void {
  const imported = before ? filesHash(before.sourceHash, before.problem) : '';
  const editedFrom = format === EDITOR_FORMAT ? (selectEditedFrom(store, problemId) ?? imported) : null;
  updateEditedFrom(store, problemId, editedFrom);
}

export function describeClash(id: string): string {
  return (
    `${id}: it was edited in the browser, and its files have changed too. To keep that edit, download the problem from ` +
    `its web page into your files. To take the files' version, add --edited ${id}, or --replace ${id} if it is another problem.`
  );
}
