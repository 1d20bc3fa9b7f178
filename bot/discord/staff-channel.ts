/** Posts to the staff channel. It is checked each time, since its permissions can change after it was chosen. */
import { once } from 'node:events';
import { type Channel, ChannelType, type Client, DiscordAPIError, Events, PermissionFlagsBits } from 'discord.js';
import { InputError } from '../../core/common/index.js';
import type { Message } from '../../core/hints/index.js';
import { STAFF_CHANNEL_IS_PUBLIC } from '../chat/wording.js';
import { type Api, postOnce } from './api.js';
import { cannotPost } from './wording.js';

/** A call from before a restart can come up while the bot logs in, when it knows no channel yet. */
const LOGIN_MS = 30_000;

/** Any other thread is open to whoever can see its parent. */
function isPublic(channel: Channel): boolean {
  if (channel.isDMBased() || channel.type === ChannelType.PrivateThread) return false;
  return channel.permissionsFor(channel.guild.roles.everyone)?.has(PermissionFlagsBits.ViewChannel) ?? true;
}

export async function postToStaff(client: Client, api: Api, id: string, message: Message, key: string): Promise<void> {
  if (!client.isReady()) await once(client, Events.ClientReady, { signal: AbortSignal.timeout(LOGIN_MS) });
  try {
    const channel = await client.channels.fetch(id);
    if (!channel?.isSendable()) throw new InputError(cannotPost('it takes no messages'));
    if (isPublic(channel)) throw new InputError(STAFF_CHANNEL_IS_PUBLIC);
    await postOnce(api, id, message, key);
  } catch (cause) {
    throw cause instanceof DiscordAPIError ? new InputError(cannotPost(cause.message), { cause }) : cause;
  }
}
