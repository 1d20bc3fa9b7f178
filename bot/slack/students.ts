/** What students do. */
import type { SlashCommand } from '@slack/bolt';
import { InputError } from '../../core/common/index.js';
import { type Request, readCommand } from '../../core/hints/index.js';
import { MAX_ID_CHARS } from '../../core/problem/index.js';
import { NOT_YOUR_MESSAGE } from '../chat/wording.js';
import { askerOf, type Context, type Origin, openForm, storeOf } from './context.js';
import { hintForm } from './form.js';
import { fromMrkdwn, requestOf, type SlackMessage } from './incoming.js';

const FORM_TOO_LATE = 'Type /hint again, or send me your code in a direct message.';

/** The request is stored first, so that whatever Slack counts as delivered is answered, even after a crash. */
export async function enqueue(context: Context, origin: Origin, request: Request, revision = 0): Promise<void> {
  const { key, user, aside } = origin;
  const asker = askerOf(origin);
  const address = isPublic(origin) ? { user, aside } : { user, thread: 'thread' in aside ? aside.thread : undefined };
  const arrival = { store: storeOf(context), asker, request, address, key, revision, thread: origin.thread };
  context.tutor.queue.accept(context.courier, arrival)?.();
  await origin.ack();
}

export function isPublic({ channel }: Origin): boolean {
  return !channel.id.startsWith('D');
}

/** A problem's id or title may hold any word, so a few words are taken for one unless they plainly ask something. */
const isQuestion = (text: string): boolean =>
  /\?$|^(why|what|where|which|how|is|i|my|it|can|give|show)\s|^why$/i.test(text);

/** `/hint` opens the form. With code, a question or a command after it, it is a private message. */
export async function hint(context: Context, origin: Origin, command: SlashCommand): Promise<void> {
  const text = fromMrkdwn(command.text).trim();
  if (text.length > MAX_ID_CHARS || /[\n`(]/.test(text) || readCommand(text) || isQuestion(text)) {
    return enqueue(context, origin, { kind: 'message', text });
  }
  await origin.ack();
  const opened = { channel: { id: command.channel_id, name: command.channel_name }, responseUrl: command.response_url };
  await openForm(context, origin, hintForm(text, opened), FORM_TOO_LATE);
}

/** `/rung` takes the same words as a direct message. */
export function runCommand(context: Context, origin: Origin, command: SlashCommand): Promise<void> {
  const text = fromMrkdwn(command.text);
  const named = readCommand(text);
  return enqueue(context, origin, named ? { kind: 'command', ...named } : { kind: 'message', text });
}

export function hintOnMessage(context: Context, origin: Origin, message: SlackMessage): Promise<void> {
  if (message.user !== origin.user) throw new InputError(NOT_YOUR_MESSAGE);
  return enqueue(context, origin, requestOf(message, isPublic(origin)));
}
