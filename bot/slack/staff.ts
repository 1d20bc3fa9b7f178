/** What staff do. */
import type { CallAction } from '../../core/hints/index.js';
import { actOnCall, answerInChat } from '../chat/calls.js';
import { type Caller, deskOf, runInChat } from '../chat/staff.js';
import { askerOf, type Context, type Origin, storeOf, tell } from './context.js';
import { readStaffWords, STAFF_HELP } from './staff-words.js';

/** Slack's payloads carry no roles. A workspace's admins are instructors, and the course's own list names the rest. */
async function callerOf(context: Context, origin: Origin): Promise<Caller> {
  const { user } = await context.api.client.users.info({ user: origin.user });
  // A Slack Connect guest may be an admin at home. On Enterprise Grid, `team_id` is just one of a member's workspaces.
  const isMember = [user?.team_id, ...(user?.enterprise_user?.teams ?? [])].includes(context.team);
  const isAdmin = isMember && (user?.is_admin || user?.is_owner);
  return {
    store: storeOf(context),
    platform: 'slack',
    account: origin.user,
    name: user?.real_name ?? user?.name ?? origin.user,
    place: origin.channel.id,
    onPlatform: isAdmin ? 'instructor' : null,
    ...askerOf(origin),
  };
}

export async function runStaff(context: Context, origin: Origin, line: string): Promise<void> {
  await origin.ack();
  const caller = await callerOf(context, origin);
  // So that a student is refused, and not told how to write the command.
  deskOf(context, caller);
  const command = readStaffWords(line);
  if (!command) return tell(context, origin, STAFF_HELP);
  await tell(context, origin, await runInChat(context, caller, command.name, command.values));
}

/** `showForm` opens the form for an answer. */
export async function pressOnCall(
  context: Context,
  origin: Origin,
  button: { action: CallAction; id: number },
  showForm: () => Promise<void>,
): Promise<void> {
  await origin.ack();
  const shown = actOnCall(context, deskOf(context, await callerOf(context, origin)), button.action, button.id);
  await (shown === 'form' ? showForm() : tell(context, origin, shown.reply, shown.buttons));
}

export async function submitAnswer(context: Context, origin: Origin, id: number, text: string): Promise<void> {
  await origin.ack();
  const { reply, buttons } = await answerInChat(context, () => callerOf(context, origin), id, text);
  await tell(context, origin, reply, buttons);
}
