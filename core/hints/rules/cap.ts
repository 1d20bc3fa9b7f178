import { LEVELS } from '../../common/index.js';

/** The highest rung that may be shown, from the strictest. `off` allows nothing, not even the mask. */
export const CAPS = ['off', ...LEVELS] as const;
export type Cap = (typeof CAPS)[number];

/** What staff may set. `default` removes a cap. */
export const CAP_SETTINGS = [...CAPS, 'default'] as const;

/** The channel of every direct message. It has a level of its own, like any other. */
export const DM = 'dm';

export const CAP_MEANINGS: Record<Cap, string> = {
  off: 'get no hints, and no test results',
  tests: 'see test results only',
  location: 'see test results and where to look',
  operation: 'see test results, where to look and what kind of change to make, but no code',
  code: 'can climb the whole ladder, up to one step shown as code',
};

export function strictest(caps: readonly Cap[]): Cap {
  return CAPS.find((cap) => caps.includes(cap)) ?? 'code';
}
