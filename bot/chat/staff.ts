/** Carries out the staff's commands. */

import { InputError, type Reply, say } from '../../core/common/index.js';
import { type Asker, DM, type Role } from '../../core/hints/index.js';
import { upsertChannelName } from '../../core/store/channels.js';
import type { Platform } from '../../core/store/servers.js';
import type { Store } from '../../core/store/store.js';
import {
  type Desk,
  explain,
  isPlatformId,
  joinAccounts,
  listChanges,
  listRules,
  offeringConfirmation,
  readChoice,
  recentHints,
  roleOf,
  setRetention,
  setRole,
} from '../../core/tutor/index.js';
import * as rules from '../../core/tutor/staff/rules.js';
import { createSignInLink, LINK_MINUTES } from '../web/links.js';
import type { ChatContext } from './context.js';
import {
  PLACES,
  STAFF_COMMANDS,
  type StaffArgument,
  type StaffCommandName,
  type StaffValues,
} from './staff-commands.js';
import { NO_PAGES, staffOnly } from './wording.js';

type Everywhere = Exclude<StaffCommandName, 'calls' | 'log' | 'web'>;

/** Each way in has seen to it that the required values are there. */
export function runStaffCommand(desk: Desk, name: Everywhere, values: StaffValues): Reply {
  const { channel, problem, student } = values;
  const required = (argument: string) => values[argument] ?? '';
  switch (name) {
    case 'level':
      return rules.setLevel(desk, required('level'), { channel, problem });
    case 'why':
      return explain(desk, { channel, problem, student });
    case 'lock':
      return rules.lock(desk, required('when'));
    case 'unlock':
      return rules.unlock(desk, values.number);
    case 'release':
      return rules.setRelease(desk, required('problem'), required('when'));
    case 'wait':
      return rules.setWait(desk, required('seconds'), problem);
    case 'rate':
      return rules.setRate(desk, required('count'));
    case 'budget':
      return rules.setBudget(desk, required('share'), problem);
    case 'support':
      return rules.setStart(desk, required('student'), required('level'));
    case 'timezone':
      return rules.setZone(desk, required('zone'));
    case 'rules':
      return listRules(desk);
    case 'changes':
      return listChanges(desk);
    case 'role':
      return setRole(desk, required('person'), required('role'));
    case 'same-student':
      return joinAccounts(desk, required('student'), required('account'));
    case 'retention':
      return setRetention(desk, required('time'));
  }
}

/** Someone in chat who wants to act as staff. */
export interface Caller extends Pick<Asker, 'channel' | 'channelName'> {
  store: Store;
  platform: Platform;
  account: string;
  name: string;
  /** What their roles or permissions on the platform make them. */
  onPlatform: Role | null;
}

/** Called for every command and click, since a role can be lost at any time. Throws `InputError` for a student. */
export function deskOf({ tutor }: ChatContext, { store, platform, account, name, onPlatform }: Caller): Desk {
  const role = roleOf(store, account, onPlatform);
  if (!role) throw new InputError(staffOnly(platform, account));
  return { store, role, by: `${name} (${account})`, defaults: tutor.defaults, now: tutor.now };
}

function signIn({ webUrl }: ChatContext, { store, role, now }: Desk, account: string): Reply {
  if (webUrl === undefined) throw new InputError(NO_PAGES);
  const link = createSignInLink(store, { account, role }, webUrl, now());
  return say(`This link signs you in. It works once, for ${LINK_MINUTES} minutes: `, { code: link, link: true });
}

/** In chat a person is picked from a list, so their id is certain to be somebody's, as a mention is. */
function withMentions(name: StaffCommandName, values: StaffValues): StaffValues {
  const expected: readonly StaffArgument[] = STAFF_COMMANDS[name].arguments;
  const picked = expected.filter(({ name, kind }) => kind === 'person' && isPlatformId('account', values[name] ?? ''));
  return { ...values, ...Object.fromEntries(picked.map(({ name }) => [name, `<@${values[name]}>`])) };
}

export function runInChat(
  context: ChatContext,
  caller: Caller,
  name: Exclude<StaffCommandName, 'calls'>,
  values: StaffValues,
): Reply {
  const desk = deskOf(context, caller);
  if (caller.channelName) upsertChannelName(desk.store, caller.channel, caller.channelName);
  if (name === 'web') return signIn(context, desk, caller.account);
  if (name === 'log') return recentHints(desk, { problem: values.problem, student: values.student });
  const channel = { here: caller.channel, course: undefined, dm: DM }[readChoice(PLACES, values.where ?? 'here')];
  const confirmed = values.confirm !== undefined && readChoice(['yes', 'no'], values.confirm) === 'yes';
  return offeringConfirmation('send it again with confirm:yes', () =>
    runStaffCommand({ ...desk, confirmed }, name, { ...withMentions(name, values), channel }),
  );
}
