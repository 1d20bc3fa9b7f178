/** Channels as staff know them: by name, where the platform gave one. */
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
