/** The bot's messages as a client shows them, and the wait for an answer among them. */
import { setTimeout } from 'node:timers/promises';
import { plainText } from '../../../core/common/reply.js';
import { HINT_WAITS, RESTARTING, SEARCHING } from '../../../core/tutor/conversation/wording.js';
import { ANSWERED_BY_DM } from '../wording.js';

/** Only catches a hang. */
const PATIENCE_MS = 90_000;
const POLL_MS = 10;

export interface Content {
  /** As it reads, with code between backticks. */
  text: string;
  buttons: { label: string; id: string }[];
  file?: string | undefined;
}

/** A message as it now stands. */
export interface Shown extends Content {
  id: string;
  via: 'public' | 'dm' | 'aside';
  /** Each text in turn, with when it was shown. */
  history: { text: string; at: number }[];
}

/** Something that a person did, and what came of it. */
export interface Exchange {
  sentAt: number;
  acknowledged(): boolean;
  shown(): Shown[];
}

export function newMessage(id: string, via: Shown['via'], content: Content): Shown {
  return revise({ id, via, history: [], ...content }, content);
}

export function revise(message: Shown, content: Content): Shown {
  message.history.push({ text: content.text, at: performance.now() });
  return Object.assign(message, content);
}

export async function until<T>(look: () => T | undefined | false, patienceMs = PATIENCE_MS): Promise<T> {
  for (const end = performance.now() + patienceMs; performance.now() < end; await setTimeout(POLL_MS)) {
    const found = look();
    if (found) return found;
  }
  throw new Error(`Waited in vain for ${look}`);
}

const PASSING = [SEARCHING, RESTARTING, HINT_WAITS].map(plainText).concat(ANSWERED_BY_DM);

/** Not a preview, and not a pointer to where the answer is. */
export function isAnswer({ text }: Pick<Shown, 'text'>): boolean {
  return !PASSING.some((ending) => text.endsWith(ending));
}

export async function answerTo(exchange: Exchange | Promise<Exchange>): Promise<Shown> {
  const { shown } = await exchange;
  return until(() => shown().find(isAnswer));
}

export function labelsOf({ buttons }: Shown): string[] {
  return buttons.map(({ label }) => label);
}

export function buttonOf({ buttons, text }: Shown, label: string): string {
  const button = buttons.find((each) => each.label === label);
  if (!button) throw new Error(`There is no button "${label}" under: ${text}`);
  return button.id;
}
