/** The staff's `calls` command, which chooses where "Ask a TA" posts. */

import { randomUUID } from 'node:crypto';
import { InputError, type Reply, say } from '../../core/common/index.js';
import { DM, type Message } from '../../core/hints/index.js';
import { type Courier, nameChannel, readChoice, setStaffChannel } from '../../core/tutor/index.js';
import type { ChatContext } from './context.js';
import { type Caller, deskOf } from './staff.js';
import type { StaffValues } from './staff-commands.js';
import { STAFF_CHANNEL_IS_DM } from './wording.js';

/** It has a file because a long call does, and Discord has a separate permission for that. */
const TRIAL: Message = {
  reply: say("Students' calls for a TA will be posted here, with their code."),
  buttons: [],
  file: { name: 'trial.txt', text: 'A long call comes with a file, like this one.\n' },
};

/** `place` is exactly where the command was typed: a Discord thread, and not the channel whose rules it follows. */
export async function routeCalls(
  context: ChatContext & { courier: Pick<Courier, 'postToStaff'> },
  caller: Caller,
  place: string,
  values: StaffValues,
): Promise<Reply> {
  const desk = deskOf(context, caller);
  if (readChoice(['here', 'off'], values.channel ?? '') === 'off') return setStaffChannel(desk, caller.platform, null);
  if (caller.channel === DM) throw new InputError(STAFF_CHANNEL_IS_DM);
  await context.courier.postToStaff(place, TRIAL, randomUUID());
  nameChannel(desk.store, caller);
  return setStaffChannel(desk, caller.platform, place);
}
