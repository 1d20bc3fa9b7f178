/** Passes a student's latest code on a problem to the staff channel, with what they have been told. */
import { codeBlock, hashOf, InputError, inline, type Reply, text } from '../../common/index.js';
import { inFile, marks } from '../../hints/index.js';
import {
  type Conversation,
  hasUnclaimed,
  openTicket,
  selectOwnHints,
  selectProblem,
  selectStudent,
  selectSubmission,
  updatePosted,
} from '../../store/index.js';
import { showChannel } from '../staff/describe.js';
import { whyClosed } from './gate.js';
import { notice, type PendingAnswer, rulesFor, type Visit } from './visit.js';
import * as wording from './wording.js';

/** While a call is unclaimed, asking again this soon about the same problem only crowds the channel. */
const REPEAT_AFTER_MS = 15 * 60 * 1000;
/** A whole ladder, and the try before it. */
const MAX_HINTS = 5;
/** Enough of a student's hints to find those among the repeats. */
const LOOKED_AT_HINTS = 100;

function describeCall({ store, studentId }: Visit, submissionId: number, problemId: number, words?: string): Reply {
  const { name, displayName } = selectStudent(store, studentId);
  const { files, channel } = selectSubmission(store, submissionId);
  const { problem } = selectProblem(store, problemId);
  const hints = selectOwnHints(store, studentId, problemId, LOOKED_AT_HINTS);
  const mask = hints.find((hint) => hint.submissionId === submissionId)?.mask ?? null;
  const seen = hints.filter(({ kind }) => kind === 'new').slice(0, MAX_HINTS);
  return [
    text(
      { code: name, account: true },
      displayName ? ` (${displayName})` : '',
      ' asks for a TA on ',
      inline(problem.id),
      ', from ',
      ...showChannel(channel),
      mask === null ? '. The code does not compile.' : `. Tests: ${marks(mask) || mask}`,
    ),
    ...(words ? [text('They wrote:'), codeBlock(words)] : []),
    ...files.flatMap((file) => [
      ...inFile(files.length > 1 ? file.name : undefined),
      codeBlock(file.text, problem.language),
    ]),
    ...seen
      .toReversed()
      .flatMap((hint) => [text('They have seen the rung ', inline(hint.level), ':'), codeBlock(hint.text)]),
  ];
}

export async function callTa(
  visit: Visit,
  conversation: Conversation | undefined,
  words?: string,
): Promise<PendingAnswer> {
  const { store, studentId, staffChannel, now } = visit;
  if (!staffChannel) return notice(wording.NO_STAFF_CHANNEL);
  if (!conversation?.submissionId) return notice(wording.NOTHING_YET);
  const { problemId, submissionId } = conversation;
  const rules = rulesFor(visit, problemId);
  if (rules.isClosed || rules.releasedAt !== null) return notice(whyClosed(rules));
  if (hasUnclaimed(store, studentId, problemId, now() - REPEAT_AFTER_MS)) return notice(wording.TA_ALREADY_CALLED);
  const ticket = openTicket(store, submissionId, now());
  if (ticket.postedAt !== null) return notice(wording.TA_ALREADY_CALLED);

  const reply = describeCall(visit, submissionId, problemId, words);
  const claim = { action: 'claim', id: ticket.id, label: 'Claim, and see the fix' } as const;
  try {
    await staffChannel({ reply, buttons: [claim] }, hashOf(ticket.id, reply));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The channel is public or closed to the bot, so trying again is no use until the staff choose another.
    visit.onFault(error);
    return notice(wording.NO_STAFF_CHANNEL);
  }
  updatePosted(store, ticket.id, now());
  return notice(wording.TA_CALLED);
}
