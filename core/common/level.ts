/** The rungs, from the one that reveals least. */
export const LEVELS = ['tests', 'location', 'operation', 'code'] as const;
export type Level = (typeof LEVELS)[number];

/** The highest rung that may be shown, from the strictest. `off` allows nothing, not even the mask. */
export const CAPS = ['off', ...LEVELS] as const;
export type Cap = (typeof CAPS)[number];

/** What staff may set. `default` removes a cap. */
export const CAP_SETTINGS = [...CAPS, 'default'] as const;
