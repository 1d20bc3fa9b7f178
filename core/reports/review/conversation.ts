import { replayOf } from '../../hints/index.js';
import { hintingHash } from '../../problem/index.js';
import {
  type Store,
  selectOptionalDiagnosis,
  selectOptionalThread,
  selectProblem,
  selectSubmissionIds,
  selectTold,
  selectTurn,
} from '../../store/index.js';
import { openComparer } from './comparison.js';

/** The page of a student's submissions to a problem that holds this one. Nothing if it is not the course's. */
export function conversationPage(store: Store, submissionId: number, size: number, maxTold: number) {
  const thread = selectOptionalThread(store, submissionId);
  if (!thread) return undefined;
  const ids = selectSubmissionIds(store, thread);
  const first = Math.floor(ids.indexOf(submissionId) / size) * size;
  const [earlierId, laterId] = [ids[first - 1], ids[first + size]];
  const problemHash = hintingHash(selectProblem(store, thread.problemId).problem);
  const replayAt = (id: number) => {
    const diagnosis = selectOptionalDiagnosis(store, id, problemHash);
    return diagnosis && replayOf(diagnosis);
  };
  return {
    thread,
    total: ids.length,
    first,
    earlier: earlierId === undefined ? undefined : selectTurn(store, earlierId),
    turns: ids
      .slice(first, first + size)
      .map((id) => ({ ...selectTurn(store, id), told: selectTold(store, id, maxTold), replay: replayAt(id) })),
    laterId,
    comparer: openComparer(store, thread.problemId),
  };
}
