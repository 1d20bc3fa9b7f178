/** What both stand-ins share: an HTTP and WebSocket server on loopback, whose calls can be made to fail. */
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { WebSocketServer } from 'ws';

/** Both platforms give this long to acknowledge an event. */
export const ACK_MS = 3000;

export type Result = [status: number, body?: object | string, headers?: Record<string, string>];

export interface Call {
  method: string;
  path: string;
  query: URLSearchParams;
  authorization: string | undefined;
  type: string;
  body: Buffer;
}

/** `lost` is a 500 after the call has taken effect: the one that makes a client's retry a second post. */
const MISHAPS = ['429', '500', 'lost'] as const;
type Mishap = (typeof MISHAPS)[number];

export abstract class Loopback {
  /** Every call that the platform would have rejected as malformed, late or out of turn. */
  readonly violations: string[] = [];
  /** How long each event waited for its acknowledgement, in milliseconds. */
  readonly ackTimes: number[] = [];
  readonly mishaps = { 429: 0, 500: 0, lost: 0 };
  /** Every call, as `POST /api/chat.update`. */
  readonly calls: string[] = [];
  ackMs = ACK_MS;
  /** In a storm each event is sent twice, and every third call fails once. */
  storm = false;

  protected readonly server = createServer(async (request, response) => {
    const [status, body, headers] = await this.weather(request).catch((error) => this.broke(error));
    const isJson = typeof body === 'object' && !(body instanceof Uint8Array);
    response.writeHead(status, { ...(isJson && { 'content-type': 'application/json' }), ...headers });
    response.end(isJson ? JSON.stringify(body) : body);
  });
  protected readonly sockets = new WebSocketServer({ server: this.server });
  private readonly failedOnce = new Set<string>();
  private stormCalls = 0;
  private readonly holds = new Map<RegExp, Promise<unknown>>();

  protected abstract answer(call: Call): Promise<Result>;
  protected abstract tooManyRequests(call: Call): Result;

  protected get host(): string {
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get api(): string {
    return `http://${this.host}/api`;
  }

  async listen(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return this;
  }

  async close(): Promise<void> {
    for (const socket of this.sockets.clients) socket.terminate();
    this.server.closeAllConnections();
    await once(this.server.close(), 'close');
  }

  /** Keeps some calls waiting until the returned function is called. */
  hold(paths: RegExp): () => void {
    const release = new AbortController();
    this.holds.set(paths, once(release.signal, 'abort'));
    return () => release.abort();
  }

  /** Records how long an acknowledgement took, and says whether that was soon enough. */
  protected inTime(sentAt: number): boolean {
    const waited = performance.now() - sentAt;
    this.ackTimes.push(waited);
    if (waited > this.ackMs) this.violations.push('acknowledged late');
    return waited <= this.ackMs;
  }

  /** A client that is killed in mid-call is no fault. */
  private broke(error: NodeJS.ErrnoException): Result {
    if (error.code !== 'ECONNRESET') this.violations.push(`the stand-in failed: ${error.stack}`);
    return [500];
  }

  /** The second try at a call always gets through, so that no test depends on how many a library makes. */
  private mishapFor({ path }: Call): Mishap | undefined {
    if (!this.storm || path.startsWith('/files/') || this.failedOnce.delete(path) || ++this.stormCalls % 3 > 0) return;
    this.failedOnce.add(path);
    return MISHAPS[(this.stormCalls / 3) % MISHAPS.length];
  }

  private async weather(request: IncomingMessage): Promise<Result> {
    const { method = '', url = '', headers } = request;
    const path = decodeURIComponent(url.split('?')[0] ?? '');
    const { authorization, 'content-type': type = '' } = headers;
    const call = {
      method,
      path,
      query: new URLSearchParams(url.split('?')[1]),
      authorization,
      type,
      body: await buffer(request),
    };
    this.calls.push(`${method} ${path}`);
    for (const [paths, held] of this.holds) if (paths.test(path)) await held;
    const mishap = this.mishapFor(call);
    if (!mishap) return this.answer(call);
    this.mishaps[mishap]++;
    if (mishap === 'lost') await this.answer(call);
    return mishap === '429' ? this.tooManyRequests(call) : [500];
  }
}

export function formOf({ body, type }: Call): Promise<FormData> {
  return new Response(body, { headers: { 'content-type': type } }).formData();
}
