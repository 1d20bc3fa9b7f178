/** Posts to the staff channel. It is checked each time, since it can be made public after it was chosen. */

import { InputError } from '../../core/common/index.js';
import type { Message } from '../../core/hints/index.js';
import { STAFF_CHANNEL_IS_PUBLIC } from '../chat/wording.js';
import { type Api, post, refusalOf } from './api.js';

function cannotPost(refusal: string): string {
  return `I cannot post in the staff channel (${refusal}). Use a private channel that is not archived or read-only, /invite me to it, and type /rung-staff calls here there.`;
}

export async function postToStaff(api: Api, id: string, message: Message): Promise<void> {
  try {
    const { channel } = await api.client.conversations.info({ channel: id });
    if (!channel?.is_private) throw new InputError(STAFF_CHANNEL_IS_PUBLIC);
    await post(api, id, message);
  } catch (cause) {
    const refusal = refusalOf(cause);
    throw refusal ? new InputError(cannotPost(refusal), { cause }) : cause;
  }
}
