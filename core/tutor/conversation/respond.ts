/** Takes each kind of request to what answers it. */

import { say } from '../../common/index.js';
import { type Request, readCommand, type StudentCommand, type Upload, UploadError } from '../../hints/index.js';
import { findProblem, MAX_CODE_BYTES } from '../../problem/index.js';
import {
  openConversation,
  type StoredHint,
  selectConversations,
  selectListings,
  selectOptionalAnswer,
  selectOptionalRequest,
  selectOwnHints,
  updateHelpful,
} from '../../store/index.js';
import { readForm, readMessage } from '../paste/message.js';
import { privacyText } from '../privacy/notice.js';
import { eraseOwnData, studentData } from '../privacy/own-data.js';
import { callTa } from './call-ta.js';
import { about, listProblems, showStatement } from './catalogue.js';
import { whyClosed } from './gate.js';
import { height } from './policy.js';
import { receive, receiveMore } from './receive.js';
import { showBudget, showHistory } from './standing.js';
import { climb } from './submit.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import * as wording from './wording.js';

type Of<Kind> = Extract<Request, { kind: Kind }>;

/** All that an exam lock leaves: nothing here tells a student anything about the course. */
const DURING_A_LOCK = ['help', 'privacy', 'erase', 'erase-now', 'helpful', 'unhelpful'];

async function fetchUpload({ download }: Visit, upload: Upload): Promise<Uint8Array> {
  if (upload.size > MAX_CODE_BYTES) throw new UploadError(wording.fileTooLarge(upload.size));
  if (!download) throw new Error('This way in sent a file that it cannot fetch.');
  return download(upload);
}

async function toMessage(visit: Visit, { text, upload, public: isPublic }: Of<'message'>): Promise<PendingAnswer> {
  const file = upload && { name: upload.name, others: upload.others, bytes: await fetchUpload(visit, upload) };
  let hadCode = false;
  const { answer, ...rest } = await receive(visit, (problems) => {
    const paste = readMessage(text, problems, file);
    hadCode = paste.code !== null;
    return paste;
  });
  const reply = [...answer.reply, ...(isPublic && hadCode ? wording.SEEN_BY_CLASSMATES : [])];
  return { ...rest, answer: { ...answer, reply } };
}

async function toForm(visit: Visit, { problem, code, upload }: Of<'form'>): Promise<PendingAnswer> {
  const file = upload && (await fetchUpload(visit, upload));
  return receive(visit, (problems) => readForm({ problem, code, file }, problems));
}

function toCommand(
  visit: Visit,
  name: StudentCommand,
  problem: string | undefined,
): PendingAnswer | Promise<PendingAnswer> {
  const { store, studentId, request } = visit;
  switch (name) {
    case 'help':
      return notice(wording.HELP);
    case 'problems':
      return notice(listProblems(visit));
    case 'statement':
      return notice(problem ? showStatement(visit, problem) : [...wording.WHICH_STATEMENT, ...listProblems(visit)]);
    case 'more':
      return receiveMore(visit);
    case 'ta':
      return callTa(visit, selectConversations(store, studentId)[0]);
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
      return notice(eraseOwnData(store, studentId, visit.now()));
  }
}

/** A button climbs from the hint that it is under. If the student is already past that, it shows where they are. */
function climbFrom(visit: Visit, hint: StoredHint): Promise<PendingAnswer> {
  const { store, studentId } = visit;
  const [latest = hint] = selectOwnHints(store, studentId, hint.problemId, 1);
  const past = latest.submissionId !== hint.submissionId || height(latest.level) > height(hint.level);
  return climb(visit, openConversation(store, studentId, hint.problemId), past ? 'again' : 'more');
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
  if (action === 'ta') return callTa(visit, openConversation(store, studentId, hint.problemId));
  updateHelpful(store, hint.id, action === 'helpful');
  return notice(action === 'helpful' ? wording.RATED_HELPFUL : wording.RATED_UNHELPFUL);
}

/** A message that is a command in words. A problem of the same name comes first, unless the word is `more`. */
function asCommand({ store }: Visit, request: Request): Request {
  if (request.kind !== 'message' || request.upload) return request;
  const command = request.text.trim() === '' ? { name: 'help' as const } : readCommand(request.text);
  if (!command || (command.name !== 'more' && findProblem(selectListings(store), request.text))) return request;
  return { kind: 'command', ...command };
}

export async function respond(visit: Visit, asked: Request): Promise<PendingAnswer> {
  const request = asCommand(visit, asked);
  const rules = rulesFor(visit, null);
  const wanted = request.kind === 'command' ? request.name : request.kind === 'button' ? request.action : 'hint';
  if (rules.lockedUntil !== null && !DURING_A_LOCK.includes(wanted)) return notice(whyClosed(rules));
  try {
    if (request.kind === 'message') return await toMessage(visit, request);
    if (request.kind === 'form') return await toForm(visit, request);
    return await (request.kind === 'button'
      ? toButton(visit, request)
      : toCommand(visit, request.name, request.problem));
  } catch (error) {
    if (error instanceof UploadError) return notice(say(error.message));
    throw error;
  }
}
