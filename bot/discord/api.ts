/** The calls that the bot makes to Discord. */
import { type APIChannel, type APIMessage, DiscordAPIError, type REST, Routes } from 'discord.js';
import { hashOf } from '../../core/common/index.js';
import type { Message } from '../../core/hints/index.js';
import { LIMITS } from './limits.js';
import { render } from './render.js';

export interface Api {
  rest: REST;
  applicationId: string;
  /** The channel of each user's direct messages, where it is known. It never changes. */
  dms: Map<string, string>;
  onFault: (error: unknown) => void;
}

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

/** Asks once for each user: Discord blocks a bot that opens direct messages too fast. */
export async function openDm({ rest, dms }: Api, user: string): Promise<string> {
  const open = () => rest.post(Routes.userChannels(), { body: { recipient_id: user } }) as Promise<APIChannel>;
  const channel = dms.get(user) ?? (await open()).id;
  dms.set(user, channel);
  return channel;
}
