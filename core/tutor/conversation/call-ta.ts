/** Passes a student's latest code on a problem to the staff, with their words and what they have been told. */
import { hashOf, InputError, say } from '../../common/index.js';
import {
  type Conversation,
  insertWords,
  openConversation,
  openTicket,
  reopenTicket,
  type StaffMessage,
  selectOpenTickets,
  selectOptionalStaffMessage,
  selectStaffMessages,
  selectWords,
  type Ticket,
  transaction,
  updatePosted,
} from '../../store/index.js';
import { callOf } from '../calls/call.js';
import { postOf } from '../calls/post.js';
import { HOW_IT_COMES, LISTED, PASSED_ON, TOO_MANY_WORDS, WORDS_ADDED } from '../calls/wording.js';
import { readCourtesy } from '../words/courtesy.js';
import { whyClosed } from './gate.js';
import { NOTED, THANKED } from './remarks.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import { latestConversation } from './waiting.js';
import * as wording from './wording.js';

/** While a call is unclaimed, calling this soon about another program for the same problem only crowds the channel. */
const REPEAT_AFTER_MS = 15 * 60 * 1000;
/** What the longest box of either platform takes. */
const MAX_WORDS_CHARS = 4000;
/** Additions to a call between two answers. */
const MAX_ADDITIONS = 10;

/** The call in which the student's turn is still to come, if there is one. */
function unanswered({ store, studentId, now }: Visit, problemId: number, submissionId: number): Ticket | undefined {
  const answers = selectStaffMessages(store, studentId, problemId).filter(({ kind }) => kind === 'answer');
  const isAnswered = (ticket: Ticket) =>
    ticket.state === 'claimed' &&
    answers.some((each) => each.submissionId === ticket.submissionId && each.sentAt >= ticket.openedAt);
  return selectOpenTickets(store, studentId, problemId).find((ticket) =>
    ticket.submissionId === submissionId
      ? !isAnswered(ticket)
      : ticket.state === 'waiting' && now() - ticket.openedAt < REPEAT_AFTER_MS,
  );
}

/** False if the call is full. A request that is tried again adds nothing twice. */
function addWords({ store, now }: Visit, ticket: Ticket, text: string): boolean {
  const added = selectWords(store, ticket.submissionId).filter(({ writtenAt }) => writtenAt >= ticket.openedAt);
  if (added.at(-1)?.text === text) return true;
  if (added.length >= MAX_ADDITIONS) return false;
  insertWords(store, ticket.id, { text, writtenAt: now() });
  return true;
}

/** A call that has been answered or closed goes to the back of the queue, for any TA. */
function openCall(visit: Visit, submissionId: number, words: string | undefined): Ticket {
  const { store, now } = visit;
  return transaction(store, () => {
    const { id, postedAt, state } = openTicket(store, submissionId, now());
    if (postedAt !== null || state !== 'waiting') reopenTicket(store, id, now());
    if (words) addWords(visit, openTicket(store, submissionId, now()), words);
    return openTicket(store, submissionId, now());
  });
}

export async function callTa(
  visit: Visit,
  conversation: Conversation | undefined,
  words?: string,
): Promise<PendingAnswer> {
  const { store, staffChannel, now } = visit;
  if (!staffChannel) return notice(wording.NO_STAFF_CHANNEL);
  if (!conversation) return notice(wording.NOTHING_YET);
  const { problemId } = conversation;
  const submissionId = visit.turn.waiting.get(problemId)?.submissionId ?? conversation.submissionId;
  if (submissionId === null) return notice(wording.NOTHING_YET);
  const rules = rulesFor(visit, problemId);
  if (rules.isClosed || rules.releasedAt !== null) return notice(whyClosed(rules));
  if (words && words.length > MAX_WORDS_CHARS) {
    return notice(say(`I can pass on ${MAX_WORDS_CHARS} characters at most. Please shorten that, and send it again.`));
  }
  const open = unanswered(visit, problemId, submissionId);
  if (open && !words) return notice(wording.TA_ALREADY_CALLED);
  if (open && words) return notice(addWords(visit, open, words) ? WORDS_ADDED : TOO_MANY_WORDS);

  const ticket = openCall(visit, submissionId, words);
  try {
    const post = await staffChannel(postOf(callOf(store, ticket)), hashOf(ticket.id, ticket.openedAt, ticket.revision));
    updatePosted(store, ticket, post, now());
    return notice([...(post ? wording.TA_CALLED : LISTED), ...HOW_IT_COMES]);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The channel is public or closed to the bot, so trying again is no use until the staff choose another.
    visit.onFault(error);
    return notice(wording.NO_STAFF_CHANNEL);
  }
}

function callAbout(visit: Visit, { problemId, submissionId }: StaffMessage, words: string): Promise<PendingAnswer> {
  const conversation = openConversation(visit.store, visit.studentId, problemId);
  return callTa(visit, { ...conversation, submissionId: conversation.submissionId ?? submissionId }, words);
}

/** Words in reply to a message from the staff are a call on its problem. Mere thanks call nobody. */
export async function replyToStaff(visit: Visit, messageId: number, typed: string): Promise<PendingAnswer> {
  const { store, studentId } = visit;
  const message = selectOptionalStaffMessage(store, messageId);
  if (!message) return notice(wording.TOO_OLD);
  if (message.studentId !== studentId) return notice(wording.NOT_YOURS);
  const courtesy = readCourtesy(typed);
  if (!courtesy) return callAbout(visit, message, typed.trim());
  const [open] = selectOpenTickets(store, studentId, message.problemId);
  if (open && addWords(visit, open, typed.trim())) return notice(PASSED_ON);
  return notice(courtesy === 'thanks' ? THANKED : NOTED);
}

/** `ta: words` is about the latest hint, or about a message of the staff's that came with it or since. */
export function writeToStaff(visit: Visit, words: string): Promise<PendingAnswer> {
  const conversation = latestConversation(visit);
  const isAwaited = conversation !== undefined && visit.turn.waiting.has(conversation.problemId);
  const message = selectStaffMessages(visit.store, visit.studentId, null).findLast(
    ({ deliveredAt }) => deliveredAt !== null && deliveredAt >= (conversation?.answeredAt ?? 0),
  );
  return message && !isAwaited ? callAbout(visit, message, words) : callTa(visit, conversation, words);
}

/** The words of `ta: why is line 3 wrong?`. Python's `ta: int = 3` has none. */
export function wordsForStaff(message: string): string | undefined {
  return /^\s*ta\s*:(?!\s*[\w[\]]+\s*=)\s*(\S.*)$/is.exec(message)?.[1]?.trim();
}
