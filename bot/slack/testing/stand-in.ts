// One Slack workspace's end of the network, on loopback: the Web API methods that Rung uses, response URLs and files.
import { z } from 'zod';
import { type Call, formOf, Loopback, type Result } from '../../chat/testing/loopback.js';
import type { Access, Attached } from '../../chat/testing/platform.js';
import { type Content, newMessage, revise, type Shown } from '../../chat/testing/screen.js';
import { SCOPES } from '../bot.js';
import { Message, type Piece, View } from './checks.js';
import { type Envelope, Socket } from './socket.js';

export const BOT_USER = 'U0000000BOT';
const RESPONSE_USES = 5;

let lastId = 0;
export const newId = (kind: string): string => `${kind}${String(++lastId).padStart(10, '0')}`;
export const newTs = (): string => `1700000000.${String(++lastId).padStart(6, '0')}`;

export interface Account {
  id: string;
  admin: boolean;
  /** More of what `users.info` says of them. */
  info?: object | undefined;
  dm: string;
  dmsClosed: boolean;
  seen: Shown[];
}

/** The `trigger_id` and `response_url` of one command or click. */
export interface Handle {
  id: string;
  url: string;
  account: Account;
  givenAt: number;
  responses: Shown[];
  view?: View;
  expired?: boolean;
}

type Fields = Record<string, string | undefined>;
const no = (error: string) => ({ ok: false, error });

export class StandIn extends Loopback {
  readonly team = newId('T');
  readonly tokens = { bot: `xoxb-${this.team}`, app: `xapp-${this.team}` };
  readonly socket = new Socket(this.sockets, (sentAt) => this.inTime(sentAt));
  /** By the id of the user, and of their direct messages' channel. */
  readonly accounts = new Map<string, Account>();
  readonly posts = new Map<string, Shown[]>();
  readonly handles = new Map<string, Handle>();
  /** By `ts`. */
  readonly messages = new Map<string, Message & { shown: Shown }>();
  readonly files = new Map<string, { bytes: Uint8Array | null; is_external?: boolean; url_private: string }>();
  /** Of channels, and of groups' direct messages. */
  readonly access = new Map<string, Access | 'group'>();
  scopes = SCOPES;
  private readonly limitedUntil = new Map<string, number>();

  send(type: string, payload: object): Envelope {
    const envelope = this.socket.send(type, payload);
    if (this.storm) this.socket.send(type, payload, 1);
    return envelope;
  }

  handleFor(account: Account): Handle {
    const id = newId('trigger');
    const handle = {
      id,
      url: `http://${this.host}/responses/${id}`,
      account,
      givenAt: performance.now(),
      responses: [],
    };
    this.handles.set(id, handle);
    return handle;
  }

  upload({ name = 'Untitled', bytes, size = bytes?.length ?? 1 }: Attached) {
    const id = newId('F');
    this.files.set(id, { bytes, url_private: `http://${this.host}/files/${id}` });
    return { id, name, size, mimetype: 'text/plain', preview_is_truncated: true };
  }

  /** As on Slack, a limit is on one method, lasts whole seconds, and refuses every call to it until then. */
  limit(path: string, seconds: number): void {
    this.limitedUntil.set(path, performance.now() + 1000 * seconds);
  }

  protected tooManyRequests({ path }: Call): Result {
    return [429, no('ratelimited'), { 'retry-after': String(Math.max(1, this.secondsLimited(path))) }];
  }

  private secondsLimited(path: string): number {
    return Math.ceil(((this.limitedUntil.get(path) ?? 0) - performance.now()) / 1000);
  }

  protected async answer(call: Call): Promise<Result> {
    if (this.secondsLimited(call.path) > 0) return this.tooManyRequests(call);
    const [, kind, name = ''] = call.path.split('/');
    try {
      if (kind === 'files') return await this.transfer(name, call);
      if (kind === 'responses') return this.respond(name, JSON.parse(String(call.body)));
      const token = name === 'apps.connections.open' ? this.tokens.app : this.tokens.bot;
      if (call.authorization !== `Bearer ${token}`) return [200, no('invalid_auth')];
      const result = this.call(name, Object.fromEntries(new URLSearchParams(String(call.body))));
      return [200, { ok: true, ...result }, { 'x-oauth-scopes': this.scopes.join(',') }];
    } catch (error) {
      if (!(error instanceof z.ZodError)) throw error;
      this.violations.push(z.prettifyError(error));
      return [kind === 'responses' ? 400 : 200, no('invalid_blocks')];
    }
  }

  private call(method: string, fields: Fields): object {
    const account = this.accounts.get(fields.user ?? fields.users ?? fields.channel ?? fields.channel_id ?? '');
    const message = () => Message.parse({ ...fields, blocks: JSON.parse(fields.blocks ?? '[]') });
    switch (method) {
      case 'auth.test':
        return { team_id: this.team, team: 'Course', user: 'rung', user_id: BOT_USER, bot_id: 'B0000000BOT' };
      case 'apps.connections.open':
        return { url: `ws://${this.host}` };
      case 'users.info':
        return { user: { name: 'synthetic', team_id: this.team, is_admin: account?.admin, ...account?.info } };
      case 'conversations.info':
        return this.describe(fields.channel ?? '');
      case 'conversations.open':
        return account ? { channel: { id: account.dm } } : no('user_not_found');
      case 'conversations.history':
        return { messages: this.history(account, Number(fields.limit)) };
      case 'chat.postMessage':
        return account?.dmsClosed ? no('messages_tab_disabled') : this.post(fields.channel ?? '', message());
      case 'chat.postEphemeral':
        account?.seen.push(newMessage(newTs(), 'aside', contentOf(message())));
        return {};
      case 'chat.update':
        return this.update(fields.ts ?? '', message());
      case 'views.open':
        return this.openView(fields.trigger_id ?? '', View.parse(JSON.parse(fields.view ?? '')));
      case 'files.info':
        return { file: { ...this.files.get(fields.file ?? ''), bytes: undefined } };
      case 'files.getUploadURLExternal': {
        const { id } = this.upload({ bytes: null });
        return { file_id: id, upload_url: this.files.get(id)?.url_private };
      }
      case 'files.completeUploadExternal':
        return this.share(
          account?.seen ?? this.posts.get(fields.channel_id ?? ''),
          JSON.parse(fields.files ?? '')[0].id,
        );
      default:
        this.violations.push(`no method ${method}`);
        return no('unknown_method');
    }
  }

  private describe(id: string): object {
    const access = this.access.get(id);
    if (!access || access === 'without the bot') return no('channel_not_found');
    return { channel: { id, is_private: access !== 'public', is_mpim: access === 'group' } };
  }

  private history(account: Account | undefined, limit: number): object[] {
    const latest = (account?.seen ?? []).filter(({ via }) => via === 'dm').slice(-limit);
    return latest.toReversed().map(({ id }) => ({ ts: id, blocks: this.messages.get(id)?.blocks }));
  }

  private post(channel: string, message: Message): object {
    if (this.access.get(channel) === 'without the bot') return no('channel_not_found');
    const account = this.accounts.get(channel);
    const shown = newMessage(newTs(), account ? 'dm' : 'public', contentOf(message));
    (account?.seen ?? this.posts.get(channel))?.push(shown);
    this.messages.set(shown.id, { ...message, shown });
    return { ts: shown.id, channel };
  }

  private update(ts: string, message: Message): object {
    const old = this.messages.get(ts);
    if (!old) return no('message_not_found');
    this.messages.set(ts, { ...message, shown: revise(old.shown, contentOf(message)) });
    return {};
  }

  private openView(trigger: string, view: View): object {
    const handle = this.handles.get(trigger);
    if (!handle) return no('invalid_trigger_id');
    if (handle.view) return no('exchanged_trigger_id');
    if (!this.inTime(handle.givenAt)) return no('expired_trigger_id');
    handle.view = view;
    return {};
  }

  private respond(id: string, body: { response_type?: string }): Result {
    const handle = this.handles.get(id);
    if (!handle || handle.expired || handle.responses.length >= RESPONSE_USES) return [404, 'expired_url'];
    if (body.response_type !== 'ephemeral') this.violations.push('a response is public');
    const shown = newMessage(newTs(), 'aside', contentOf(Message.parse(body)));
    handle.responses.push(shown);
    handle.account.seen.push(shown);
    return [200, 'ok'];
  }

  /** Slack shows a file as a message of its own. Here it goes with the one before it. */
  private share(conversation: Shown[] | undefined, id: string): object {
    const last = conversation?.findLast(({ via }) => via !== 'aside');
    if (last) last.file = Buffer.from(this.files.get(id)?.bytes ?? []).toString();
    return {};
  }

  private async transfer(id: string, call: Call): Promise<Result> {
    const file = this.files.get(id);
    if (file && call.method === 'POST') {
      file.bytes = new Uint8Array(await ((await formOf(call)).get('body') as File).arrayBuffer());
      return [200, 'OK'];
    }
    if (file?.bytes && call.authorization === `Bearer ${this.tokens.bot}`) return [200, file.bytes];
    return [200, '<html>Sign in</html>', { 'content-type': 'text/html' }];
  }
}

function read(piece: Piece): string {
  if (piece.type === 'text') return piece.style?.code ? `\`${piece.text}\`` : piece.text;
  return piece.type === 'link' ? piece.url : piece.type === 'user' ? `<@${piece.user_id}>` : `<#${piece.channel_id}>`;
}

function contentOf({ blocks }: Message): Content {
  const lines = blocks
    .flatMap((block) => (block.type === 'rich_text' ? block.elements : []))
    .map(({ type, elements }) => {
      const text = elements.map(read).join('');
      return type === 'rich_text_section' ? text : `\`\`\`\n${text}\n\`\`\``;
    });
  const buttons = blocks.flatMap((block) => (block.type === 'actions' ? block.elements : []));
  return {
    text: lines.join('\n'),
    buttons: buttons.map(({ text, action_id }) => ({ label: text.text, id: action_id })),
  };
}
