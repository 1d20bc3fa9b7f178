/** Gets an answer to the student alone. A hint goes by direct message, since an ephemeral one may be lost. */

import { hashOf, say } from '../../core/common/index.js';
import type { Answer, Delivery, Message } from '../../core/hints/index.js';
import { type Courier, type Parcel, type Sending, UnreachableError } from '../../core/tutor/index.js';
import { ANSWERED_BY_DM } from '../chat/wording.js';
import { type Api, attach, fetchFile, openDm, postOnce, refusalOf, respond } from './api.js';
import { render } from './render.js';
import { postToStaff, updatePost } from './staff-channel.js';

/** How to show something to one user in a channel. `thread` must be one that exists, or nothing shows. */
export type Aside = { responseUrl: string } | { channel: string; thread?: string | undefined };

export interface Address {
  user: string;
  /** Where they asked, unless that was the direct message itself. */
  aside?: Aside | undefined;
  /** The thread of the direct message in which they asked. */
  thread?: string | undefined;
  /** The direct message that holds the answer, once there is one. */
  dm?: { channel: string; ts: string };
}

/** A message's `ts` is unique only within its channel. */
export const keyOf = (channel: string, ts: string): string => `${channel}:${ts}`;

const CLOSED = ['cannot_dm_bot', 'user_disabled', 'user_not_found', 'user_not_visible', 'messages_tab_disabled'];

const isClosed = (error: unknown) => CLOSED.includes(refusalOf(error) ?? '');

export async function showAside({ client }: Api, user: string, aside: Aside, message: Message): Promise<void> {
  if ('responseUrl' in aside) return respond(aside.responseUrl, message);
  await client.chat.postEphemeral({
    channel: aside.channel,
    thread_ts: aside.thread,
    user,
    ...render(message).content,
  });
}

function deliveryOf(api: Api, parcel: Parcel<Address>, onFault: (error: unknown) => void): Delivery {
  const { address, save } = parcel;
  const { user, aside } = address;
  const mark = hashOf(parcel.key, parcel.revision);
  let triedBefore = parcel.resumed;

  async function showInDm(message: Message): Promise<void> {
    if (!address.dm) {
      const [channel, uncertain] = [await openDm(api, user), triedBefore];
      triedBefore = true;
      const { ts, found } = await postOnce(api, { channel, thread: address.thread }, message, mark, uncertain);
      address.dm = { channel, ts };
      save();
      parcel.posted(keyOf(channel, ts));
      // Only a pointer, so nothing is lost with it.
      if (aside) await showAside(api, user, aside, { reply: say(ANSWERED_BY_DM), buttons: [] }).catch(onFault);
      if (!found) return;
    }
    await api.client.chat.update({ ...address.dm, ...render(message, mark).content });
  }

  /** A reply with no hint in it is shown where the command was typed, while the command's handle lasts. */
  async function showedAside(answer: Answer): Promise<boolean> {
    if (!aside || !('responseUrl' in aside) || address.dm || answer.level !== null || render(answer).file) return false;
    return respond(aside.responseUrl, answer).then(
      () => true,
      () => false,
    );
  }

  return {
    preview: (reply) =>
      showInDm({ reply, buttons: [] }).catch((error) =>
        Promise.reject(isClosed(error) ? new UnreachableError() : error),
      ),

    async deliver(answer) {
      if (await showedAside(answer)) return;
      try {
        await showInDm(answer);
      } catch (error) {
        if (!isClosed(error)) throw error;
        if (!aside) throw new UnreachableError();
        return showAside(api, user, aside, answer);
      }
      if (address.dm) await attach(api, address.dm.channel, answer);
    },

    download: (upload) => fetchFile(api, upload),
  };
}

async function sendDirect(api: Api, user: string, message: Message, sending: Sending) {
  try {
    const channel = await openDm(api, user);
    const { ts } = await postOnce(api, { channel }, message, sending.key, sending.resumed);
    await attach(api, channel, message);
    return keyOf(channel, ts);
  } catch (error) {
    throw isClosed(error) ? new UnreachableError() : error;
  }
}

export function createCourier(api: Api, team: string, onFault: (error: unknown) => void): Courier<Address> {
  return {
    platform: 'slack',
    source: `slack:${team}`,
    server: team,
    deliveryOf: (parcel) => deliveryOf(api, parcel, onFault),
    postToStaff: (channel, message) => postToStaff(api, channel, message),
    updatePost: (post, message) => updatePost(api, post, message),
    sendDirect: (user, message, sending) => sendDirect(api, user, message, sending),
  };
}
