import { CAPS, type Cap } from '../../common/index.js';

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
