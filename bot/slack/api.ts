/** The calls that the bot makes to Slack. */
import { setTimeout } from 'node:timers/promises';
import { webApi } from '@slack/bolt';
import { type Message, UploadError } from '../../core/conversation/exchange.js';
import { download } from '../chat/download.js';
import { DOWNLOAD_FAILED } from '../chat/wording.js';
import { render } from './render.js';

export interface Api {
  client: webApi.WebClient;
  /** Repeats nothing, for a post that must not be doubled. */
  once: webApi.WebClient;
  token: string;
  /** Where the token may be sent for a file. */
  fileOrigins: string[];
}

const TIMEOUT_MS = 15_000;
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

export function openApi(token: string, url: string | undefined): Api {
  return {
    client: new webApi.WebClient(token, clientOptions(url)),
    once: new webApi.WebClient(token, clientOptions(url, 0)),
    token,
    fileOrigins: url ? [new URL(url).origin, 'https://files.slack.com'] : ['https://files.slack.com'],
  };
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
export function postOnce(api: Api, channel: string, message: Message, mark: string, triedBefore: boolean) {
  return retrying(
    async (attempt) => {
      const found = triedBefore || attempt > 0 ? await findMarked(api, channel, mark) : undefined;
      if (found) return { ts: found, found: true };
      const { ts } = await api.once.chat.postMessage({ channel, ...render(message, mark).content, ...NO_PREVIEWS });
      return { ts: ts as string, found: false };
    },
    (error) => refusalOf(error) !== undefined,
  );
}

export async function post(api: Api, channel: string, message: Message): Promise<void> {
  await api.client.chat.postMessage({ channel, ...render(message).content, ...NO_PREVIEWS });
  await attach(api, channel, message);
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
      const response = await fetch(responseUrl, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) });
      status = response.status;
      await response.body?.cancel();
      if (!response.ok) throw new Error(`Slack answered a response with status ${status}.`);
    },
    () => status >= 400 && status < 500 && status !== 429,
  );
}

export async function openDm({ client }: Api, user: string): Promise<string> {
  return (await client.conversations.open({ users: user })).channel?.id as string;
}

/** An event may hold only a stub of a file, or the start of a snippet, so it is always looked up. */
export async function fetchFile({ client, token, fileOrigins }: Api, id: string): Promise<Uint8Array> {
  const { file } = await client.files.info({ file: id }).catch((cause) => {
    throw refusalOf(cause) ? new UploadError(DOWNLOAD_FAILED, { cause }) : cause;
  });
  const url = file?.url_private_download ?? file?.url_private ?? '';
  const isSlacks = !file?.is_external && URL.canParse(url) && fileOrigins.includes(new URL(url).origin);
  if (!isSlacks) throw new UploadError('That file is kept outside Slack. Upload the file itself, or paste the code.');
  return download(url, { authorization: `Bearer ${token}` });
}
