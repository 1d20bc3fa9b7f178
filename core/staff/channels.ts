/** Which channel staff mean. */
import { InputError } from '../input-error.js';
import { DM } from '../rules/cap.js';
import { bareChannel, channelsCalled, isSameChannel } from '../rules/channel.js';
import { selectChannelNames } from '../store/channels.js';
import { selectChannels } from '../store/log.js';
import type { Store } from '../store/store.js';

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
