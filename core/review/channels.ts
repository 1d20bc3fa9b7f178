/** Channels as staff know them: by name, where the platform gave one. */
import { InputError } from '../input-error.js';
import { DM } from '../rules/cap.js';
import { selectChannelNames } from '../store/channels.js';
import { selectChannels } from '../store/log.js';
import type { Store } from '../store/store.js';

/** From its id to what it is called, for each channel that students have asked in. */
export type Channels = ReadonlyMap<string, string>;

export function channelsOf(store: Store): Channels {
  return new Map([
    ...selectChannels(store).map((id) => [id, id] as const),
    ...[...selectChannelNames(store)].map(([id, name]) => [id, `#${name}`] as const),
    [DM, 'direct messages'],
  ]);
}

/** An id that is not known is taken as it is, since a rule may come before a channel's first request. */
export function readChannel(channels: Channels, typed: string): string {
  if (channels.has(typed)) return typed;
  const bare = (name: string) => name.replace(/^#/, '').toLowerCase();
  const ids = [...channels].flatMap(([id, name]) => (bare(name) === bare(typed) ? [id] : []));
  if (ids.length > 1) throw new InputError(`Several channels are called ${typed}. Give one's id: ${ids.join(', ')}.`);
  if (ids.length === 0 && typed.startsWith('#')) {
    throw new InputError(
      `Rung knows no channel called ${typed}. Give its id, or use the staff command in that channel.`,
    );
  }
  return ids[0] ?? typed;
}
