/** Takes each of Slack's events to its handler. */
import type {
  App,
  BlockAction,
  ButtonAction,
  MessageShortcut,
  SlackViewAction,
  SlashCommand,
  ViewOutput,
} from '@slack/bolt';
import { InputError } from '../../core/common/index.js';
import { requestBehind, staffMessageBehind } from '../../core/tutor/index.js';
import { isCallAction, readButtonId } from '../chat/buttons.js';
import { apologyFor } from '../chat/context.js';
import type { Inbox } from '../chat/inbox.js';
import { OUTDATED, pasteCut, type TextForm } from '../chat/wording.js';
import { once } from './ack.js';
import { isGroupDm } from './api.js';
import { type Context, type Origin, openForm, tell } from './context.js';
import { keyOf } from './courier.js';
import { HINT_FORM, type Opened, readForm, readTextForm, textForm } from './form.js';
import { requestOf, SlackMessage } from './incoming.js';
import { LIMITS } from './limits.js';
import { pressOnCall, runStaff, submitAnswer } from './staff.js';
import { enqueue, hint, hintOnMessage, isPublic, runCommand } from './students.js';

export const HINT_SHORTCUT = 'hint';

export const COMMANDS: Record<string, (context: Context, origin: Origin, command: SlashCommand) => Promise<void>> = {
  '/hint': hint,
  '/rung': runCommand,
  '/rung-staff': (context, origin, { text }) => runStaff(context, origin, text),
};

/** A `message` is in its sender's direct messages with the bot. */
type Where = { type: 'app_mention' | 'message'; channel: string };

function originOfClick(body: BlockAction | MessageShortcut, ack: () => Promise<void>): Origin {
  const { trigger_id: key, user, channel = { id: '' }, response_url: responseUrl } = body;
  return { key, user: user.id, userName: user.name, channel, aside: { responseUrl }, ack: once(ack) };
}

function originOfForm({ user }: SlackViewAction, view: ViewOutput, opened: Opened, ack: () => Promise<void>): Origin {
  const { channel, responseUrl } = opened;
  return { key: view.id, user: user.id, userName: user.name, channel, aside: { responseUrl }, ack: once(ack) };
}

async function press(context: Context, origin: Origin, body: BlockAction<ButtonAction>): Promise<void> {
  const button = readButtonId(body.actions[0]?.action_id ?? '');
  if (!button) throw new InputError(OUTDATED);
  const { action, id } = button;
  const opened = { channel: origin.channel, responseUrl: body.response_url };
  const showForm = (form: TextForm) => openForm(context, origin, textForm(form, id, opened), 'Press the button again.');
  if (isCallAction(action)) return pressOnCall(context, origin, { action, id }, () => showForm('answer'));
  if (action !== 'reply') return enqueue(context, origin, { kind: 'button', action, id });
  await origin.ack();
  await showForm('reply');
}

export function listen(app: App, context: Context, inbox: Inbox): void {
  /** Handles one event to its end, failures included. A copy of one that has been seen is only acknowledged. */
  async function handle(origin: Origin, work: () => Promise<void>, id = origin.key): Promise<void> {
    await inbox.receive(id, async () => {
      try {
        await work();
      } catch (error) {
        const apology = apologyFor(context, error);
        await Promise.all([origin.ack(), tell(context, origin, apology)]).catch(context.tutor.onFault);
      }
    });
    await origin.ack();
  }

  function onMessage(
    { type: event, channel }: Where,
    raw: unknown,
    ack: () => Promise<void>,
  ): Promise<void> | undefined {
    const message = SlackMessage.parse(raw);
    const { user, ts, subtype, edited } = message;
    if (user === undefined || message.bot_id || (subtype && !/^(file_share|thread_broadcast)$/.test(subtype))) return;
    const aside = { channel, thread: message.thread_ts };
    const thread = message.thread_ts && keyOf(channel, message.thread_ts);
    const origin: Origin = { key: keyOf(channel, ts), user, channel: { id: channel }, thread, aside, ack };
    const work = async () => {
      if (isPublic(origin)) origin.channel.isGroupDm = await isGroupDm(context.api, channel);
      if (event === 'message') context.api.dms.set(user, channel);
      const parent = [context.tutor.installation, context.courier.source, origin.thread] as const;
      const behind = { replyTo: requestBehind(...parent), toStaff: staffMessageBehind(...parent) };
      await enqueue(context, origin, requestOf(message, isPublic(origin), behind), Number(edited?.ts ?? 0));
    };
    return handle(origin, work, `${origin.key}:${edited?.ts}`);
  }

  app.event('app_mention', async ({ event, context: { ack } }) => onMessage(event, event, ack));

  app.event('message', async ({ event, context: { ack } }) => {
    if (event.channel_type !== 'im') return;
    if (event.subtype !== 'message_changed') return onMessage(event, event, ack);
    // A message also changes when a link in it gets its preview.
    if ('edited' in event.message) return onMessage(event, event.message, ack);
  });

  for (const [name, run] of Object.entries(COMMANDS)) {
    app.command(name, ({ command, ack }) => {
      const { trigger_id: key, user_id: user, user_name: userName, response_url: responseUrl } = command;
      const channel = { id: command.channel_id, name: command.channel_name };
      const origin = { key, user, userName, channel, aside: { responseUrl }, ack: once(ack) };
      return handle(origin, () => run(context, origin, command));
    });
  }

  app.view(HINT_FORM, ({ body, view, ack }) => {
    const { request, ...opened } = readForm(view);
    if (!request.upload && (request.code ?? '').length >= LIMITS.textInput) {
      return ack({ response_action: 'errors', errors: { code: pasteCut(LIMITS.textInput) } });
    }
    const origin = originOfForm(body, view, opened, ack);
    return handle(origin, () => enqueue(context, origin, request));
  });

  app.view(/^rung:(answer|reply):\d+$/, ({ body, view, ack }) => {
    const { text, ...opened } = readTextForm(view);
    const origin = originOfForm(body, view, opened, ack);
    return handle(origin, () => {
      const form = readButtonId(view.callback_id);
      if (!form) throw new InputError(OUTDATED);
      if (form.action === 'answer') return submitAnswer(context, origin, form.id, text);
      return enqueue(context, origin, { kind: 'reply', id: form.id, text });
    });
  });

  app.shortcut<MessageShortcut>({ type: 'message_action', callback_id: HINT_SHORTCUT }, ({ shortcut, ack }) => {
    const origin = originOfClick(shortcut, ack);
    return handle(origin, () => hintOnMessage(context, origin, SlackMessage.parse(shortcut.message)));
  });

  app.action<BlockAction<ButtonAction>>(/./, ({ body, ack }) => {
    const origin = originOfClick(body, ack);
    return handle(origin, () => press(context, origin, body));
  });

  app.error(async (error) => context.tutor.onFault(error));
}
