/** Gets an answer to the student alone: under their interaction while that lasts, and otherwise by direct message. */

import { type APIMessage, type Client, RESTJSONErrorCodes, Routes } from 'discord.js';
import { say } from '../../core/common/index.js';
import type { Delivery, Message } from '../../core/hints/index.js';
import {
  bookmarkOf,
  type Courier,
  type Installation,
  type Parcel,
  type Sending,
  UnreachableError,
} from '../../core/tutor/index.js';
import { download } from '../chat/download.js';
import { ANSWERED_BY_DM } from '../chat/wording.js';
import { type Api, editOriginal, hasCode, openDm, postOnce } from './api.js';
import { LIMITS } from './limits.js';
import { render } from './render.js';
import { postToStaff, updatePost } from './staff-channel.js';
import { DMS_CLOSED, SHOW_PRIVATELY } from './wording.js';

export interface Address {
  user: string;
  /** An interaction's, which is good for 15 minutes. */
  token?: string | undefined;
  /** The direct message that holds the answer, once there is one. */
  dm?: { channel: string; message: string };
  /** A public message that mentioned the bot, until it has had a reply that says where the answer is. */
  mention?: { channel: string; message: string } | undefined;
}

const Codes = RESTJSONErrorCodes;
/** The interaction is too old, was never acknowledged, or its reply is gone. */
const EXPIRED = [Codes.InvalidWebhookToken, Codes.UnknownWebhook, Codes.UnknownMessage];
/** Direct messages are closed, or no server is shared any more. */
const CLOSED = [Codes.CannotSendMessagesToThisUser, Codes.CannotSendMessagesToThisUserDueToHavingNoMutualGuilds];

async function showInDm(api: Api, parcel: Parcel<Address>, message: Message): Promise<void> {
  const { key, revision, address, save } = parcel;
  if (!address.dm) {
    const channel = await openDm(api, address.user);
    const posted = await postOnce(api, channel, message, [key, revision]);
    address.dm = { channel, message: posted.id };
    save();
    parcel.posted(posted.id);
    // It differs if this is a message from before a restart.
    if (posted.content === render(message).body.content) return;
  }
  await api.rest.patch(Routes.channelMessage(address.dm.channel, address.dm.message), render(message));
}

/** Anyone in the channel can read this, so it holds no part of the answer. */
async function replyToMention(api: Api, { id, key, revision, address, save, posted }: Parcel<Address>): Promise<void> {
  if (!address.mention) return;
  const { channel, message } = address.mention;
  const note: Message = address.dm
    ? { reply: say(ANSWERED_BY_DM), buttons: [] }
    : { reply: say(DMS_CLOSED), buttons: [{ action: 'retry', id, label: SHOW_PRIVATELY }] };
  posted((await postOnce(api, channel, note, [key, revision, 'note'], message)).id);
  address.mention = undefined;
  save();
}

function deliveryOf(api: Api, parcel: Parcel<Address>): Delivery {
  const { address } = parcel;

  async function show(message: Message, isAnswer: boolean): Promise<void> {
    try {
      if (address.token) await editOriginal(api, address.token, message);
      else await showInDm(api, parcel, message);
    } catch (error) {
      if (address.token && hasCode(error, EXPIRED)) {
        address.token = undefined;
        return show(message, isAnswer);
      }
      // A block on opening direct messages passes. The queue tries again, unless a button under a mention will do.
      const isBlocked = hasCode(error, [Codes.OpeningDirectMessagesTooFast]) && (address.mention || !isAnswer);
      if (!isBlocked && !hasCode(error, CLOSED)) throw error;
      if (isAnswer) await replyToMention(api, parcel).catch(api.onFault);
      throw new UnreachableError();
    }
    await replyToMention(api, parcel).catch(api.onFault);
  }

  return {
    preview: (reply) => show({ reply, buttons: [] }, false),
    deliver: (answer) => show(answer, true),
    download,
  };
}

/** Discord remembers a post's key for only some minutes, so after a longer break the message itself is looked for. */
async function findSent({ rest }: Api, channel: string, user: string, message: Message, { isAnother }: Sending) {
  const query = new URLSearchParams({ limit: String(LIMITS.history) });
  const latest = (await rest.get(Routes.channelMessages(channel), { query })) as APIMessage[];
  const sent = render(message).body.content;
  return latest.find(({ id, author, content }) => author.id !== user && content === sent && !isAnother(id))?.id;
}

async function sendDirect(api: Api, user: string, message: Message, sending: Sending) {
  try {
    const channel = await openDm(api, user);
    const found = sending.resumed ? await findSent(api, channel, user, message, sending) : undefined;
    return found ?? (await postOnce(api, channel, message, sending.key)).id;
  } catch (error) {
    throw hasCode(error, [...CLOSED, Codes.UnknownUser]) ? new UnreachableError() : error;
  }
}

export function createCourier(client: Client, api: Api, installation: Installation): Courier<Address> {
  const source = `discord:${api.applicationId}`;
  return {
    platform: 'discord',
    source,
    deliveryOf(parcel) {
      function save(): void {
        parcel.save();
        if (parcel.address.dm) bookmarkOf(installation, source).answeredIn(parcel.address.dm.channel, parcel.id);
      }
      return deliveryOf(api, { ...parcel, save });
    },
    postToStaff: (channel, message, key) => postToStaff(client, api, channel, message, key),
    updatePost: (post, message) => updatePost(client, api, post, message),
    sendDirect: (user, message, sending) => sendDirect(api, user, message, sending),
  };
}
