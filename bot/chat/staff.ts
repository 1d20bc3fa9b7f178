/** Carries out the staff's commands. */

import { InputError, type Platform, type Reply, type Role, say } from '../../core/common/index.js';
import { type Asker, DM } from '../../core/hints/index.js';
import {
  type Desk,
  isPlatformId,
  nameChannel,
  offeringConfirmation,
  readChoice,
  recentHints,
  roleOf,
  runStaffCommand,
  type Store,
} from '../../core/tutor/index.js';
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
  nameChannel(desk.store, caller);
  if (name === 'web') return signIn(context, desk, caller.account);
  if (name === 'log') return recentHints(desk, { problem: values.problem, student: values.student });
  const channel = { here: caller.channel, course: undefined, dm: DM }[readChoice(PLACES, values.where ?? 'here')];
  const confirmed = values.confirm !== undefined && readChoice(['yes', 'no'], values.confirm) === 'yes';
  return offeringConfirmation('send it again with confirm:yes', () =>
    runStaffCommand({ ...desk, confirmed }, name, { ...withMentions(name, values), channel }),
  );
}
