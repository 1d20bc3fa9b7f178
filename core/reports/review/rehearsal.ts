import type { Outcome } from '../../hints/index.js';
import {
  countPending,
  countWrong,
  deleteRehearsals,
  replaceCutShort,
  type Store,
  selectOptionalCutShort,
  selectOutcomes,
  selectPendingIds,
  selectRehearsed,
} from '../../store/index.js';

/** What has been rehearsed of a problem's wrong attempts so far. */
export function rehearsalOf(store: Store, problemId: number) {
  return {
    countWrong: () => countWrong(store, problemId),
    /** Whether some of the problem's history is yet to be graded, and so cannot be rehearsed. */
    isPending: () => selectPendingIds(store).includes(problemId),
    grading: () => countPending(store, problemId),
    /** Quickest first. */
    outcomes: () => selectOutcomes(store, problemId),
    trials: (outcome: Outcome | null, limit: number, offset: number) =>
      selectRehearsed(store, { problemId, outcome, limit, offset }),
    /** Of the latest, unless it ran to its end. One that is still running reads as cut short by a restart. */
    cutShort: () => selectOptionalCutShort(store, problemId),
    clear(): void {
      deleteRehearsals(store, problemId);
      replaceCutShort(store, problemId, null);
    },
  };
}
