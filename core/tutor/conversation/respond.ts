/** Takes each kind of request to what answers it. */

import { type Reply, say } from '../../common/index.js';
import { isPicture, type Request, readCommand, type StudentCommand, UploadError } from '../../hints/index.js';
import { findProblem, passesAll } from '../../problem/index.js';
import {
  hasClimbedSince,
  isOvertaken,
  isSuperseded,
  openConversation,
  type StoredHint,
  type StoredListing,
  selectListings,
  selectOptionalAnswer,
  selectOptionalRequest,
  selectOwnHints,
  selectSubmission,
  updateHelpful,
} from '../../store/index.js';
import { FILE_NOT_PASSED_ON, NOT_RUN } from '../calls/wording.js';
import { readForm, readMessage } from '../paste/message.js';
import { privacyText } from '../privacy/notice.js';
import { eraseOwnData, studentData } from '../privacy/own-data.js';
import { callTa, replyToStaff, wordsForStaff, writeToStaff } from './call-ta.js';
import { about, listProblems, showStarter, showStatement } from './catalogue.js';
import { draftOf, IN_HAND_MS } from './drafts.js';
import { whyClosed } from './gate.js';
import { NO_TRACE } from './leads.js';
import { problemInHand, receive, receiveChoice, receiveMore } from './receive.js';
import { PICTURE, stuckOn } from './remarks.js';
import { showBudget, showHistory } from './standing.js';
import { climb, submit } from './submit.js';
import { showTrace } from './trace.js';
import { fetchUploads } from './uploads.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { CalledOff, latestConversation } from './waiting.js';
import * as wording from './wording.js';

type Of<Kind> = Extract<Request, { kind: Kind }>;

/** All that an exam lock leaves: nothing here tells a student anything about the course. */
const DURING_A_LOCK = ['help', 'privacy', 'erase', 'erase-now', 'helpful', 'unhelpful'];
/** In a reply to the staff, any other command is words for them. */
const ABOUT_OWN_DATA = ['privacy', 'data', 'erase', 'erase-now'];

/** A picture is never fetched. Whatever came with it is answered as if it had come alone. */
async function besidePicture(hasText: boolean, answerRest: () => Promise<PendingAnswer>): Promise<PendingAnswer> {
  if (!hasText) return notice(PICTURE);
  const { answer, ...rest } = await answerRest();
  return { ...rest, answer: { ...answer, reply: [...PICTURE, ...answer.reply] } };
}

/** The student's own hint that a message replies to. */
function repliedTo({ store, studentId }: Visit, { replyTo }: Of<'message'>): StoredHint | undefined {
  const hint = replyTo === undefined ? undefined : selectOptionalAnswer(store, replyTo);
  return hint?.studentId === studentId ? hint : undefined;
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
  return endingWith(await receive(visit, problems, paste, repliedTo(visit, message)), [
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

/** The problem on which the student's code has just failed, while they can still get hints on it. */
function stuckAt(visit: Visit): StoredListing | undefined {
  const { store, studentId, now } = visit;
  const [latest] = selectOwnHints(store, studentId, null, 1);
  if (!latest || passesAll(latest.mask) || now() - latest.deliveredAt >= IN_HAND_MS) return undefined;
  if (rulesFor(visit, latest.problemId).cap.value === 'off') return undefined;
  return selectListings(store).find(({ problemId }) => problemId === latest.problemId);
}

function showHelp(visit: Visit): PendingAnswer {
  const problem = stuckAt(visit);
  return notice([...(problem ? stuckOn(problem.id) : []), ...wording.HELP]);
}

function toCommand(
  visit: Visit,
  name: StudentCommand,
  problem: string | undefined,
): PendingAnswer | Promise<PendingAnswer> {
  const { store, studentId, request } = visit;
  switch (name) {
    case 'help':
      return showHelp(visit);
    case 'problems':
      return notice(listProblems(visit));
    case 'statement':
      return notice(problem ? showStatement(visit, problem) : [...wording.WHICH_STATEMENT, ...listProblems(visit)]);
    case 'starter': {
      const id = problem ?? problemInHand(visit, selectListings(store))?.id;
      return notice(id ? showStarter(visit, id) : [...wording.WHICH_STARTER, ...listProblems(visit)]);
    }
    case 'more':
      return receiveMore(visit);
    case 'ta':
      return callTa(visit, latestConversation(visit));
    case 'history':
      return notice(problem ? about(visit, problem, (id) => showHistory(visit, id)) : showHistory(visit, null));
    case 'budget':
      return notice(showBudget(visit));
    case 'privacy':
      return notice(privacyText(store, visit.sharing));
    case 'data':
      return notice(wording.YOUR_DATA, { file: { name: 'my-data.json', text: studentData(store, studentId) } });
    case 'erase':
      return notice(wording.CONFIRM_ERASE, { buttons: [wording.button('erase', request.id)] });
    case 'erase-now':
      for (const waiting of visit.turn.waiting.values()) waiting.callOff(new CalledOff('erased'));
      return notice(eraseOwnData(store, studentId, visit.now()));
  }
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

/** A message that is a command in words. A problem of the same name comes first, unless the word is `more`. */
function asCommand(visit: Visit, request: Request): Request {
  if (request.kind !== 'message' || request.upload) return request;
  const { text } = request;
  const command = text.trim() === '' ? { name: 'help' as const } : readCommand(text);
  if (!command || (command.name !== 'more' && findProblem(selectListings(visit.store), text))) return request;
  if (request.toStaff && visit.staffChannel && text.trim() !== '' && !ABOUT_OWN_DATA.includes(command.name))
    return request;
  // `files are too big` is no request for a starter.
  if (command.name === 'starter' && command.problem && !findProblem(selectListings(visit.store), command.problem))
    return request;
  // As words, these are about the hint that they reply to, and a plea such as `help pls` about the last program.
  const isReply = (command.name === 'more' || command.name === 'ta') && repliedTo(visit, request);
  const isPlea = /^\s*help\s*\S/i.test(text) && stuckAt(visit);
  return isReply || isPlea ? request : { kind: 'command', ...command };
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
