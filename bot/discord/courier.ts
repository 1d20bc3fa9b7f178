/** Gets an answer to the student alone: under their interaction while that lasts, and otherwise by direct message. */
import { type APIChannel, type APIMessage, DiscordAPIError, type REST, RESTJSONErrorCodes, Routes } from 'discord.js';
import type { Delivery, Message } from '../../core/conversation/exchange.js';
import { hashOf } from '../../core/hash.js';
import { say } from '../../core/hints/reply.js';
import { type Courier, type Parcel, UnreachableError } from '../../core/queue/courier.js';
import { download } from '../chat/download.js';
import { ANSWERED_BY_DM } from '../chat/wording.js';
import { LIMITS } from './limits.js';
import { render } from './render.js';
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

export interface Api {
  rest: REST;
  applicationId: string;
  onFault: (error: unknown) => void;
}

const Codes = RESTJSONErrorCodes;
/** The interaction is too old, was never acknowledged, or its reply is gone. */
const EXPIRED = [Codes.InvalidWebhookToken, Codes.UnknownWebhook, Codes.UnknownMessage];
/** Direct messages are closed, or no server is shared any more. */
const CLOSED = [Codes.CannotSendMessagesToThisUser, 50278];

export function hasCode(error: unknown, codes: readonly number[]): boolean {
  return error instanceof DiscordAPIError && codes.includes(Number(error.code));
}

export function editOriginal({ rest, applicationId }: Api, token: string, message: Message): Promise<unknown> {
  return rest.patch(Routes.webhookMessage(applicationId, token), { ...render(message), auth: false });
}

/** For some minutes Discord answers a second post with the same key with the first message, and posts nothing. */
export async function postOnce({ rest }: Api, channel: string, message: Message, key: unknown, replyTo?: string) {
  const { body, files } = render(message);
  const once = { nonce: hashOf(key).slice(0, LIMITS.nonce), enforce_nonce: true };
  const reference = replyTo && { message_reference: { message_id: replyTo, fail_if_not_exists: false } };
  const request = { body: { ...body, ...once, ...reference }, files };
  return (await rest.post(Routes.channelMessages(channel), request)) as APIMessage;
}

async function showInDm(api: Api, { key, revision, address, save }: Parcel<Address>, message: Message): Promise<void> {
  if (!address.dm) {
    const channel = (await api.rest.post(Routes.userChannels(), {
      body: { recipient_id: address.user },
    })) as APIChannel;
    const posted = await postOnce(api, channel.id, message, [key, revision]);
    address.dm = { channel: channel.id, message: posted.id };
    save();
    // It differs if this is a message from before a restart.
    if (posted.content === render(message).body.content) return;
  }
  await api.rest.patch(Routes.channelMessage(address.dm.channel, address.dm.message), render(message));
}

/** The one public thing that is ever said, and it holds no part of the answer. */
async function replyToMention(api: Api, { id, key, revision, address, save }: Parcel<Address>): Promise<void> {
  if (!address.mention) return;
  const { channel, message } = address.mention;
  const note: Message = address.dm
    ? { reply: say(ANSWERED_BY_DM), buttons: [] }
    : { reply: say(DMS_CLOSED), buttons: [{ action: 'retry', id, label: SHOW_PRIVATELY }] };
  await postOnce(api, channel, note, [key, revision, 'note'], message);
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
      if (!hasCode(error, CLOSED)) throw error;
      if (isAnswer) await replyToMention(api, parcel).catch(api.onFault);
      throw new UnreachableError();
    }
    await replyToMention(api, parcel).catch(api.onFault);
  }

  return {
    preview: (reply) => show({ reply, buttons: [] }, false),
    deliver: (answer) => show(answer, true),
    download: ({ url }) => download(url),
  };
}

export function createCourier(api: Api): Courier<Address> {
  return {
    platform: 'discord',
    source: `discord:${api.applicationId}`,
    deliveryOf: (parcel) => deliveryOf(api, parcel),
    postToStaff: async (channel, message, key) => void (await postOnce(api, channel, message, key)),
  };
}
