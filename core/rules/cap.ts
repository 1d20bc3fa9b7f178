import { LEVELS } from '../hints/level.js';

/** The highest rung that may be shown, from the strictest. `off` allows nothing, not even the mask. */
export const CAPS = ['off', ...LEVELS] as const;
export type Cap = (typeof CAPS)[number];

/** What staff may set. `default` removes a cap. */
export const CAP_SETTINGS = [...CAPS, 'default'] as const;
export type CapSetting = (typeof CAP_SETTINGS)[number];

/** Where a cap applies: the whole course, a channel, a problem, or one problem in one channel. */
export interface Scope {
  channel?: string | undefined;
  problem?: string | undefined;
}

export function strictest(caps: readonly Cap[]): Cap {
  return CAPS.find((cap) => caps.includes(cap)) ?? 'code';
}
