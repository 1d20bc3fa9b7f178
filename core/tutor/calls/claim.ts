/** What staff do with a call. Each step is safe to repeat, as by a double click, and throws `InputError`. */
import { InputError, inField } from '../../common/index.js';
import {
  type StaffMessage,
  selectOptionalTicket,
  type Ticket,
  transaction,
  updateClaim,
  updateDone,
} from '../../store/index.js';
import { type Desk, logAction } from '../staff/desk.js';
import { sendToStudent } from '../staff/messages.js';

/** Chat signs as `Name (account)`, and the web pages with the account alone. */
export function readSignature(by: string): { name: string | undefined; account: string } {
  const [, name, account = by] = /^(.*) \((\w+)\)$/s.exec(by) ?? [];
  return { name, account };
}

/** Wherever they claimed it, in chat or on the web. */
export function isMine({ by }: Pick<Desk, 'by'>, { claimedBy }: Ticket): boolean {
  return claimedBy !== null && readSignature(claimedBy).account === readSignature(by).account;
}

export function requireTicket({ store }: Desk, id: number): Ticket {
  const ticket = selectOptionalTicket(store, id);
  if (!ticket) throw new InputError("That call is no longer kept: the student's data has been erased or has expired.");
  return ticket;
}

/** So that two TAs do not answer one student without knowing of each other. */
export function requireNotTaken(desk: Desk, ticket: Ticket): void {
  if (ticket.state !== 'claimed' || isMine(desk, ticket)) return;
  throw new InputError(`${ticket.claimedBy} has claimed this call. Take it over first.`);
}

const STEPS = {
  /** A colleague's claim stands. */
  claim({ store, by, now }, ticket) {
    if (ticket.state === 'waiting') updateClaim(store, ticket.id, by, now());
  },
  takeover(desk, ticket) {
    if (ticket.state === 'done' || isMine(desk, ticket)) return;
    updateClaim(desk.store, ticket.id, desk.by, desk.now());
    if (ticket.claimedBy !== null) {
      logAction(desk, `Took over call ${ticket.id} from ${ticket.claimedBy}`, { problemId: ticket.problemId });
    }
  },
  /** It waits again, with its age. This also undoes `done`. */
  release(desk, ticket) {
    requireNotTaken(desk, ticket);
    if (ticket.state !== 'waiting') updateClaim(desk.store, ticket.id, null, desk.now());
  },
  done(desk, ticket) {
    const { store, by, now } = desk;
    requireNotTaken(desk, ticket);
    // The button may be from before the student's follow-up, which nobody has read.
    if (ticket.state === 'waiting')
      throw new InputError('This call is waiting: the student may have written again. Claim it first.');
    if (ticket.state !== 'done') updateDone(store, ticket.id, by, now());
  },
} satisfies Record<string, (desk: Desk, ticket: Ticket) => void>;

export type CallStep = keyof typeof STEPS;
export const CALL_STEPS = Object.keys(STEPS) as CallStep[];

/** Returns the call as it then is. */
export function moveCall(desk: Desk, id: number, step: CallStep): Ticket {
  return transaction(desk.store, () => {
    STEPS[step](desk, requireTicket(desk, id));
    return requireTicket(desk, id);
  });
}

/** Claims the call if nobody has. One that is done can still get an afterthought. */
export function answerCall(desk: Desk, id: number, text: string): StaffMessage {
  return transaction(desk.store, () => {
    const ticket = moveCall(desk, id, 'claim');
    requireNotTaken(desk, ticket);
    return inField('text', () => sendToStudent(desk, { submissionId: ticket.submissionId, kind: 'answer', text }));
  });
}
