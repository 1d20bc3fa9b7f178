// Discord's end of the network, on loopback: the gateway, the few HTTP routes that Rung uses, and uploaded files.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { type WebSocket, WebSocketServer } from 'ws';
import { type Callback, type Command, checkCallback, checkCommand, checkEdit, type Message } from './checks.js';
import { APPLICATION, botMessage, guildEvent, type interactionEvent, readyEvent, snowflake } from './guild.js';

export const TOKEN = 'stand-in-token';

/** An interaction, and what the bot has done about it. */
export interface Exchange {
  event: ReturnType<typeof interactionEvent>;
  callback?: Callback;
  /** Each state of the reply in turn, with the text of any attached file. */
  shown: (Message & { file?: string | undefined })[];
  /** While set, edits fail as they do once the interaction has expired. */
  expired: boolean;
}

type Result = [status: number, body?: object];

const refusal = (status: number, code: number, message: string): Result => [status, { code, message }];

export class StandIn {
  /** Every request that Discord would have rejected as malformed or out of turn. */
  readonly violations: string[] = [];
  /** The intents of each login. */
  readonly logins: number[] = [];
  readonly downloads: string[] = [];
  readonly application = { id: APPLICATION, bot_public: false, interactions_endpoint_url: null as string | null };
  commands: Command[] = [];

  private readonly exchanges = new Map<string, Exchange>();
  private readonly files = new Map<string, Uint8Array>();
  private readonly server = createServer(async (request, response) => {
    const [status, body] = await this.answer(request);
    if (body === undefined || body instanceof Uint8Array) response.writeHead(status).end(body);
    else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  private readonly gateway = new WebSocketServer({ server: this.server });
  private sequence = 0;

  static async start(): Promise<StandIn> {
    const standIn = new StandIn();
    standIn.gateway.on('connection', (socket) => standIn.greet(socket));
    await once(standIn.server.listen(0, '127.0.0.1'), 'listening');
    return standIn;
  }

  private get host(): string {
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get api(): string {
    return `http://${this.host}/api`;
  }

  /** Sending an event a second time repeats it, as the gateway may. */
  send(event: Exchange['event']): Exchange {
    const exchange = this.exchanges.get(event.token) ?? { event, shown: [], expired: false };
    this.exchanges.set(event.token, exchange);
    for (const socket of this.gateway.clients) this.dispatch(socket, 'INTERACTION_CREATE', event);
    return exchange;
  }

  /** An attachment. With null for its bytes, its address has expired. */
  upload(bytes: Uint8Array | null, size = bytes?.length ?? 1) {
    const id = snowflake();
    if (bytes) this.files.set(`/attachments/${id}`, bytes);
    return { id, filename: 'message.txt', size, url: `http://${this.host}/attachments/${id}` };
  }

  disconnect(code: number): void {
    for (const socket of this.gateway.clients) socket.close(code);
  }

  async close(): Promise<void> {
    for (const socket of this.gateway.clients) socket.terminate();
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  private greet(socket: WebSocket): void {
    socket.send(JSON.stringify({ op: 10, d: { heartbeat_interval: 45_000 } }));
    socket.on('message', (frame) => {
      const { op, d } = JSON.parse(String(frame));
      if (op === 1) socket.send(JSON.stringify({ op: 11 }));
      if (op !== 2) return;
      this.logins.push(d.intents);
      this.dispatch(socket, 'READY', readyEvent(`ws://${this.host}`));
      this.dispatch(socket, 'GUILD_CREATE', guildEvent());
    });
  }

  private dispatch(socket: WebSocket, t: string, d: object): void {
    socket.send(JSON.stringify({ op: 0, s: ++this.sequence, t, d }));
  }

  private async answer(request: IncomingMessage): Promise<Result> {
    const path = decodeURIComponent(request.url?.split('?')[0] ?? '');
    if (path.startsWith('/attachments/')) {
      this.downloads.push(path);
      return this.files.has(path) ? [200, this.files.get(path)] : [404];
    }
    const route = `${request.method} ${path.replace('/api/v10', '')}`;
    const { json, file } = await readBody(request);
    const exchange = this.exchanges.get(/token-\d+/.exec(path)?.[0] ?? '');
    if (exchange) {
      const { id, token } = exchange.event;
      if (route === `POST /interactions/${id}/${token}/callback`) return this.acknowledge(exchange, json);
      if (route === `PATCH /webhooks/${APPLICATION}/${token}/messages/@original`)
        return this.edit(exchange, json, file);
    }
    if (request.headers.authorization !== `Bot ${TOKEN}`) return refusal(401, 0, '401: Unauthorized');
    if (route === 'GET /applications/@me') return [200, this.application];
    if (route === `PUT /applications/${APPLICATION}/commands`) return this.register(json);
    if (route !== 'GET /gateway/bot') return this.reject([`no route ${route}`]);
    const limit = { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 1 };
    return [200, { url: `ws://${this.host}`, shards: 1, session_start_limit: limit }];
  }

  private register(commands: Command[]): Result {
    const faults = commands.flatMap(checkCommand);
    if (faults.length > 0) return this.reject(faults);
    this.commands = commands;
    return [200, commands];
  }

  private acknowledge(exchange: Exchange, callback: Callback): Result {
    const faults = exchange.callback ? ['acknowledged twice'] : checkCallback(exchange.event.type, callback);
    if (faults.length > 0) return this.reject(faults);
    exchange.callback = callback;
    if (callback.type === 4 && callback.data) exchange.shown.push(callback.data);
    return [204];
  }

  private edit(exchange: Exchange, message: Message, file: string | undefined): Result {
    const faults = exchange.callback ? checkEdit(message) : ['edited before it was acknowledged'];
    if (faults.length > 0) return this.reject(faults);
    if (exchange.expired) return refusal(401, 50027, 'Invalid Webhook Token');
    exchange.shown.push({ ...message, file });
    return [200, botMessage(exchange.event.channel, message.content)];
  }

  private reject(faults: string[]): Result {
    this.violations.push(...faults);
    return refusal(400, 50035, `Invalid Form Body: ${faults.join('; ')}`);
  }
}

async function readBody(request: IncomingMessage) {
  const type = request.headers['content-type'] ?? '';
  const body = await buffer(request);
  if (!type.startsWith('multipart/')) return { json: JSON.parse(String(body) || 'null'), file: undefined };
  const form = await new Response(body, { headers: { 'content-type': type } }).formData();
  return { json: JSON.parse(String(form.get('payload_json'))), file: await (form.get('files[0]') as File).text() };
}
