/** Channels as staff know them: by name, where the platform gave one. */
import { DM } from '../../hints/index.js';
import { type Store, selectChannelNames, selectChannels } from '../../store/index.js';

/** From its id to what it is called, for each channel that students have asked in. */
export type Channels = ReadonlyMap<string, string>;

export function channelsOf(store: Store): Channels {
  return new Map([
    ...selectChannels(store).map((id) => [id, id] as const),
    ...[...selectChannelNames(store)].map(([id, name]) => [id, `#${name}`] as const),
    [DM, 'direct messages'],
  ]);
}
