/** A TA's buttons and form on a call. What they get back is for them alone. */
import { codeBlock, type Reply, say, text } from '../../core/common/index.js';
import type { CallAction, Message } from '../../core/hints/index.js';
import {
  answerCall,
  callButtons,
  callOf,
  type Desk,
  describeDelivery,
  isMine,
  moveCall,
  requireNotTaken,
  requireTicket,
  showDiagnosis,
  showStaff,
  showState,
  type Ticket,
} from '../../core/tutor/index.js';
import { callPath, coursePath } from '../web/links.js';
import { apologyFor, type ChatContext } from './context.js';
import { type Caller, deskOf } from './staff.js';

/** Whose the call is, how its answer has fared, and the buttons for what this TA can do next. */
function standing(desk: Desk, ticket: Ticket): Message {
  const answer = callOf(desk.store, ticket).messages.findLast(({ sentAt }) => sentAt >= ticket.openedAt);
  const delivery = answer ? say('The latest message to the student: ', describeDelivery(desk, answer)) : [];
  const shown = (reply: Reply, actions: CallAction[]) => ({
    reply: [...reply, ...delivery],
    buttons: callButtons(ticket, actions),
  });
  if (ticket.state === 'waiting') return shown(say(...showState(ticket)), ['claim']);
  if (ticket.state === 'done') {
    const unanswered = answer ? '' : ' The student got no answer through Rung.';
    return shown(say(...showState(ticket), unanswered), ['answer', 'release']);
  }
  if (!isMine(desk, ticket))
    return shown(say(showStaff(ticket.claimedBy ?? ''), ' has already claimed this.'), ['takeover']);
  const student = { code: ticket.student, account: true } as const;
  return shown(say(`Call ${ticket.id}, from `, student, '. It is yours.'), ['answer', 'done', 'release']);
}

function links({ webUrl }: ChatContext, { store }: Desk, { id, submissionId }: Ticket): Reply {
  if (webUrl === undefined) return [];
  const link = (path: string) => ({ code: new URL(path, webUrl).href, link: true }) as const;
  const base = coursePath(store);
  return [
    text('Step through the run: ', link(callPath(base, id))),
    text('Write a note for the next student: ', link(`${base}/notes/new?submission=${submissionId}`)),
  ];
}

/** `form` if the TA is to be shown the form for an answer. */
export function actOnCall(context: ChatContext, desk: Desk, action: CallAction, id: number): Message | 'form' {
  if (action === 'answer') {
    requireNotTaken(desk, requireTicket(desk, id));
    return 'form';
  }
  const ticket = action === 'look' ? requireTicket(desk, id) : moveCall(desk, id, action);
  const { reply, buttons } = standing(desk, ticket);
  if (action === 'done' || action === 'release') return { reply, buttons };
  const diagnosis = showDiagnosis(desk.store, callOf(desk.store, ticket));
  return { reply: [...diagnosis, ...links(context, desk, ticket), ...reply], buttons };
}

/** The form has closed by now, so an answer that is not sent is handed back. */
export async function answerInChat(
  context: ChatContext,
  findCaller: () => Promise<Caller>,
  id: number,
  typed: string,
): Promise<Message> {
  try {
    const desk = deskOf(context, await findCaller());
    answerCall(desk, id, typed);
    return standing(desk, requireTicket(desk, id));
  } catch (error) {
    return { reply: [...apologyFor(context, error), text('This was not sent:'), codeBlock(typed)], buttons: [] };
  }
}
