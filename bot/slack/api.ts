/** The calls that the bot makes to Slack. */
import { setTimeout } from 'node:timers/promises';
import { webApi } from '@slack/bolt';
import { type Message, type Upload, UploadError } from '../../core/hints/index.js';
import { type Credential, download } from '../chat/download.js';
import { DOWNLOAD_FAILED } from '../chat/wording.js';
import { patientFetch, type Send, TIMEOUT_MS } from './rate-limits.js';
import { render } from './render.js';

export interface Api {
  client: webApi.WebClient;
  /** Repeats nothing, for a post that must not be doubled. */
  once: webApi.WebClient;
  /** Waits for a rate limit no longer than a `trigger_id` lasts. */
  forms: webApi.WebClient;
  credential: Credential;
  /** The channel of each user's direct messages, where it is known. It never changes. */
  dms: Map<string, string>;
  /** Whether each conversation is a group's direct message. Only a no is kept, since a group can become a channel. */
  groups: Map<string, Promise<boolean>>;
}

/** Slack counts calls by the minute, so this outlasts two limits in a row. */
const PATIENCE_MS = 130_000;
const FORM_PATIENCE_MS = 2500;
const RETRIES = 3;
const FIRST_PAUSE_MS = 250;
/** A student's answer is among their last few messages, however fast they ask. */
const SEARCHED_MESSAGES = 30;
const NO_PREVIEWS = { unfurl_links: false, unfurl_media: false };

/** Left to itself, the SDK has no timeout, and under Socket Mode retries a hundred times. */
export function clientOptions(url: string | undefined, retries = RETRIES): webApi.WebClientOptions {
  return {
    slackApiUrl: `${url ?? 'https://slack.com/api'}/`,
    timeout: TIMEOUT_MS,
    retryConfig: { retries, minTimeout: FIRST_PAUSE_MS, maxTimeout: 60_000 },
    logLevel: webApi.LogLevel.ERROR,
  };
}

/** Files are on several of Slack's hosts, which redirect to one another. */
export function isSlacks({ origin }: URL, api?: string): boolean {
  return /^https:\/\/([\w-]+\.)*slack\.com$/.test(origin) || (api !== undefined && origin === new URL(api).origin);
}

export function openApi(token: string, url: string | undefined): Api {
  // With a cap on calls in flight, those that wait for one method would keep out the others.
  const unpaused = { rejectRateLimitedCalls: true, maxRequestConcurrency: Number.POSITIVE_INFINITY };
  const open = (fetch: Send, retries: number) =>
    new webApi.WebClient(token, { ...clientOptions(url, retries), ...unpaused, fetch });
  const send = patientFetch(PATIENCE_MS);
  return {
    client: open(send, RETRIES),
    once: open(send, 0),
    forms: open(patientFetch(FORM_PATIENCE_MS), RETRIES),
    credential: { token, isFor: (address) => isSlacks(address, url) },
    dms: new Map(),
    groups: new Map(),
  };
}

export function isRateLimit(error: unknown): boolean {
  return error instanceof webApi.WebAPIRateLimitedError;
}

/** Slack's own name for what it refused, or nothing if the call failed on the way. */
export function refusalOf(error: unknown): string | undefined {
  return error instanceof webApi.WebAPIPlatformError ? error.data.error : undefined;
}

async function retrying<T>(call: (attempt: number) => Promise<T>, isFinal: (error: unknown) => boolean): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await call(attempt);
    } catch (error) {
      if (attempt === RETRIES || isFinal(error)) throw error;
      await setTimeout(FIRST_PAUSE_MS * 2 ** attempt);
    }
  }
}

async function findMarked({ client }: Api, channel: string, mark: string): Promise<string | undefined> {
  const { messages = [] } = await client.conversations.history({ channel, limit: SEARCHED_MESSAGES });
  return messages.find(({ blocks }) => blocks?.[0]?.block_id === mark)?.ts;
}

/**
 * Slack has no key against double posts. So whenever an earlier try may have got through, the conversation is searched
 * for the mark first. Returns the message's `ts`, and whether it was found, and so may say something older.
 */
export function postOnce(
  api: Api,
  to: { channel: string; thread?: string | undefined },
  message: Message,
  mark: string,
  triedBefore: boolean,
) {
  const { channel, thread } = to;
  // A reply that is not also sent to the conversation is missing from its history, where the mark is looked for.
  const where = thread ? ({ channel, thread_ts: thread, reply_broadcast: true } as const) : { channel };
  return retrying(
    async (attempt) => {
      const found = triedBefore || attempt > 0 ? await findMarked(api, channel, mark) : undefined;
      if (found) return { ts: found, found: true };
      const { ts } = await api.once.chat.postMessage({ ...where, ...render(message, mark).content, ...NO_PREVIEWS });
      return { ts: ts as string, found: false };
    },
    (error) => refusalOf(error) !== undefined || isRateLimit(error),
  );
}

/** Returns the message's `ts`. */
export async function post(api: Api, channel: string, message: Message): Promise<string> {
  const { ts } = await api.client.chat.postMessage({ channel, ...render(message).content, ...NO_PREVIEWS });
  await attach(api, channel, message);
  return ts as string;
}

/** Sends the file that belongs with a message, if it has one. */
export async function attach({ client }: Api, channel: string, message: Message): Promise<void> {
  const { file } = render(message);
  if (file) await client.filesUploadV2({ channel_id: channel, filename: file.name, content: file.text });
}

/** Answers a command or a click, for that user's eyes only. Bolt's own `respond` neither retries nor survives a restart. */
export async function respond(responseUrl: string, message: Message): Promise<void> {
  const body = JSON.stringify({ ...render(message).content, response_type: 'ephemeral', replace_original: false });
  let status = 0;
  await retrying(
    async () => {
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
      const response = await patientFetch(PATIENCE_MS)(responseUrl, request);
      status = response.status;
      await response.body?.cancel();
      if (!response.ok) throw new Error(`Slack answered a response with status ${status}.`);
    },
    () => status >= 400 && status < 500,
  );
}

/** Asks once for each user: Slack allows only some fifty of these calls a minute. */
export async function openDm({ client, dms }: Api, user: string): Promise<string> {
  const channel = dms.get(user) ?? ((await client.conversations.open({ users: user })).channel?.id as string);
  dms.set(user, channel);
  return channel;
}

/** A mention does not say what kind of conversation it is in, and a group's id looks like a channel's. */
export function isGroupDm({ client, groups }: Api, channel: string): Promise<boolean> {
  const known = groups.get(channel);
  if (known) return known;
  const asking = client.conversations.info({ channel }).then((info) => info.channel?.is_mpim === true);
  groups.set(channel, asking);
  asking.catch(() => true).then((mayChange) => mayChange && groups.delete(channel));
  return asking;
}

/** An event may hold only a stub of a file, or the start of a snippet, so it is always looked up. */
export async function fetchFile({ client, credential }: Api, { name, url: id }: Upload): Promise<Uint8Array> {
  const { file } = await client.files.info({ file: id }).catch((cause) => {
    throw refusalOf(cause) ? new UploadError(DOWNLOAD_FAILED, { cause }) : cause;
  });
  const url = file?.url_private_download ?? file?.url_private ?? '';
  if (!file?.is_external && URL.canParse(url) && credential.isFor(new URL(url)))
    return download({ name, url }, credential);
  throw new UploadError('That file is kept outside Slack. Upload the file itself, or paste the code.');
}
