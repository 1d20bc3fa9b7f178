/** Posts to the staff channel. It is checked each time, since its permissions can change after it was chosen. */
import { once } from 'node:events';
import {
  type Channel,
  ChannelType,
  type Client,
  DiscordAPIError,
  Events,
  PermissionFlagsBits,
  RESTJSONErrorCodes,
  Routes,
} from 'discord.js';
import { InputError } from '../../core/common/index.js';
import type { Message } from '../../core/hints/index.js';
import { STAFF_CHANNEL_IS_PUBLIC } from '../chat/wording.js';
import { type Api, hasCode, postOnce } from './api.js';
import { render } from './render.js';
import { cannotPost } from './wording.js';

/** A call from before a restart can come up while the bot logs in, when it knows no channel yet. */
const LOGIN_MS = 30_000;

/** Any other thread is open to whoever can see its parent. */
function isPublic(channel: Channel): boolean {
  if (channel.isDMBased() || channel.type === ChannelType.PrivateThread) return false;
  return channel.permissionsFor(channel.guild.roles.everyone)?.has(PermissionFlagsBits.ViewChannel) ?? true;
}

async function inStaffChannel<T>(client: Client, id: string, write: () => Promise<T>): Promise<T> {
  if (!client.isReady()) await once(client, Events.ClientReady, { signal: AbortSignal.timeout(LOGIN_MS) });
  try {
    const channel = await client.channels.fetch(id);
    if (!channel?.isSendable()) throw new InputError(cannotPost('it takes no messages'));
    if (isPublic(channel)) throw new InputError(STAFF_CHANNEL_IS_PUBLIC);
    return await write();
  } catch (cause) {
    throw cause instanceof DiscordAPIError ? new InputError(cannotPost(cause.message), { cause }) : cause;
  }
}

export function postToStaff(client: Client, api: Api, id: string, message: Message, key: string): Promise<string> {
  return inStaffChannel(client, id, async () => (await postOnce(api, id, message, key)).id);
}

/** A post that a TA has deleted needs nothing more. */
export function updatePost(client: Client, api: Api, post: { channel: string; message: string }, message: Message) {
  return inStaffChannel(client, post.channel, async () => {
    await api.rest.patch(Routes.channelMessage(post.channel, post.message), render(message)).catch((error) => {
      if (!hasCode(error, [RESTJSONErrorCodes.UnknownMessage])) throw error;
    });
  });
}
