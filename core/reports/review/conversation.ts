import { diagnosedFile, replayOf } from '../../hints/index.js';
import { hintingHash } from '../../problem/index.js';
import {
  type Store,
  selectOptionalDiagnosis,
  selectOptionalThread,
  selectProblem,
  selectStaffMessages,
  selectSubmissionIds,
  selectTold,
  selectTurn,
  type Turn,
} from '../../store/index.js';
import { openComparer } from './comparison.js';
import { vetoStateOf } from './veto-state.js';

/** The page of a student's submissions to a problem that holds this one. Nothing if it is not the course's. */
export function conversationPage(store: Store, submissionId: number, size: number, maxTold: number) {
  const thread = selectOptionalThread(store, submissionId);
  if (!thread) return undefined;
  const ids = selectSubmissionIds(store, thread);
  const first = Math.floor(ids.indexOf(submissionId) / size) * size;
  const [earlierId, laterId] = [ids[first - 1], ids[first + size]];
  const { problem } = selectProblem(store, thread.problemId);
  const problemHash = hintingHash(problem);
  const replayAt = ({ id, files }: Turn) => {
    const diagnosis = selectOptionalDiagnosis(store, id, problemHash);
    const replay = diagnosis && replayOf(diagnosis);
    if (!replay) return undefined;
    const traced = diagnosedFile(problem, files, diagnosis);
    return { ...replay, code: traced.code, file: traced.diagnosis.file };
  };
  const messages = selectStaffMessages(store, thread.studentId, thread.problemId);
  const detailed = (turn: Turn) => {
    const told = selectTold(store, turn.id, maxTold + 1);
    return {
      ...turn,
      told: told.slice(0, maxTold),
      hasMore: told.length > maxTold,
      ...vetoStateOf(store, thread.problemId, turn.id),
      messages: messages.filter(({ submissionId }) => submissionId === turn.id),
      replay: replayAt(turn),
    };
  };
  return {
    thread,
    total: ids.length,
    first,
    earlier: earlierId === undefined ? undefined : selectTurn(store, earlierId),
    turns: ids.slice(first, first + size).map((id) => detailed(selectTurn(store, id))),
    laterId,
    comparer: openComparer(store, thread.problemId),
  };
}

export type ConversationTurn = NonNullable<ReturnType<typeof conversationPage>>['turns'][number];
