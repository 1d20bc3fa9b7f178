/** What options choose among. Here, so that the command line can list them without loading the groups that use them. */

/** An instructor may do all that a TA may, and also decides who is staff and what happens to students' data. */
export const ROLES = ['ta', 'instructor'] as const;
export type Role = (typeof ROLES)[number];

export const PLATFORMS = ['discord', 'slack'] as const;
export type Platform = (typeof PLATFORMS)[number];

export const FORMAT_IDS = [
  'tests',
  'kattis',
  'coderunner',
  'exercism',
  'assignments',
  'progsnap2',
  'gradescope',
  'table',
  'submissions',
] as const;
export type FormatId = (typeof FORMAT_IDS)[number];

/** For a setting that is either on or off. */
export const SWITCHES = ['on', 'off'] as const;
export type Switch = (typeof SWITCHES)[number];
