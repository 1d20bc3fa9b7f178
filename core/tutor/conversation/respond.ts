/** Takes each kind of request to what answers it. */

import { type Reply, say } from '../../common/index.js';
import { isPicture, type Request, UploadError } from '../../hints/index.js';
import { findProblem } from '../../problem/index.js';
import {
  hasClimbedSince,
  isOvertaken,
  isSuperseded,
  openConversation,
  type StoredHint,
  selectListings,
  selectOptionalAnswer,
  selectOptionalRequest,
  selectSubmission,
  updateHelpful,
} from '../../store/index.js';
import { FILE_NOT_PASSED_ON, NOT_RUN } from '../calls/wording.js';
import { readForm, readMessage } from '../paste/message.js';
import { callTa, replyToStaff, wordsForStaff, writeToStaff } from './call-ta.js';
import { asCommand, toCommand } from './commands.js';
import { draftOf } from './drafts.js';
import { whyClosed } from './gate.js';
import { NO_TRACE } from './leads.js';
import { receive, receiveChoice, repliedTo } from './receive.js';
import { PICTURE } from './remarks.js';
import { climb, submit } from './submit.js';
import { showTrace } from './trace.js';
import { fetchUploads } from './uploads.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { CalledOff } from './waiting.js';
import * as wording from './wording.js';

type Of<Kind> = Extract<Request, { kind: Kind }>;

/** All that an exam lock leaves: nothing here tells a student anything about the course. */
const DURING_A_LOCK = ['help', 'privacy', 'erase', 'erase-now', 'helpful', 'unhelpful'];

/** A picture is never fetched. Whatever came with it is answered as if it had come alone. */
async function besidePicture(hasText: boolean, answerRest: () => Promise<PendingAnswer>): Promise<PendingAnswer> {
  if (!hasText) return notice(PICTURE);
  const { answer, ...rest } = await answerRest();
  return { ...rest, answer: { ...answer, reply: [...PICTURE, ...answer.reply] } };
}

function endingWith({ answer, ...rest }: PendingAnswer, remark: Reply): PendingAnswer {
  return { ...rest, answer: { ...answer, reply: [...answer.reply, ...remark] } };
}

async function toMessage(visit: Visit, message: Of<'message'>): Promise<PendingAnswer> {
  const { text, upload } = message;
  if (upload && isPicture(upload))
    return besidePicture(text.trim() !== '', () => toMessage(visit, { ...message, upload: undefined }));
  const words = upload || findProblem(selectListings(visit.store), 'ta') ? undefined : wordsForStaff(text);
  if (words) return message.toStaff ? replyToStaff(visit, message.toStaff, words) : writeToStaff(visit, words);
  const isForStaff = message.toStaff !== undefined && visit.staffChannel !== undefined;
  const choice = upload || isForStaff ? undefined : receiveChoice(visit, text);
  if (choice) return choice;
  const files = await fetchUploads(visit, upload);
  const problems = selectListings(visit.store);
  const paste = readMessage(text, problems, files);
  const hasCode = paste.code !== null;
  if (message.toStaff && !upload && (isForStaff || !hasCode))
    return endingWith(await replyToStaff(visit, message.toStaff, text), hasCode ? NOT_RUN : []);
  return endingWith(await receive(visit, problems, paste, repliedTo(visit, message.replyTo)), [
    ...(message.public && hasCode ? wording.SEEN_BY_CLASSMATES : []),
    ...(isForStaff ? FILE_NOT_PASSED_ON : []),
  ]);
}

async function toForm(visit: Visit, form: Of<'form'>): Promise<PendingAnswer> {
  const { problem, code, question, upload } = form;
  if (upload && isPicture(upload))
    return besidePicture(Boolean(problem || code || question), () => toForm(visit, { ...form, upload: undefined }));
  const files = await fetchUploads(visit, upload);
  const problems = selectListings(visit.store);
  return receive(visit, problems, readForm({ problem, code, question }, problems, files));
}

/** A button climbs from the hint that it is under. If the student is already past that, it shows where they are. */
function climbFrom(visit: Visit, hint: StoredHint): Promise<PendingAnswer> {
  const conversation = openConversation(visit.store, visit.studentId, hint.problemId);
  const past = conversation.submissionId !== hint.submissionId || hasClimbedSince(visit.store, hint);
  return climb(visit, conversation, past ? 'again' : 'more');
}

function whyNoTrace(visit: Visit, { problemId }: StoredHint): Reply {
  const rules = rulesFor(visit, problemId);
  if (rules.cap.value === 'off') return whyClosed(rules);
  return rules.cap.value === 'tests' ? wording.whyNoMore('cap') : NO_TRACE;
}

/** The rules are those of the channel where the student asked, wherever the answer and its buttons were sent. */
function toButton(clicked: Visit, { action, id }: Of<'button'>): PendingAnswer | Promise<PendingAnswer> {
  const { store, studentId } = clicked;
  const [asked, hint] = [selectOptionalRequest(store, id), selectOptionalAnswer(store, id)];
  if (!asked) return notice(wording.TOO_OLD);
  if (asked.studentId !== studentId) return notice(wording.NOT_YOURS);
  if (action === 'erase') return toCommand(clicked, 'erase-now', undefined);
  const visit = { ...clicked, channel: (hint ?? asked).channel };
  if (action === 'retry') return asked.content ? respond(visit, asked.content) : notice(wording.TOO_OLD);
  if (!hint) return notice(wording.TOO_OLD);
  if (action === 'more') return climbFrom(visit, hint);
  if (action === 'trace') return showTrace(visit, hint) ?? notice(whyNoTrace(visit, hint));
  if (action === 'ta') return callTa(visit, openConversation(store, studentId, hint.problemId));
  updateHelpful(store, hint.id, action === 'helpful');
  return notice(action === 'helpful' ? wording.RATED_HELPFUL : wording.RATED_UNHELPFUL);
}

/** Read again, the request might mean something else by now, so its program is taken as it was handed in. */
function resume(visit: Visit, submissionId: number): Promise<PendingAnswer> {
  const { problemId, channel, files } = selectSubmission(visit.store, submissionId);
  if (files[0].text === '') throw new CalledOff('erased');
  if (isSuperseded(visit.store, submissionId)) throw new CalledOff('superseded');
  return submit({ ...visit, channel }, problemId, { files, verbatim: true }, { isResumed: true });
}

/** Whether it brought no code, and the code that went with it has since left the draft, as it does while a search waits. */
function hasLostItsCode(visit: Visit, request: Request): boolean {
  if (draftOf(visit).files !== null) return false;
  if (request.kind === 'form') return !request.upload && !request.code;
  if (request.kind !== 'message') return request.kind === 'command';
  return !request.upload && readMessage(request.text, selectListings(visit.store)).code === null;
}

/** Throws `CalledOff` if the request is to be left for the next start. */
export async function respond(visit: Visit, asked: Request): Promise<PendingAnswer> {
  const request = asCommand(visit, asked);
  const rules = rulesFor(visit, null);
  const wanted = request.kind === 'command' ? request.name : request.kind === 'button' ? request.action : 'hint';
  if (rules.lockedUntil !== null && !DURING_A_LOCK.includes(wanted)) return notice(whyClosed(rules));
  const { id, submissionId } = visit.request;
  try {
    if (submissionId !== null && (hasLostItsCode(visit, request) || isOvertaken(visit.store, visit.studentId, id)))
      return await resume(visit, submissionId);
    if (request.kind === 'message') return await toMessage(visit, request);
    if (request.kind === 'form') return await toForm(visit, request);
    if (request.kind === 'reply') return await replyToStaff(visit, request.id, request.text);
    if (request.kind === 'button') return await toButton(visit, request);
    return await toCommand(visit, request.name, request.problem);
  } catch (error) {
    if (error instanceof UploadError) return notice(say(error.message));
    if (!(error instanceof CalledOff) || error.why === 'stopping') throw error;
    return error.why === 'erased'
      ? { ...notice(wording.ERASED_MEANWHILE), unlogged: true }
      : notice(wording.SUPERSEDED);
  }
}
