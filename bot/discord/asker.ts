import type { Channel, User } from 'discord.js';
import { type Asker, InputError } from '../../core/tutor.js';
import { UNKNOWN_CHANNEL } from './wording.js';

/** A thread counts as its parent, or opening one would escape the channel's level. So would guessing, when unsure. */
export function askerOf({ user, channel }: { user: User; channel: Channel | null }): Asker {
  const id = channel?.isThread() ? channel.parentId : channel?.id;
  if (!id) throw new InputError(UNKNOWN_CHANNEL);
  return { student: user.id, channel: channel?.isDMBased() ? 'dm' : id };
}
