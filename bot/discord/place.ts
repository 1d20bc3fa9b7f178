/** Which course and channel an event belongs to. */

import { type Channel, type Guild, RESTJSONErrorCodes, type User } from 'discord.js';
import { InputError } from '../../core/common/index.js';
import { type Asker, DM } from '../../core/hints/index.js';
import { lastSeenAt, type Store, storeOfServer } from '../../core/tutor/index.js';
import { requireStore } from '../chat/context.js';
import { hasCode } from './api.js';
import type { Context } from './context.js';
import { NO_SHARED_COURSE, UNKNOWN_CHANNEL, whichCourse } from './wording.js';

/** An interaction or a message. */
export interface Origin {
  user: User;
  guildId: string | null;
  channel: Channel | null;
}

/** A thread counts as its parent, or opening one would escape the channel's level. So would guessing, when unsure. */
export function askerOf({ user, guildId, channel }: Origin): Asker {
  const id = guildId === null ? DM : channel?.isThread() ? channel.parentId : channel?.id;
  if (!id) throw new InputError(UNKNOWN_CHANNEL);
  const ruling = channel?.isThread() ? channel.parent : channel;
  const channelName = ruling && !ruling.isDMBased() ? ruling.name : undefined;
  return { student: user.id, channel: id, displayName: user.displayName, channelName };
}

async function isMember(guild: Guild, user: User): Promise<boolean> {
  try {
    return Boolean(await guild.members.fetch(user.id));
  } catch (error) {
    if (hasCode(error, [RESTJSONErrorCodes.UnknownMember])) return false;
    throw error;
  }
}

/** A direct message names no server, so its sender's courses are those of the servers that they are in. */
async function coursesOf({ client, tutor }: Context, user: User): Promise<Store[]> {
  const found = await Promise.all(
    client.guilds.cache.map(async (guild) => {
      if (!(await isMember(guild, user))) return [];
      return storeOfServer(tutor.installation, { platform: 'discord', server: guild.id }, tutor.now()) ?? [];
    }),
  );
  return [...new Map(found.flat().map((store) => [store.courseId, store])).values()];
}

/** Of several courses: the one that the text begins with, or else the one that the student last used. */
function choose(stores: Store[], user: User, text: string): { store: Store; text: string } {
  const [first] = stores;
  if (!first) throw new InputError(NO_SHARED_COURSE);
  if (stores.length === 1) return { store: first, text };

  const [opening = '', word = ''] = /^\s*([^\s:,`]+)[:,]?[ \t]*/.exec(text) ?? [];
  const named = stores.find(({ course }) => course.toLowerCase() === word.toLowerCase());
  if (named) return { store: named, text: text.slice(opening.length) };
  const seenAt = (store: Store) => lastSeenAt(store, user.id);
  const [latest = first] = stores.toSorted((a, b) => seenAt(b) - seenAt(a));
  if (seenAt(latest) === 0) throw new InputError(whichCourse(stores.map(({ course }) => course)));
  return { store: latest, text };
}

/** The course, and the text without the course's name if it began with one. */
export async function courseOf(context: Context, { user, guildId }: Origin, text = '') {
  if (guildId === null) return choose(await coursesOf(context, user), user, text);
  return { store: requireStore(context, { platform: 'discord', server: guildId }), text };
}
