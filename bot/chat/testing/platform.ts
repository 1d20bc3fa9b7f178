/** A chat platform as its users see it, so that one scenario runs on Discord and on Slack. */
import type { Server } from '../../../core/store/servers.js';
import type { ChatBot, ChatContext } from '../context.js';
import type { Loopback } from './loopback.js';
import type { Exchange, Shown } from './screen.js';

/** A channel, or a thread in one. */
export interface Place {
  /** What Rung calls the channel whose rules apply. */
  channel: string;
  /** What the bot has posted there for all to see. */
  posts: Shown[];
}

export type Access = 'public' | 'private' | 'without the bot';

export interface Attached {
  name?: string;
  /** Null for a file that can no longer be fetched. */
  bytes: Uint8Array | null;
  /** What the platform says, if not the truth. */
  size?: number;
}

/** A message that someone has written. */
export interface Written extends Exchange {
  edit(text: string): Exchange;
  /** Has the platform deliver it again. */
  repeat(): void;
}

/** They can only fill in the forms and press the buttons that the bot has shown. */
export interface Person {
  id: string;
  /** All that the bot has shown to them alone. */
  seen: Shown[];
  dmsClosed: boolean;
  /** `/hint`, and then its form. Rejects if the form does not open. */
  form(problem: string, entry: { code?: string; files?: Attached[]; question?: string }): Promise<Exchange>;
  mention(text: string, ...files: Attached[]): Written;
  dm(text: string, ...files: Attached[]): Written;
  /** A reply to one of the bot's direct messages. On Slack, that is a message in its thread. */
  reply(message: Shown, text: string): Written;
  /** The menu of a message in the channel: their own, or another's. */
  menu(text: string, author?: Person): Exchange;
  command(name: string, problem?: string): Exchange;
  staff(name: string, values?: Record<string, string>): Exchange;
  press(message: Shown, label: string): Exchange;
  /** Presses a button that opens a form with one box, and gives what sends it. Rejects if the form does not open. */
  open(message: Shown, label: string): Promise<(text: string) => Exchange>;
  /** The same person, somewhere else. */
  in(place: Place): Person;
}

export interface Platform<Own extends Place = Place> {
  standIn: Loopback;
  server: Server;
  /** The longest paste that the form's box takes. */
  boxChars: number;
  /** For `rung serve`. */
  serve: { env: Record<string, string>; args: string[] };
  startBot(context: ChatContext): Promise<ChatBot>;
  channel(): Own;
  /** A new channel is open to all. This makes it private, with the bot in it or shut out, or opens it again. */
  restrict(place: Own, access: Access): Own;
  thread(parent: Own): Own;
  person(place?: Own, options?: { admin?: boolean }): Person;
  /** Tells the bot to connect again, and waits until it has. */
  reconnect(): Promise<void>;
  /** Ends every reply handle that has been given out, as time would. */
  expireHandles(): void;
}
