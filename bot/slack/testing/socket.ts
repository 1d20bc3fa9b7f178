// Slack's Socket Mode: envelopes out, and acknowledgements back.
import { randomUUID } from 'node:crypto';
import type { WebSocket, WebSocketServer } from 'ws';
import { until } from '../../chat/testing/screen.js';

export interface Envelope {
  sentAt: number;
  /** Set once it is acknowledged. A form's errors travel in it. */
  ack?: { errors?: Record<string, string> };
}

export class Socket {
  connections = 0;
  private socket: WebSocket | undefined;
  private readonly waiting = new Map<string, Envelope>();

  constructor(sockets: WebSocketServer, inTime: (sentAt: number) => boolean) {
    sockets.on('connection', (socket) => {
      // Slack keeps a connection that is being replaced open for a moment, and sends nothing more on it.
      this.socket = socket.on('error', () => {});
      this.connections++;
      socket.send(JSON.stringify({ type: 'hello' }));
      socket.on('message', (frame) => {
        const { envelope_id: id, payload = {} } = JSON.parse(String(frame));
        const envelope = this.waiting.get(id);
        if (this.waiting.delete(id) && envelope && inTime(envelope.sentAt)) envelope.ack = payload;
      });
    });
  }

  send(type: string, payload: object, retry = 0): Envelope {
    const [id, envelope] = [randomUUID(), { sentAt: performance.now() }];
    this.waiting.set(id, envelope);
    this.socket?.send(JSON.stringify({ envelope_id: id, type, payload, retry_attempt: retry }));
    return envelope;
  }

  async reconnect(): Promise<void> {
    const before = this.connections;
    this.socket?.send(JSON.stringify({ type: 'disconnect', reason: 'refresh_requested' }));
    await until(() => this.connections > before);
  }
}
