/** A submission whose search has to wait. Its student is answered meanwhile, and may call it off. */
import type { SubmittedFiles } from '../../problem/index.js';
import { type Conversation, openConversation, selectConversations, selectOptionalRequest } from '../../store/index.js';
import { draftOf } from './drafts.js';
import type { Visit } from './visit.js';

/** Why a submission will get no hint. */
export class CalledOff extends Error {
  override name = 'CalledOff';

  constructor(readonly why: 'superseded' | 'erased' | 'stopping') {
    super(`The search was called off: ${why}.`);
  }
}

export interface Waiting {
  submissionId: number;
  files: SubmittedFiles;
  callOff(reason: CalledOff): void;
}

/** A request's hold on its student's one turn. */
export interface Turn {
  /** Whether it waited behind another request of the student's, whose answer they have therefore not read. */
  waited: boolean;
  /** The student's submissions whose requests have stepped aside, by problem. */
  waiting: Map<number, Waiting>;
  /** Lets the student's other requests go ahead. */
  stepAside(): void;
  /** Waits for the turn again, behind them. */
  stepBack(): Promise<void>;
  /** Aborts when the service begins to stop. Without it the caller waits, as at a terminal, and there is no stepping aside. */
  stopping?: AbortSignal | undefined;
}

interface Submitted extends Omit<Waiting, 'callOff'> {
  problemId: number;
  /** Called once, if the request steps aside. */
  onAside(): void;
}

/** Does work that may say that it has to wait. It ends with the turn held again. Throws `CalledOff`. */
export async function asideWhileWaiting<T>(
  { store, request, turn }: Visit,
  { problemId, submissionId, files, onAside }: Submitted,
  work: (watch: { onWait(): void; signal: AbortSignal }) => Promise<T>,
): Promise<T> {
  const control = new AbortController();
  const waiting: Waiting = {
    submissionId,
    files,
    callOff(reason) {
      control.abort(reason);
      // Requests that are ahead of it in line must not be told to wait for its hint.
      if (reason.why !== 'stopping') forget();
    },
  };
  const forget = () => turn.waiting.get(problemId) === waiting && turn.waiting.delete(problemId);
  const stop = () => waiting.callOff(new CalledOff('stopping'));
  let isAside = false;

  function onWait(): void {
    if (isAside || !turn.stopping) return;
    isAside = true;
    turn.waiting.set(problemId, waiting);
    turn.stepAside();
    if (turn.stopping.aborted) stop();
    else turn.stopping.addEventListener('abort', stop);
    onAside();
  }

  const result = await work({ onWait, signal: control.signal }).finally(async () => {
    if (!isAside) return;
    turn.stopping?.removeEventListener('abort', stop);
    await turn.stepBack();
    forget();
  });
  // It may have been called off between the end of the work and the turn, or erased by another process.
  control.signal.throwIfAborted();
  if (isAside && selectOptionalRequest(store, request.id)?.submissionId !== submissionId) throw new CalledOff('erased');
  return result;
}

/** The conversation that a bare `more` or `ta` is about. It may be one whose first hint is yet to come. */
export function latestConversation(visit: Visit): Conversation | undefined {
  const { store, studentId, turn } = visit;
  const { problemId } = draftOf(visit);
  const isAwaited = problemId !== null && turn.waiting.has(problemId);
  return isAwaited ? openConversation(store, studentId, problemId) : selectConversations(store, studentId)[0];
}
