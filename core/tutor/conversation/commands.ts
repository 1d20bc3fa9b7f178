/** Tells a student's command from a message, and answers it. */

import { type Request, readCommand, type StudentCommand } from '../../hints/index.js';
import { findProblem, passesAll } from '../../problem/index.js';
import { type StoredListing, selectListings, selectOwnHints } from '../../store/index.js';
import { privacyText } from '../privacy/notice.js';
import { eraseOwnData, studentData } from '../privacy/own-data.js';
import { callTa } from './call-ta.js';
import { about, listProblems, showStarter, showStatement } from './catalogue.js';
import { IN_HAND_MS } from './drafts.js';
import { problemInHand, receiveMore, repliedTo } from './receive.js';
import { stuckOn } from './remarks.js';
import { showBudget, showHistory } from './standing.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { CalledOff, latestConversation } from './waiting.js';
import * as wording from './wording.js';

/** In a reply to the staff, any other command is words for them. */
const ABOUT_OWN_DATA = ['privacy', 'data', 'erase', 'erase-now'];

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

export function toCommand(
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

/** A message that is a command in words. A problem of the same name comes first, unless the word is `more`. */
export function asCommand(visit: Visit, request: Request): Request {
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
  const isReply = (command.name === 'more' || command.name === 'ta') && repliedTo(visit, request.replyTo);
  const isPlea = /^\s*help\s*\S/i.test(text) && stuckAt(visit);
  return isReply || isPlea ? request : { kind: 'command', ...command };
}
