import { requireProblem } from '../course/ids.js';
import { InputError } from '../input-error.js';
import type { Defaults } from '../rules/defaults.js';
import type { Role, Scope, SettingName, Values } from '../rules/setting.js';
import { selectListings } from '../store/problems.js';
import { insertSetting } from '../store/settings.js';
import type { Store } from '../store/store.js';
import { enrolStudent, selectOptionalStudent, selectStudentsCalled } from '../store/students.js';

/** A member of staff at work on one course. Whoever makes a desk has checked that they are one. */
export interface Desk {
  store: Store;
  /** Who they are, for the log of changes. */
  by: string;
  role: Role;
  defaults: Defaults;
  now: () => number;
}

/** Makes a setting, or removes it with null. The row is also the entry in the log. */
export function record<Name extends SettingName>(
  { store, by, now }: Desk,
  name: Name,
  value: Values[Name] | null,
  scope: Partial<Scope> = {},
): void {
  insertSetting(store, { ...scope, name, value, changedBy: by, changedAt: now() });
}

export function requireInstructor({ role }: Pick<Desk, 'role'>): void {
  if (role !== 'instructor') throw new InputError('Only an instructor can do that. Ask one of them.');
}

export function problemIdOf({ store }: Desk, typed: string | undefined): number | null {
  return typed === undefined ? null : requireProblem(selectListings(store), typed).problemId;
}

/** By an account's id, or by the name that the log shows if only one student has it. */
export function findStudentId(store: Store, typed: string): number | undefined {
  const byAccount = selectOptionalStudent(store, typed);
  if (byAccount) return byAccount.id;
  const [student, ...others] = selectStudentsCalled(store, typed.replace(/^@/, ''));
  if (others.length === 0) return student?.id;
  const accounts = [student, ...others].map((each) => each?.name).join(', ');
  throw new InputError(`Several students are called ${typed}. Give the account's id: one of ${accounts}.`);
}

/** A rule may be made for a student who has not asked anything yet. */
export function studentIdOf({ store }: Desk, typed: string): number {
  return findStudentId(store, typed) ?? enrolStudent(store, typed);
}
