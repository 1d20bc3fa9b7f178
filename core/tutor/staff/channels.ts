/** Which channel staff mean. */

import { InputError } from '../../common/index.js';
import { type Asker, bareChannel, channelsCalled, DM, isSameChannel } from '../../hints/index.js';
import { type Store, selectChannelNames, selectChannels, upsertChannelName } from '../../store/index.js';

/** By its id, name, mention or link, if Rung has been used there. */
export function findChannel(store: Store, typed: string): string | undefined {
  const names = selectChannelNames(store);
  const known = [DM, ...names.keys(), ...selectChannels(store)];
  if (known.includes(typed)) return typed;
  const name = typed.trim().toLowerCase();
  const exactly = [...names].flatMap(([id, each]) => (`#${each.toLowerCase()}` === name ? [id] : []));
  const ids = exactly.length > 0 ? exactly : channelsCalled(names, typed);
  if (ids.length > 1) throw new InputError(`Several channels are called ${typed}. Give one's id: ${ids.join(', ')}.`);
  return ids[0] ?? known.find((id) => isSameChannel(id, typed));
}

/** One that is not known is taken as given, since a rule may come before a channel's first request. */
export function readChannel(store: Store, typed: string): string {
  return findChannel(store, typed) ?? bareChannel(typed);
}

/** So that staff can later call the channel by the name that the platform gave it. */
export function nameChannel(store: Store, { channel, channelName }: Pick<Asker, 'channel' | 'channelName'>): void {
  if (channelName) upsertChannelName(store, channel, channelName);
}
