/** Logs what is no hint: a student's question, and a reply that turns away a program or a request for more help. */

import { type Answer, isPicture, type Request, readCommand } from '../../hints/index.js';
import { findProblem } from '../../problem/index.js';
import {
  insertHint,
  type StoredListing,
  selectListings,
  selectOptionalAnswer,
  selectOptionalRequest,
  selectSubmission,
  updateQuestion,
} from '../../store/index.js';
import { readForm, readMessage } from '../paste/message.js';
import { isHintTopic, readTopic } from '../words/topic.js';
import { rulesFor, type Visit } from './visit.js';

/** What a request asked for a hint on, as far as that is known. */
interface Asked {
  problemId: number | null;
  code: string | null;
}

/** Nothing if the request holds no program. A file is not fetched for the log's sake. */
function programIn(request: Request, problems: readonly StoredListing[]): Asked | undefined {
  if (request.kind !== 'message' && request.kind !== 'form') return undefined;
  const { naming, code, unreadable } =
    request.kind === 'message' ? readMessage(request.text, problems) : readForm(request, problems);
  if (code === null && !unreadable && (!request.upload || isPicture(request.upload))) return undefined;
  return { problemId: naming.kind === 'named' ? naming.problem.problemId : null, code: request.upload ? null : code };
}

function wantsMore(request: Request): boolean {
  if (request.kind === 'button') return ['more', 'trace', 'retry'].includes(request.action);
  if (request.kind !== 'message') return request.kind === 'command' && request.name === 'more';
  const command = readCommand(request.text);
  return command ? command.name === 'more' : isHintTopic(readTopic(request.text));
}

function problemOf({ problem }: Answer, problems: readonly StoredListing[]): number | null {
  return problem === null ? null : (findProblem(problems, problem)?.problemId ?? null);
}

/** A lock and a full queue answer before the request is read, so it may have to be read here. */
function askedIn(visit: Visit, request: Request, answer: Answer): Asked | undefined {
  const { code, buttons } = answer;
  const problems = selectListings(visit.store);
  if (code !== null) return { problemId: problemOf(answer, problems), code };
  const program = programIn(request, problems);
  if (program || !wantsMore(request)) return program;
  const putOff = buttons.some(({ action }) => action === 'retry');
  if (!putOff && rulesFor(visit, null).lockedUntil === null) return undefined;
  const hint = request.kind === 'button' ? selectOptionalAnswer(visit.store, request.id) : undefined;
  return { problemId: hint?.studentId === visit.studentId ? hint.problemId : null, code: null };
}

/** For an answer that shows no rung, once it has been delivered as `text`. */
export function logRefusal(visit: Visit, request: Request, answer: Answer, text: string): void {
  const { store, studentId, channel, now } = visit;
  // Read afresh: the program may have been taken in since, or the student erased.
  const row = selectOptionalRequest(store, visit.request.id);
  if (!row) return;
  const about = { requestId: row.id, studentId, channel, text, deliveredAt: now() };
  if (row.submissionId !== null) {
    const { problemId } = selectSubmission(store, row.submissionId);
    insertHint(store, { ...about, problemId, submissionId: row.submissionId, code: null });
    return;
  }
  const asked = askedIn(visit, request, answer);
  if (asked) insertHint(store, { ...about, ...asked, submissionId: null });
}

/** Puts a student's words beside the reply that they got, which is logged here if it was neither a hint nor a refusal. */
export function logQuestion(visit: Visit, question: string, answer: Answer, text: string): void {
  const { store, request, studentId, channel, now } = visit;
  if (updateQuestion(store, request.id, question) || !selectOptionalRequest(store, request.id)) return;
  const about = { problemId: problemOf(answer, selectListings(store)), submissionId: null, code: null };
  insertHint(store, { ...about, requestId: request.id, studentId, channel, text, deliveredAt: now() });
  updateQuestion(store, request.id, question);
}
