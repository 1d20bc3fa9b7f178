// Discord's gateway: logins, heartbeats, and the replay of what a resumed session missed.
import type { WebSocket, WebSocketServer } from 'ws';
import { until } from '../../chat/testing/screen.js';
import { type Channel, guildEvents, isThread, readyEvent } from './guild.js';

const OP = { dispatch: 0, heartbeat: 1, identify: 2, resume: 6, reconnect: 7, invalid: 9, hello: 10, heard: 11 };
/** Far more than is sent while a client reconnects. */
const REPLAYED_EVENTS = 200;

export class Gateway {
  /** The intents of each login. */
  readonly logins: number[] = [];
  readonly channels: Channel[] = [];
  private socket: WebSocket | undefined;
  private recent: { op: number; s: number; t: string; d: object }[] = [];
  private resumes = 0;

  constructor(
    sockets: WebSocketServer,
    private readonly url: () => string,
  ) {
    sockets.on('connection', (socket) => {
      socket.send(JSON.stringify({ op: OP.hello, d: { heartbeat_interval: 45_000 } }));
      socket.on('message', (frame) => this.hear(socket, JSON.parse(String(frame)))).on('error', () => {});
    });
  }

  /** What is sent while no session can be resumed is lost, as on Discord. */
  dispatch(t: string, d: object): void {
    const event = { op: OP.dispatch, s: (this.recent.at(-1)?.s ?? 0) + 1, t, d };
    this.recent = [...this.recent.slice(-REPLAYED_EVENTS), event];
    this.socket?.send(JSON.stringify(event));
  }

  addChannel(channel: Channel): void {
    this.channels.push(channel);
    this.dispatch(isThread(channel) ? 'THREAD_CREATE' : 'CHANNEL_CREATE', channel);
  }

  async reconnect(): Promise<void> {
    const before = this.resumes;
    this.socket?.send(JSON.stringify({ op: OP.reconnect }));
    this.socket = undefined;
    await until(() => this.resumes > before);
  }

  /** The client has to log in again, and nothing is replayed. */
  endSession(): void {
    this.socket?.send(JSON.stringify({ op: OP.invalid, d: false }));
    this.socket = undefined;
  }

  disconnect(code: number): void {
    this.socket?.close(code);
  }

  private hear(socket: WebSocket, { op, d }: { op: number; d: { intents: number; seq: number } }): void {
    if (op === OP.heartbeat) socket.send(JSON.stringify({ op: OP.heard }));
    if (op === OP.identify) {
      [this.socket, this.recent] = [socket, []];
      this.logins.push(d.intents);
      this.dispatch('READY', readyEvent(this.url()));
      for (const guild of guildEvents(this.channels)) this.dispatch('GUILD_CREATE', guild);
    }
    if (op === OP.resume) {
      this.socket = socket;
      for (const event of this.recent.filter(({ s }) => s > d.seq)) socket.send(JSON.stringify(event));
      this.dispatch('RESUMED', {});
      this.resumes++;
    }
  }
}
