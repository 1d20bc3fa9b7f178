/** What staff do. */
import type { BlockAction, types } from '@slack/bolt';
import { claim } from '../../core/tutor/index.js';
import { type Caller, deskOf, runInChat } from '../chat/staff.js';
import { claimedLabel } from '../chat/wording.js';
import { askerOf, type Context, type Origin, storeOf, tell } from './context.js';
import { renderButtons } from './render.js';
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

export async function claimCall(context: Context, origin: Origin, { message }: BlockAction, id: number): Promise<void> {
  await origin.ack();
  const { claimedBy, reply } = claim(deskOf(context, await callerOf(context, origin)), id);
  await tell(context, origin, reply);
  if (!message) return;
  const kept = (message.blocks as types.KnownBlock[]).filter(({ type }) => type !== 'actions');
  const blocks = [...kept, ...renderButtons([{ action: 'claim', id, label: claimedLabel(claimedBy) }])];
  const update = { channel: origin.channel.id, ts: message.ts, text: message.text ?? '', blocks };
  await context.api.client.chat.update(update).catch(context.tutor.onFault);
}
