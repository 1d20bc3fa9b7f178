/** Who is staff, where they are called, and which accounts are one student. */
import { InputError, inField, type Platform, type Reply, ROLES, type Role, say } from '../../common/index.js';
import { named } from '../../hints/index.js';
import {
  enrolStudent,
  mergeStudents,
  type Store,
  selectHolders,
  selectOptionalStudent,
  selectSettings,
  selectStudent,
} from '../../store/index.js';
import { bareAccount, checkNewAccount, findStudentId } from './accounts.js';
import { readChannel } from './channels.js';
import { type Desk, record, requireInstructor } from './desk.js';
import { requirePlatformId } from './platform-ids.js';
import { confirm } from './rules.js';
import { readChoice } from './values.js';

const ROLE_SETTINGS = [...ROLES, 'none'] as const;

/** The higher of what the platform says of an account and what the course's own list does. */
export function roleOf(store: Store, account: string, onPlatform: Role | null): Role | null {
  const listed = named(selectSettings(store), 'staff').find(({ entry }) => entry === account)?.value;
  return ROLES.findLast((role) => role === listed || role === onPlatform) ?? null;
}

/** A role never goes by a display name, which anyone can take. */
function accountForRole(desk: Desk, person: string): string {
  const { store } = desk;
  const staff = [...named(selectSettings(store), 'staff').flatMap(({ entry }) => entry ?? []), ...selectHolders(store)];
  const known = [person, bareAccount(person)].find(
    (each) => staff.includes(each) || selectOptionalStudent(store, each),
  );
  if (known !== undefined) return known;
  const studentId = findStudentId(store, person);
  if (studentId === undefined) return checkNewAccount(desk, person, staff);
  throw new InputError(`A role needs an account's id. That of ${person} is ${selectStudent(store, studentId).name}.`);
}

export function setRole(desk: Desk, person: string, typed: string): Reply {
  requireInstructor(desk);
  const role = readChoice(ROLE_SETTINGS, typed);
  const account = accountForRole(desk, person);
  const effect = role === 'none' ? 'A role or permission on Discord or Slack may still make them staff.' : '';
  return confirm(desk, () => record(desk, 'staff', role === 'none' ? null : role, { entry: account }), effect);
}

export function setStaffChannel(desk: Desk, platform: string, channel: string | null): Reply {
  const effect =
    channel === null
      ? 'Students there cannot ask a TA through Rung.'
      : "Students' code is posted there: keep it private.";
  return confirm(desk, () => record(desk, 'staff-channel', channel, { entry: platform }), effect);
}

/** For a channel that was typed, and not the one in which the command was given. */
export function readStaffChannel(store: Store, platform: Platform, typed: string): string | null {
  return /^off$/i.test(typed) ? null : requirePlatformId(platform, 'channel', readChannel(store, typed));
}

export function joinAccounts(desk: Desk, student: string, account: string): Reply {
  requireInstructor(desk);
  const { store } = desk;
  const [first, second] = [inField('student', () => findStudentId(store, student)), findStudentId(store, account)];
  const isTwice = bareAccount(student) === bareAccount(account);
  if (first !== undefined && first === second && !isTwice)
    return say('Those are already one student, so nothing was changed.');
  // A student whom Rung knows keeps their own name, whichever of the two they were given as.
  const [kept, joined] = first === undefined && second !== undefined ? [account, student] : [student, account];
  const idOf = (typed: string) =>
    inField(
      typed === student ? 'student' : 'account',
      () => findStudentId(store, typed) ?? enrolStudent(store, checkNewAccount(desk, typed)),
    );
  function join(): void {
    const [studentId, joinedId] = [idOf(kept), idOf(joined)];
    if (studentId === joinedId) throw new InputError('That is one account twice. Give the other.');
    const { name } = selectStudent(store, joinedId);
    mergeStudents(store, studentId, joinedId);
    record(desk, 'account', name, { studentId, entry: null });
  }
  return confirm(desk, join, 'They now share one ladder and one budget.');
}
