/** The rungs, from the one that reveals least. */
export const LEVELS = ['tests', 'location', 'operation', 'code'] as const;
export type Level = (typeof LEVELS)[number];
