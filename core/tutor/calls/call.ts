/** A call as staff read it. */

import {
  type Annotated,
  describeMistake,
  diagnosedFile,
  ladderOf,
  mistakeOf,
  showWhatHappened,
} from '../../hints/index.js';
import { hintingHash, type SubmittedFiles } from '../../problem/index.js';
import {
  countTickets,
  type Store,
  type StoredProblem,
  selectOptionalDiagnosis,
  selectOptionalTicket,
  selectOwnHints,
  selectProblem,
  selectStaffMessages,
  selectTickets,
  selectTurn,
  selectWords,
  type Ticket,
  type TicketState,
} from '../../store/index.js';
import { isVetoed } from '../conversation/vetoed.js';
import { annotated } from '../notes/fitting.js';

/** A whole ladder, and the try before it. */
const MAX_HINTS = 5;
/** Enough of a student's hints to find those among the repeats. */
const LOOKED_AT_HINTS = 100;

/** All that the student sent and has been told, oldest first. It holds nothing that a rung keeps from them. */
export function callOf(store: Store, ticket: Ticket) {
  const { studentId, problemId, submissionId } = ticket;
  const { files, channel, mask } = selectTurn(store, submissionId);
  const hints = selectOwnHints(store, studentId, problemId, LOOKED_AT_HINTS)
    .filter((hint) => hint.kind === 'new' && hint.submissionId <= submissionId)
    .slice(0, MAX_HINTS)
    .toReversed();
  const messages = selectStaffMessages(store, studentId, problemId);
  const { problem } = selectProblem(store, problemId);
  return { ticket, problem, files, channel, mask, hints, messages, words: selectWords(store, submissionId) };
}

export type Call = ReturnType<typeof callOf>;

/** Nothing if it is another course's, or is no longer kept. */
export function findCall(store: Store, ticketId: number): Call | undefined {
  const ticket = selectOptionalTicket(store, ticketId);
  return ticket && callOf(store, ticket);
}

function explain(store: Store, { problem, problemId }: StoredProblem, files: SubmittedFiles, whole: Annotated) {
  const diagnosed = diagnosedFile(problem, files, whole);
  const { problem: own, code, diagnosis } = diagnosed;
  const { finding, repair, file } = diagnosis;
  const mistake = mistakeOf(problem, files, whole);
  return {
    code,
    file,
    mistake: mistake === null ? null : describeMistake(mistake, whole.wordings),
    /** Staff have marked its hint as wrong since it was made. */
    isVetoed: isVetoed(store, problemId, diagnosed),
    place: finding?.place ?? null,
    ladder: ladderOf(own, code, diagnosis),
    trace: showWhatHappened(diagnosis),
    /** The program after the whole fix, or after one step of it. */
    change:
      repair && !repair.step.doubtful ? { code: repair.fix ?? repair.step.code, isWhole: repair.fix !== null } : null,
  };
}

export type CallDiagnosis = ReturnType<typeof explain>;

/** For staff alone. Nothing if the problem has changed since the program was run, or the diagnosis is no longer kept. */
export function diagnosisOfCall(store: Store, { ticket, problem, files }: Call): CallDiagnosis | undefined {
  const diagnosis = selectOptionalDiagnosis(store, ticket.submissionId, hintingHash(problem));
  const stored = selectProblem(store, ticket.problemId);
  return diagnosis && explain(store, stored, files, annotated(store, stored, files, diagnosis));
}

export const countWaitingCalls = (store: Store): number => countTickets(store, 'waiting');

/** One page of the calls in a state, each with the last that its student wrote and was written. */
export function listCalls(store: Store, state: TicketState, limit: number, offset: number) {
  const calls = selectTickets(store, state, limit, offset).map((ticket) => ({
    ticket,
    words: selectWords(store, ticket.submissionId).at(-1),
    answer: selectStaffMessages(store, ticket.studentId, ticket.problemId).findLast(
      ({ kind, submissionId }) => kind === 'answer' && submissionId === ticket.submissionId,
    ),
  }));
  return { total: countTickets(store, state), calls };
}
