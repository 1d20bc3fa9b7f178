import type { types } from '@slack/bolt';
import { InputError, type Reply } from '../../core/common/index.js';
import { type Asker, type Button, DM } from '../../core/hints/index.js';
import type { Courier, Store } from '../../core/tutor/index.js';
import { type ChatContext, requireStore } from '../chat/context.js';
import { type Api, isRateLimit, openDm, post, refusalOf } from './api.js';
import { type Address, type Aside, showAside } from './courier.js';
import { render } from './render.js';

/** What every handler is given. */
export interface Context extends ChatContext {
  api: Api;
  courier: Courier<Address>;
  /** The workspace's id. */
  team: string;
}

/** Who did something, and where. */
export interface Origin {
  /** The same for every copy of the event. */
  key: string;
  user: string;
  userName?: string | undefined;
  channel: { id: string; name?: string | undefined; isGroupDm?: boolean };
  /** The key of the message whose thread it was written in. */
  thread?: string | undefined;
  aside: Aside;
  /** Tells Slack that the event arrived. It may be called again. */
  ack(): Promise<void>;
}

export function storeOf(context: Context): Store {
  return requireStore(context, { platform: 'slack', server: context.team });
}

/** A thread has its channel's id. A group's direct message counts as a direct message: staff can set no level there. */
export function askerOf({ user, userName, channel }: Origin): Asker {
  const isDirect = channel.id.startsWith('D') || channel.isGroupDm || channel.name?.startsWith('mpdm-');
  // Slack calls every private channel that the bot is not in by the same name.
  const channelName = isDirect || channel.name === 'privategroup' ? undefined : channel.name;
  return { student: user, channel: isDirect ? DM : channel.id, displayName: userName, channelName };
}

/** Shows a reply to the user alone: where they are, or by direct message if it needs a file or their handle has run out. */
export async function tell(
  { api }: Context,
  { user, aside }: Origin,
  reply: Reply,
  buttons: Button[] = [],
): Promise<void> {
  const message = { reply, buttons };
  const inDm = async () => post(api, await openDm(api, user), message);
  await (render(message).file ? inDm() : showAside(api, user, aside, message).catch(inDm));
}

/** `origin` is a command or a click, whose key is its `trigger_id`. `tooLate` says what to do if that has run out. */
export async function openForm(
  { api }: Context,
  origin: Origin,
  view: types.ModalView,
  tooLate: string,
): Promise<void> {
  await api.forms.views.open({ trigger_id: origin.key, view }).catch((error) => {
    if (isRateLimit(error) || refusalOf(error) === 'expired_trigger_id')
      throw new InputError(`Slack is too busy to open the form. ${tooLate}`);
    // The SDK repeats a call after a 500, although the first may have opened the form.
    if (refusalOf(error) !== 'exchanged_trigger_id') throw error;
  });
}
