import { isDeepStrictEqual } from 'node:util';
import { type Defaults, InputError, type Role } from '../../common/index.js';
import { type Ruling, ruling, type Scope, type SettingName, type Values } from '../../hints/index.js';
import { requireProblem } from '../../problem/index.js';
import { insertSetting, type Store, selectChanges, selectListings, selectSettings } from '../../store/index.js';

/** A change that is sent again within this time, as by a double click, is the same change. */
export const REPEAT_MS = 60_000;

/** A member of staff at work on one course. Whoever makes a desk has checked that they are one. */
export interface Desk {
  store: Store;
  /** Who they are, for the log of changes. */
  by: string;
  role: Role;
  defaults: Defaults;
  now: () => number;
  /** They have said that they mean it, so a surprising change is made without a question. */
  confirmed?: boolean;
}

/** Makes a setting, or removes it with null. The row is also the entry in the log. */
export function record<Name extends SettingName>(
  { store, by, now }: Desk,
  name: Name,
  value: Values[Name] | null,
  scope: Partial<Scope> = {},
): void {
  const change = { channel: null, problemId: null, studentId: null, entry: null, ...scope, name, value, changedBy: by };
  const [last] = selectChanges(store, 1);
  const isRepeat = last && now() - last.changedAt < REPEAT_MS && isDeepStrictEqual(last, { ...last, ...change });
  // A role is recorded every time, since that is what signs its holder out of the web pages.
  if (!isRepeat || name === 'staff') insertSetting(store, { ...change, changedAt: now() });
}

/** Logs a change that is no setting: `Wrote note 3`. The log outlives erasure, so `done` holds nothing of a student's. */
export function logAction(desk: Desk, done: string, scope: Partial<Pick<Scope, 'problemId' | 'studentId'>> = {}): void {
  record(desk, 'action', null, { ...scope, entry: done });
}

export function requireInstructor({ role }: Pick<Desk, 'role'>): void {
  if (role !== 'instructor') throw new InputError('Only an instructor can do that. Ask one of them.');
}

export function problemIdOf({ store }: Desk, typed: string | undefined): number | null {
  return typed === undefined ? null : requireProblem(selectListings(store), typed).problemId;
}

/** The rules that hold now in a place. With none, those of the whole course. */
export function rulingAt(desk: Desk, place: Partial<Scope> = {}, settings = selectSettings(desk.store)): Ruling {
  return ruling(settings, desk.defaults, { channel: null, problemId: null, studentId: null, ...place }, desk.now());
}
