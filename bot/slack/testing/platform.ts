// People at their Slack clients.
import type { Access, Attached, Person, Place, Platform, Written } from '../../chat/testing/platform.js';
import { buttonOf, type Exchange, newMessage, type Shown, until } from '../../chat/testing/screen.js';
import { startSlack } from '../bot.js';
import { LIMITS } from '../limits.js';
import { HINT_SHORTCUT } from '../route.js';
import type { Envelope } from './socket.js';
import { type Account, BOT_USER, type Handle, newId, newTs, StandIn } from './stand-in.js';

interface SlackPlace extends Place {
  thread?: string;
}

export interface SlackPerson extends Person {
  /** A whole line, such as `/hint p1`. */
  type(line: string): Exchange;
}

export interface Slack extends Platform<SlackPlace> {
  standIn: StandIn;
  person(place?: SlackPlace, options?: Partial<Pick<Account, 'admin' | 'info'>>): SlackPerson;
  /** A direct message between several people and the bot. */
  group(): SlackPlace;
}

/** As Slack delivers what was typed: three entities, and a link around anything that looks like a domain. */
export function toMrkdwn(typed: string): string {
  const escaped = typed.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  return escaped.replace(/\b\w+\.(?:in|info|name|id|read)\b/g, '<http://$&|$&>');
}

function exchangeOf({ seen }: Account, envelope: Envelope, handle?: Handle): Exchange {
  const before = seen.length;
  const errors = () => Object.values(envelope.ack?.errors ?? {});
  const isOwn = (message: Shown) => !handle || message.via === 'dm' || handle.responses.includes(message);
  return {
    sentAt: envelope.sentAt,
    acknowledged: () => envelope.ack !== undefined,
    shown: () => [
      ...errors().map((text) => newMessage('error', 'aside', { text, buttons: [] })),
      ...seen.slice(before).filter(isOwn),
    ],
  };
}

function person(slack: StandIn, account: Account, { channel, thread }: SlackPlace): SlackPerson {
  const name = slack.access.get(channel) === 'group' ? 'mpdm-synthetic--rung-1' : 'help';
  const from = { team: { id: slack.team }, user: { id: account.id, name: 'synthetic' } };

  function slash(line: string) {
    const [, command, text = ''] = /^(\S+) ?(.*)$/s.exec(line) ?? [];
    const handle = slack.handleFor(account);
    const where = { team_id: slack.team, channel_id: channel, channel_name: name };
    const who = { user_id: account.id, user_name: 'synthetic', trigger_id: handle.id, response_url: handle.url };
    return { handle, envelope: slack.send('slash_commands', { ...where, ...who, command, text: toMrkdwn(text) }) };
  }

  function type(line: string): Exchange {
    const { envelope, handle } = slash(line);
    return exchangeOf(account, envelope, handle);
  }

  function click(payload: object, where = channel, handle = slack.handleFor(account)): Exchange {
    const handles = { trigger_id: handle.id, response_url: handle.url, channel: { id: where, name } };
    return exchangeOf(account, slack.send('interactive', { ...from, ...handles, ...payload }), handle);
  }

  function press(shown: Shown, label: string, handle?: Handle): Exchange {
    const { text, blocks } = slack.messages.get(shown.id) ?? {};
    const actions = [{ type: 'button', action_id: buttonOf(shown, label) }];
    const message = blocks && { ts: shown.id, text, blocks };
    return click({ type: 'block_actions', actions, message }, shown.via === 'dm' ? account.dm : channel, handle);
  }

  function write(isDirect: boolean, text: string, attached: Attached[] = [], parent?: Shown): Written {
    const opening = isDirect ? '' : `<@${BOT_USER}> `;
    const files = attached[0] && {
      files: attached.map((file) => slack.upload(file)),
      ...(isDirect && { subtype: 'file_share' }),
    };
    const first = { user: account.id, ts: newTs(), text: opening + toMrkdwn(text), ...files };
    const where = isDirect
      ? { type: 'message', channel: account.dm, channel_type: 'im', thread_ts: parent?.id }
      : { type: 'app_mention', channel, thread_ts: thread };
    let event: object = { ...where, ...first };
    const send = () => slack.send('events_api', { type: 'event_callback', team_id: slack.team, event });
    return {
      ...exchangeOf(account, send()),
      repeat: send,
      edit(changed) {
        const message = { ...first, text: opening + toMrkdwn(changed), edited: { user: account.id, ts: newTs() } };
        event = { ...where, ...(isDirect ? { subtype: 'message_changed', ts: newTs(), message } : message) };
        return exchangeOf(account, send());
      },
    };
  }

  return {
    id: account.id,
    seen: account.seen,
    get dmsClosed() {
      return account.dmsClosed;
    },
    set dmsClosed(closed) {
      account.dmsClosed = closed;
    },
    async form(problem, { code, files = [], question }) {
      const { handle } = slash(`/hint ${problem}`);
      const { blocks, ...view } = await until(() => handle.view, 2 * slack.ackMs);
      const fields = blocks.map(({ block_id, element }) => {
        const filled =
          element.type === 'file_input'
            ? { files: files.map((file) => slack.upload(file)) }
            : { value: { code, question }[block_id] ?? element.initial_value ?? null };
        return [block_id, { [element.action_id]: filled }];
      });
      const submitted = { ...view, id: newId('V'), state: { values: Object.fromEntries(fields) } };
      return exchangeOf(
        account,
        slack.send('interactive', { ...from, type: 'view_submission', view: submitted }),
        handle,
      );
    },
    mention: (text, ...files) => write(false, text, files),
    dm: (text, ...files) => write(true, text, files),
    reply: (message, text) => write(true, text, undefined, message),
    menu(text, author) {
      const message = { user: author?.id ?? account.id, ts: newTs(), text: toMrkdwn(text) };
      return click({ type: 'message_action', callback_id: HINT_SHORTCUT, message });
    },
    type,
    command: (name, problem = '') => type(`/rung ${name} ${problem}`),
    staff: (name, values = {}) =>
      type(['/rung-staff', name, ...Object.entries(values).map((pair) => pair.join(':'))].join(' ')),
    press,
    async open(shown, label) {
      const handle = slack.handleFor(account);
      press(shown, label, handle);
      const { blocks, ...view } = await until(() => handle.view, 2 * slack.ackMs);
      return (value) => {
        const values = Object.fromEntries(
          blocks.map(({ block_id, element }) => [block_id, { [element.action_id]: { value } }]),
        );
        const submitted = { ...view, id: newId('V'), state: { values } };
        return exchangeOf(
          account,
          slack.send('interactive', { ...from, type: 'view_submission', view: submitted }),
          handle,
        );
      };
    },
    in: (place) => person(slack, account, place),
  };
}

export async function openSlack(): Promise<Slack> {
  const standIn = await new StandIn().listen();
  const { bot: botToken, app: appToken } = standIn.tokens;

  function channel(access: Access | 'group' = 'public'): SlackPlace {
    const place = { channel: newId('C'), posts: [] };
    standIn.posts.set(place.channel, place.posts);
    standIn.access.set(place.channel, access);
    return place;
  }

  return {
    standIn,
    server: { platform: 'slack', server: standIn.team },
    boxChars: LIMITS.textInput,
    serve: { env: { SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken }, args: ['--slack-api', standIn.api] },
    startBot: (context) => startSlack({ ...context, botToken, appToken, api: standIn.api }),
    channel: () => channel(),
    group: () => channel('group'),
    restrict(place, access) {
      standIn.access.set(place.channel, access);
      return place;
    },
    thread: (parent) => ({ ...parent, thread: newTs() }),
    person(place = channel(), { admin = false, info } = {}) {
      const account: Account = { id: newId('U'), admin, info, dm: newId('D'), dmsClosed: false, seen: [] };
      standIn.accounts.set(account.id, account).set(account.dm, account);
      return person(standIn, account, place);
    },
    reconnect: () => standIn.socket.reconnect(),
    expireHandles() {
      for (const handle of standIn.handles.values()) handle.expired = true;
    },
  };
}
