/** Which rules hold for one student, problem and channel at one moment. Pure. */
import type { Cap, Defaults, Level, Switch } from '../../common/index.js';
import { strictest } from './cap.js';
import { isSameChannel } from './channel.js';
import { named, type Period, type Scope, type Setting, type SettingName } from './setting.js';

/** Null where it is not known. Only rules for every channel, problem or student then count. */
export type Place = Omit<Scope, 'entry'>;

/** A value, and the setting that it comes from. A default has none. */
export interface Rule<T> {
  value: T;
  from: Setting | null;
}

export interface Ruling {
  /** `off` during a lock, before a release and after a removal. */
  cap: Rule<Cap>;
  /** When the lock in force ends, with any that follow on from it. */
  lockedUntil: number | null;
  /** Set while the problem is not yet released. */
  releasedAt: number | null;
  /** Whether the problem has been removed. */
  isClosed: boolean;
  waitSeconds: Rule<number>;
  revealShare: Rule<number>;
  madeUpInputs: Rule<Switch>;
  hourlyLimit: Rule<number>;
  start: Rule<Level>;
  zone: string;
}

/** However the channel was written when the setting was made. */
export function coversChannel({ channel, channelIds = [] }: Setting, where: string | null): boolean {
  return channel === null || (where !== null && [channel, ...channelIds].some((each) => isSameChannel(each, where)));
}

function covering<Name extends SettingName>(settings: readonly Setting[], name: Name, place: Place): Setting<Name>[] {
  const keys = ['problemId', 'studentId'] as const;
  return named(settings, name).filter(
    (setting) =>
      coversChannel(setting as Setting, place.channel) &&
      keys.every((key) => setting[key] === null || setting[key] === place[key]),
  );
}

/** A problem's own setting beats the course's. */
function narrowest<T>(settings: (Setting & { value: T })[], fallback: T): Rule<T> {
  const from = settings.find(({ problemId }) => problemId !== null) ?? settings[0] ?? null;
  return { value: from ? from.value : fallback, from };
}

function strictestOf(levels: Setting<'level'>[]): Rule<Cap> {
  const value = strictest(levels.map((level) => level.value));
  return { value, from: levels.find((level) => level.value === value) ?? null };
}

function holds({ from, until }: Period, time: number): boolean {
  return from <= time && time < until;
}

function endOfLocks(locks: readonly Period[], time: number): number {
  const next = locks.find((lock) => holds(lock, time));
  return next ? endOfLocks(locks, next.until) : time;
}

/** The course's time zone, if staff have named one. */
export function zoneOf(settings: readonly Setting[]): string | undefined {
  return named(settings, 'zone')[0]?.value;
}

export function ruling(settings: readonly Setting[], defaults: Defaults, place: Place, now: number): Ruling {
  const locks = named(settings, 'lock');
  const lock = locks.find(({ value }) => holds(value, now));
  const release = covering(settings, 'release', place).find(({ value }) => now < value);
  const [closure] = covering(settings, 'closed', place);
  const closedBy = lock ?? closure ?? release;
  const periods = locks.map(({ value }) => value);
  return {
    cap: closedBy ? { value: 'off', from: closedBy } : strictestOf(covering(settings, 'level', place)),
    lockedUntil: lock ? endOfLocks(periods, now) : null,
    releasedAt: release?.value ?? null,
    isClosed: closure !== undefined,
    waitSeconds: narrowest(covering(settings, 'wait', place), defaults.waitSeconds),
    revealShare: narrowest(covering(settings, 'budget', place), defaults.revealShare),
    madeUpInputs: narrowest<Switch>(covering(settings, 'inputs', place), 'on'),
    hourlyLimit: narrowest(covering(settings, 'rate', place), defaults.hourlyLimit),
    start: narrowest<Level>(covering(settings, 'start', place), 'tests'),
    zone: zoneOf(settings) ?? 'UTC',
  };
}
