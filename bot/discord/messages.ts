/** Mentions and direct messages. */
import { type Attachment, type Message, MessageType, type PartialMessage } from 'discord.js';
import { InputError } from '../../core/common/index.js';
import type { Request, Upload } from '../../core/hints/index.js';
import { requestBehind, staffMessageBehind, storeOfRequest, storeOfStaffMessage } from '../../core/tutor/index.js';
import { apologyFor } from '../chat/context.js';
import { chooseFiles } from '../chat/download.js';
import { postOnce } from './api.js';
import type { Context } from './context.js';
import { askerOf, courseOf } from './place.js';
import { ROLE_MENTIONED } from './wording.js';

export function uploadOf(attachments: Iterable<Attachment>): Upload | undefined {
  return chooseFiles([...attachments].map(({ name, size, url, contentType: type }) => ({ name, size, url, type })));
}

export function requestOf(message: Message): Extract<Request, { kind: 'message' }> {
  const names = [`!?${message.client.user.id}`, `&${ownRoleId(message) ?? 0}`];
  const text = message.content.replace(new RegExp(`<@(?:${names.join('|')})>[ \\t]?`, 'g'), '');
  return { kind: 'message', text, upload: uploadOf(message.attachments.values()), public: message.guildId !== null };
}

/** The list of mentions offers the bot's role under the same name as the bot. */
function ownRoleId({ guild, client }: Message): string | undefined {
  return guild?.roles.botRoleFor(client.user)?.id;
}

/** Not `mentions.has`, which is also true of `@everyone`. */
export function isForBot(message: Message | PartialMessage): message is Message {
  if (message.partial || message.author.bot || message.system) return false;
  const { guildId, mentions, client } = message;
  return guildId === null || mentions.users.has(client.user.id) || mentions.roles.has(ownRoleId(message) ?? '');
}

/** A forward has a reference too, and is no reply. A thread has the id of the message that it was opened on. */
function repliedTo({ tutor: { installation }, courier: { source } }: Context, { type, reference, channel }: Message) {
  const parent = type === MessageType.Reply ? reference?.messageId : undefined;
  const thread = channel?.isThread() ? channel.id : undefined;
  return {
    replyTo: requestBehind(installation, source, parent) ?? requestBehind(installation, source, thread),
    toStaff: staffMessageBehind(installation, source, parent),
  };
}

/** In a direct message a reply stays with the course of what it replies to, whichever the student has used since. */
async function readInCourse(context: Context, message: Message) {
  const { author: user, guildId, channel } = message;
  const { installation } = context.tutor;
  const request = { ...requestOf(message), ...repliedTo(context, message) };
  const { replyTo, toStaff } = request;
  const known = toStaff
    ? storeOfStaffMessage(installation, toStaff)
    : replyTo && guildId === null && storeOfRequest(installation, replyTo);
  if (known) return { store: known, request };
  const { store, text } = await courseOf(context, { user, guildId, channel }, request.text);
  return { store, request: { ...request, text } };
}

/** For a new message, and for an edit. The queue knows which of these it has answered. */
export async function receiveMessage(context: Context, message: Message): Promise<void> {
  const { id, author: user, guildId, channel, channelId } = message;
  if (guildId === null) context.api.dms.set(user.id, channelId);
  try {
    // A mention is part of the text, so none at all means that Discord has withheld it.
    if (guildId !== null && message.content === '' && !message.mentions.users.has(message.client.user.id)) {
      throw new InputError(ROLE_MENTIONED);
    }
    const { store, request } = await readInCourse(context, message);
    const start = context.tutor.queue.accept(context.courier, {
      store,
      asker: askerOf({ user, guildId, channel }),
      request,
      address: { user: user.id, mention: guildId === null ? undefined : { channel: channelId, message: id } },
      key: id,
      revision: message.editedTimestamp ?? 0,
      thread: channel?.isThread() ? channelId : undefined,
    });
    start?.();
  } catch (error) {
    const apology = { reply: apologyFor(context, error), buttons: [] };
    await postOnce(context.api, channelId, apology, [id, 'apology'], id).catch(context.tutor.onFault);
  }
}
