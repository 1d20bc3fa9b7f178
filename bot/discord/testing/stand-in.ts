// Discord's end of the network, on loopback: the HTTP routes that Rung uses, and uploaded files.
import { type Call, formOf, Loopback, type Result } from '../../chat/testing/loopback.js';
import type { Attached } from '../../chat/testing/platform.js';
import { type Content, newMessage, revise, type Shown } from '../../chat/testing/screen.js';
import * as checks from './checks.js';
import { Gateway } from './gateway.js';
import {
  APPLICATION,
  BOT_USER,
  type Channel,
  type interactionEvent,
  type Member,
  messageEvent,
  snowflake,
  TYPES,
} from './guild.js';

export const TOKEN = 'stand-in-token';

export interface Account {
  member: Member;
  guilds: Set<string | undefined>;
  dm: Channel;
  dmsClosed: boolean;
  seen: Shown[];
}

/** An interaction, and what the bot has done about it. */
export interface Interaction {
  event: ReturnType<typeof interactionEvent>;
  account: Account;
  sentAt: number;
  callback?: checks.Callback;
  reply?: Shown;
  expired?: boolean;
}

type Written = ReturnType<typeof messageEvent>;
type Sent = checks.Message & { file?: string | undefined };

const refusal = (status: number, code: number, message: string): Result => [status, { code, message }];

export class StandIn extends Loopback {
  readonly gateway = new Gateway(this.sockets, () => `ws://${this.host}`);
  readonly application = { id: APPLICATION, bot_public: false, interactions_endpoint_url: null as string | null };
  readonly downloads: string[] = [];
  /** By the id of the user, and of their direct messages' channel. */
  readonly accounts = new Map<string, Account>();
  readonly posts = new Map<string, Shown[]>();
  readonly interactions = new Map<string, Interaction>();
  /** Channels in which the bot may not post. */
  readonly forbidden = new Set<string>();
  commands: checks.Command[] = [];
  blocksNewDms = false;

  private readonly files = new Map<string, Uint8Array>();
  private readonly messages = new Map<string, Shown>();
  private readonly written: Written[] = [];
  /** Discord forgets these after some minutes. */
  readonly nonces = new Map<string, object>();

  send(type: string, event: object): void {
    if (type === 'MESSAGE_CREATE') this.keep(event as Written);
    for (let copies = this.storm ? 2 : 1; copies > 0; copies--) this.gateway.dispatch(type, event);
  }

  interact(account: Account, event: Interaction['event']): Interaction {
    const interaction = { event, account, sentAt: performance.now() };
    this.interactions.set(event.token, interaction);
    this.send('INTERACTION_CREATE', event);
    return interaction;
  }

  upload({ name = 'message.txt', bytes, size = bytes?.length ?? 1 }: Attached) {
    const id = snowflake();
    if (bytes) this.files.set(`/files/${id}`, bytes);
    return { id, filename: name, size, url: `http://${this.host}/files/${id}` };
  }

  protected tooManyRequests(): Result {
    return [
      429,
      { message: 'You are being rate limited.', retry_after: 0.02, global: false },
      { 'retry-after': '0.02' },
    ];
  }

  protected async answer(call: Call): Promise<Result> {
    const { method, path, authorization } = call;
    if (path.startsWith('/files/')) {
      this.downloads.push(path);
      return this.files.has(path) ? [200, this.files.get(path)] : [404];
    }
    const route = `${method} ${path.replace('/api/v10', '')}`;
    const body = await readBody(call);
    const interaction = this.interactions.get(/token-\d+/.exec(path)?.[0] ?? '');
    if (interaction) {
      const { id, token } = interaction.event;
      if (route === `POST /interactions/${id}/${token}/callback`) return this.acknowledge(interaction, body);
      if (route === `PATCH /webhooks/${APPLICATION}/${token}/messages/@original`) return this.reply(interaction, body);
    }
    if (authorization !== `Bot ${TOKEN}`) return refusal(401, 0, '401: Unauthorized');

    const [first = '', second = ''] = route.match(/\d{17,}/g) ?? [];
    switch (route.replace(/\d{17,}/g, 'ID')) {
      case 'GET /applications/@me':
        return [200, this.application];
      case 'PUT /applications/ID/commands':
        return this.register(body);
      case 'GET /gateway/bot': {
        const limit = { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 1 };
        return [200, { url: `ws://${this.host}`, shards: 1, session_start_limit: limit }];
      }
      case 'GET /guilds/ID/members/ID': {
        const account = this.accounts.get(second);
        return account?.guilds.has(first) ? [200, account.member] : refusal(404, 10007, 'Unknown Member');
      }
      case 'POST /users/@me/channels':
        if (this.blocksNewDms) return refusal(400, 40003, 'You are opening direct messages too fast.');
        return [200, this.accounts.get(body.recipient_id)?.dm];
      case 'GET /channels/ID': {
        const { dm, member } = this.accounts.get(first) ?? {};
        return dm ? [200, { ...dm, recipients: [member?.user] }] : refusal(404, 10003, 'Unknown Channel');
      }
      case 'GET /channels/ID/messages':
        return this.history(first, call.query);
      case 'POST /channels/ID/messages':
        return this.post(first, body);
      case 'PATCH /channels/ID/messages/ID':
        return this.edit(second, body);
      default:
        return this.reject([`no route ${route}`]);
    }
  }

  private keep(message: Written): void {
    const { id, channel_id } = message;
    const channel = this.accounts.get(channel_id)?.dm ?? this.gateway.channels.find((each) => each.id === channel_id);
    if (!channel || channel.last_message_id === id) return;
    channel.last_message_id = id;
    this.written.push(message);
  }

  /** The latest, or the oldest after an id, newest first. Unlike an event, a fetched message does not name its server. */
  private history(channel: string, query: URLSearchParams): Result {
    if (this.forbidden.has(channel)) return refusal(403, 50001, 'Missing Access');
    const after = BigInt(query.get('after') ?? 0);
    const found = this.written.filter(({ id, channel_id }) => channel_id === channel && BigInt(id) > after);
    const limit = Number(query.get('limit'));
    const page = query.has('after') ? found.slice(0, limit) : found.slice(-limit);
    return [200, page.toReversed().map(({ guild_id, channel_type, ...message }) => message)];
  }

  private register(commands: checks.Command[]): Result {
    const faults = commands.flatMap(checks.checkCommand);
    if (faults.length > 0) return this.reject(faults);
    this.commands = commands;
    return [200, commands];
  }

  private acknowledge(interaction: Interaction, callback: checks.Callback): Result {
    if (interaction.callback) return refusal(400, 40060, 'Interaction has already been acknowledged.');
    const faults = checks.checkCallback(interaction.event.type, callback);
    if (faults.length > 0) return this.reject(faults);
    if (!this.inTime(interaction.sentAt)) return refusal(404, 10062, 'Unknown interaction');
    interaction.callback = callback;
    return [204];
  }

  private reply(interaction: Interaction, { file, ...message }: Sent): Result {
    if (!interaction.callback) return refusal(404, 10015, 'Unknown Webhook');
    if (interaction.expired) return refusal(401, 50027, 'Invalid Webhook Token');
    const faults = checks.checkReply(interaction.callback, message);
    if (faults.length > 0) return this.reject(faults);
    if (interaction.reply) revise(interaction.reply, contentOf(message, file));
    else {
      interaction.reply = newMessage(snowflake(), 'aside', contentOf(message, file));
      interaction.account.seen.push(interaction.reply);
    }
    return [200, { id: interaction.reply.id }];
  }

  private post(channel: string, { file, ...message }: Sent): Result {
    const faults = checks.checkPost(message);
    if (faults.length > 0) return this.reject(faults);
    const account = this.accounts.get(channel);
    if (account?.dmsClosed) return refusal(403, 50007, 'Cannot send messages to this user');
    if (this.forbidden.has(channel)) return refusal(403, 50001, 'Missing Access');
    if (this.gateway.channels.some(({ id, type }) => id === channel && type === TYPES.forum)) {
      return refusal(400, 50008, 'Cannot send messages in a non-text channel');
    }
    const earlier = message.enforce_nonce && this.nonces.get(`${message.nonce}`);
    if (earlier) return [200, earlier];

    const shown = newMessage(snowflake(), account ? 'dm' : 'public', contentOf(message, file));
    (account?.seen ?? this.posts.get(channel))?.push(shown);
    this.messages.set(shown.id, shown);
    if (account) this.keep({ ...messageEvent(BOT_USER, account.dm, message.content ?? ''), id: shown.id });
    const posted = { id: shown.id, content: message.content };
    this.nonces.set(`${message.nonce}`, posted);
    return [200, posted];
  }

  private edit(id: string, { file, ...message }: Sent): Result {
    const faults = checks.checkEdit(message);
    if (faults.length > 0) return this.reject(faults);
    const shown = this.messages.get(id);
    if (!shown) return refusal(404, 10008, 'Unknown Message');
    revise(shown, { ...contentOf(message, file), ...(message.content === undefined && { text: shown.text }) });
    return [200, { id }];
  }

  private reject(faults: string[]): Result {
    this.violations.push(...faults);
    return refusal(400, 50035, `Invalid Form Body: ${faults.join('; ')}`);
  }
}

function contentOf({ content = '', components }: checks.Message, file: string | undefined): Content {
  const text = content.replace(/(```.*?```|``.*?``|`.*?`)|\\(.)/gs, '$1$2').replaceAll('\u200b', '');
  const buttons = checks.flatten(components).flatMap(({ label, custom_id: id }) => (label && id ? { label, id } : []));
  return { text, buttons, file };
}

async function readBody(call: Call) {
  if (!call.type.startsWith('multipart/')) return JSON.parse(String(call.body) || 'null');
  const form = await formOf(call);
  return { ...JSON.parse(String(form.get('payload_json'))), file: await (form.get('files[0]') as File).text() };
}
