import type { Cap, Level, Role, Switch } from '../../common/index.js';

/** From `from` up to, and not including, `until`. */
export interface Period {
  from: number;
  until: number;
}

/** What staff can set, and the value of each. */
export interface Values {
  /** For the course, a channel, a problem, or a problem in a channel. */
  level: Cap;
  /** Seconds between the upper rungs, for the course or a problem. */
  wait: number;
  /** Submissions an hour, for each student. */
  rate: number;
  /** The share of the reference that may be shown, for the course or a problem. */
  budget: number;
  /** Whether students are shown made-up inputs, for the course or a problem. */
  inputs: Switch;
  /** The rung at which one student starts. */
  start: Level;
  /** When a problem opens. */
  release: number;
  /** A problem that `rung remove` has closed. */
  closed: true;
  /** Its entry is the lock's number. */
  lock: Period;
  zone: string;
  /** Its entry is an account. */
  staff: Role;
  /** Where calls for a TA go. Its entry is the platform. */
  'staff-channel': string;
  /** Until when calls for a TA are taken with no staff channel, for the list on the web pages. */
  'web-calls': number;
  /** The time of day, as `18:00`, at which the digest is posted in the staff channel. */
  digest: string;
  /** How many students in one group within an hour make a spike. */
  alert: number;
  /** For the log alone: the table `servers` decides. Its entry is the server, and its value the platform. */
  server: string;
  /** For the log alone: the table `aliases` decides. Its value is the account that was joined to the student. */
  account: string;
  /** Days for which what students send is kept. */
  retention: number;
  /** For the log alone. Its entry says what was done to something that is kept elsewhere, such as a note. */
  action: never;
}

export type SettingName = keyof Values;

/** Null stands for every channel, problem or student. */
export interface Scope {
  channel: string | null;
  problemId: number | null;
  studentId: number | null;
  entry: string | null;
}

interface Logged extends Scope {
  id: number;
  /** The scope's problem and student, as staff know them. */
  problem: string | null;
  student: string | null;
  /** Where `channel` is a name, as it is for one that Rung had not yet met: the channels that have it. */
  channelIds?: string[];
  changedBy: string;
  changedAt: number;
}

export type Setting<Name extends SettingName = SettingName> = {
  [Each in Name]: Logged & { name: Each; value: Values[Each] };
}[Name];

/** A setting made, or removed. */
export type Change = Setting | (Logged & { name: SettingName; value: null });

export function named<Name extends SettingName>(settings: readonly Setting[], name: Name): Setting<Name>[] {
  return settings.filter((setting) => setting.name === name) as Setting<Name>[];
}
