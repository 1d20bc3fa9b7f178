/** Posts to the staff channel. It is checked each time, since it can be made public after it was chosen. */

import { InputError } from '../../core/common/index.js';
import type { Message } from '../../core/hints/index.js';
import { STAFF_CHANNEL_IS_PUBLIC } from '../chat/wording.js';
import { type Api, post, refusalOf } from './api.js';
import { render } from './render.js';

function cannotPost(refusal: string): string {
  return `I cannot post in the staff channel (${refusal}). Use a private channel that is not archived or read-only, /invite me to it, and type /rung-staff calls here there.`;
}

async function inStaffChannel<T>(api: Api, id: string, write: () => Promise<T>): Promise<T> {
  try {
    const { channel } = await api.client.conversations.info({ channel: id });
    if (!channel?.is_private) throw new InputError(STAFF_CHANNEL_IS_PUBLIC);
    return await write();
  } catch (cause) {
    const refusal = refusalOf(cause);
    throw refusal ? new InputError(cannotPost(refusal), { cause }) : cause;
  }
}

export function postToStaff(api: Api, id: string, message: Message): Promise<string> {
  return inStaffChannel(api, id, () => post(api, id, message));
}

/** A post that a TA has deleted needs nothing more. */
export function updatePost(api: Api, { channel, message: ts }: { channel: string; message: string }, message: Message) {
  return inStaffChannel(api, channel, async () => {
    await api.client.chat.update({ channel, ts, ...render(message).content }).catch((error) => {
      if (refusalOf(error) !== 'message_not_found') throw error;
    });
  });
}
