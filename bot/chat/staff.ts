/** Carries out the staff's commands. */

import { randomUUID } from 'node:crypto';
import { InputError, type Platform, type Reply, type Role, say } from '../../core/common/index.js';
import { type Asker, DM, type Message } from '../../core/hints/index.js';
import {
  type Courier,
  type Desk,
  isPlatformId,
  nameChannel,
  offeringConfirmation,
  readChoice,
  recentHints,
  roleOf,
  runStaffCommand,
  type Store,
  setStaffChannel,
} from '../../core/tutor/index.js';
import { createSignInLink, LINK_MINUTES } from '../web/links.js';
import { showClass } from './class.js';
import type { ChatContext } from './context.js';
import {
  PLACES,
  STAFF_COMMANDS,
  type StaffArgument,
  type StaffCommandName,
  type StaffValues,
} from './staff-commands.js';
import { NO_PAGES, STAFF_CHANNEL_IS_DM, staffOnly } from './wording.js';

type Posting = ChatContext & { courier: Pick<Courier, 'postToStaff'> };

/** Someone in chat who wants to act as staff. */
export interface Caller extends Pick<Asker, 'channel' | 'channelName'> {
  store: Store;
  platform: Platform;
  account: string;
  name: string;
  /** Exactly where they typed: a Discord thread, and not the channel whose rules it follows. */
  place: string;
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

/** It has a file because a long call does, and Discord has a separate permission for that. */
const TRIAL: Message = {
  reply: say("Students' calls for a TA will be posted here, with their code."),
  buttons: [],
  file: { name: 'trial.txt', text: 'A long call comes with a file, like this one.\n' },
};

/** Chooses where "Ask a TA" posts. */
async function routeCalls({ courier }: Posting, desk: Desk, caller: Caller, typed = ''): Promise<Reply> {
  if (readChoice(['here', 'off'], typed) === 'off') return setStaffChannel(desk, caller.platform, null);
  if (caller.channel === DM) throw new InputError(STAFF_CHANNEL_IS_DM);
  await courier.postToStaff(caller.place, TRIAL, randomUUID());
  nameChannel(desk.store, caller);
  return setStaffChannel(desk, caller.platform, caller.place);
}

export async function runInChat(
  context: Posting,
  caller: Caller,
  name: StaffCommandName,
  values: StaffValues,
): Promise<Reply> {
  const desk = deskOf(context, caller);
  if (name === 'calls') return routeCalls(context, desk, caller, values.channel);
  nameChannel(desk.store, caller);
  if (name === 'web') return signIn(context, desk, caller.account);
  if (name === 'mistakes') return showClass(context, desk, values);
  if (name === 'log') return recentHints(desk, { problem: values.problem, student: values.student });
  const channel = { here: caller.channel, course: undefined, dm: DM }[readChoice(PLACES, values.where ?? 'here')];
  const confirmed = values.confirm !== undefined && readChoice(['yes', 'no'], values.confirm) === 'yes';
  return offeringConfirmation('send it again with confirm:yes', () =>
    runStaffCommand({ ...desk, confirmed }, name, { ...withMentions(name, values), channel }),
  );
}
