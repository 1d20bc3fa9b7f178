/** Stores a problem with history that may not be graded yet, and keeps in use as much of what it had as still holds. */
import { hashOf } from '../../common/index.js';
import { INDEX_VERSION } from '../../diagnosis/index.js';
import { type Attempt, gradingHash, hasCurrentRules, type Mask, type Problem } from '../../problem/index.js';
import {
  discardIndex,
  type PendingAttempt,
  replaceHistory,
  replacePending,
  type SourcedAttempt,
  type Store,
  type StoredProblem,
  selectHistory,
  selectOptionalIndex,
  selectPending,
  upsertIndex,
  upsertProblem,
} from '../../store/index.js';
import type { Entry } from '../merge.js';

export interface Incoming {
  problem: Problem;
  sourceHash: string;
  before?: StoredProblem | undefined;
  entries: Entry[];
  /** By program, those that were worked out for this version of the problem. */
  masks: ReadonlyMap<string, Mask | null>;
}

export const isGraded = (attempt: PendingAttempt): attempt is SourcedAttempt => attempt.mask !== undefined;

/** As `selectHistory` gives them. */
export function withoutSources(attempts: readonly Attempt[]): Attempt[] {
  return attempts.map(({ code, mask, student, order }) => ({ code, mask, student, order }));
}

/** Whether the masks of the stored version are those of the new one. */
export function masksHold(incoming: Pick<Incoming, 'problem' | 'sourceHash' | 'before'>): boolean {
  const { problem, before } = incoming;
  if (!before || gradingHash(before.problem) !== gradingHash(problem)) return false;
  return hasCurrentRules(before) || !hasCurrentRules(incoming);
}

function withKnownMasks(store: Store, incoming: Incoming): PendingAttempt[] {
  const { before, entries } = incoming;
  const stored =
    before && masksHold(incoming)
      ? [...selectHistory(store, before.problemId), ...selectPending(store, before.problemId).filter(isGraded)]
      : [];
  const masks = new Map([...stored.map(({ code, mask }) => [code, mask] as const), ...incoming.masks]);
  return entries.map((entry) => ({ ...entry, mask: masks.get(entry.code) }));
}

/** The history in use, if all of it stays and is still true. Its index then serves until the rest is graded. */
function historyToKeep(store: Store, incoming: Incoming): Attempt[] | undefined {
  if (!incoming.before || !masksHold(incoming)) return undefined;
  const keyOf = ({ student, code }: Pick<Entry, 'student' | 'code'>) => `${student}\0${code}`;
  const staying = new Set(incoming.entries.map(keyOf));
  const history = selectHistory(store, incoming.before.problemId);
  return history.every((attempt) => staying.has(keyOf(attempt))) ? history : undefined;
}

/** The stored index, if only names and words have changed, which no index reads. */
function indexToKeep(store: Store, { problem, before }: Incoming, history: Attempt[]): string | undefined {
  if (!before) return undefined;
  const { id, title, aliases, statement } = before.problem;
  const isSame = hashOf({ ...problem, id, title, aliases, statement }, history) === before.contentHash;
  return isSame ? selectOptionalIndex(store, { ...before, version: INDEX_VERSION }) : undefined;
}

/** To be called in a transaction. Returns the problem's row. */
export function stage(store: Store, incoming: Incoming): number {
  const { problem, sourceHash, before } = incoming;
  const attempts = withKnownMasks(store, incoming);
  const graded = attempts.filter(isGraded);
  const kept = historyToKeep(store, incoming);
  const isUnchanged = kept && graded.length === attempts.length && hashOf(kept) === hashOf(withoutSources(graded));
  const history = kept ?? withoutSources(graded);
  const contentHash = hashOf(problem, history);
  const pending = isUnchanged || (!kept && graded.length === attempts.length) ? [] : attempts;

  let problemId = before?.problemId;
  if (problemId === undefined || before?.contentHash !== contentHash || before.sourceHash !== sourceHash) {
    const index = indexToKeep(store, incoming, history);
    problemId = upsertProblem(store, { problem, sourceHash, contentHash });
    if (!kept || isUnchanged) replaceHistory(store, problemId, graded);
    if (index === undefined) discardIndex(store, problemId, contentHash);
    else upsertIndex(store, { problemId, contentHash, version: INDEX_VERSION }, index);
  }
  replacePending(store, problemId, pending);
  return problemId;
}
