import { App, LogLevel, type ReceiverEvent, SocketModeReceiver, webApi } from '@slack/bolt';
import { InputError } from '../../core/common/index.js';
import type { ChatBot, ChatContext } from '../chat/context.js';
import { openInbox } from '../chat/inbox.js';
import { once } from './ack.js';
import { type Api, clientOptions, openApi, refusalOf } from './api.js';
import { createCourier } from './courier.js';
import { listen } from './route.js';

export interface SlackOptions extends ChatContext {
  botToken: string;
  appToken: string;
  /** The address of Slack's Web API, if not the usual one. */
  api?: string | undefined;
}

export const SCOPES = [
  'commands',
  'chat:write',
  'app_mentions:read',
  'im:history',
  'im:write',
  'files:read',
  'files:write',
  'users:read',
  'channels:read',
  'groups:read',
  'mpim:read',
];

/** Some ten weeks of a try a minute. When its retries run out, the socket client gives up for good. */
const SOCKET_RETRIES = 100_000;

const BOT_TOKEN =
  'SLACK_BOT_TOKEN must be the Bot User OAuth Token, which starts with xoxb-. It is under OAuth & Permissions.';
const APP_TOKEN =
  'SLACK_APP_TOKEN must be an App-Level Token, which starts with xapp-, with the scope connections:write. Make one under Basic Information.';

/** Bolt acknowledges an event before its handler runs, and a crash in between would lose it. Here the handler does. */
class CarefulApp extends App {
  override async processEvent(event: ReceiverEvent): Promise<void> {
    if (event.body.type !== 'event_callback') return super.processEvent(event);
    const ack = once(() => event.ack());
    await super.processEvent({ ...event, ack: async () => {}, customProperties: { ack } });
    await ack();
  }
}

function explaining(remedy: string) {
  return (cause: Error): never => {
    if (refusalOf(cause)) throw new InputError(`Slack refused a token (${refusalOf(cause)}). ${remedy}`);
    throw new InputError(`Could not reach Slack (${cause.message}). Check the network, then try again.`, { cause });
  };
}

async function checkBotToken({ client, credential }: Api) {
  if (!credential.token.startsWith('xoxb-')) throw new InputError(BOT_TOKEN);
  const identity = await client.auth.test().catch(explaining(BOT_TOKEN));
  const granted = identity.response_metadata?.scopes ?? SCOPES;
  const missing = SCOPES.filter((scope) => !granted.includes(scope));
  if (missing.length === 0) return identity;
  throw new InputError(
    `The Slack app lacks the scope ${missing.join(' and ')}. Add that under OAuth & Permissions, then reinstall the app.`,
  );
}

/** The socket client would take a wrong token for a passing fault, and try again for ever. */
async function checkAppToken({ appToken, api }: SlackOptions): Promise<void> {
  if (!appToken.startsWith('xapp-')) throw new InputError(APP_TOKEN);
  await new webApi.WebClient(appToken, clientOptions(api)).apps.connections.open().catch(explaining(APP_TOKEN));
}

export async function startSlack(options: SlackOptions): Promise<ChatBot> {
  const { tutor, reports, webUrl, botToken, appToken } = options;
  const api = openApi(botToken, options.api);
  const { team_id: team = '', team: teamName, user, user_id: botUserId, bot_id: botId } = await checkBotToken(api);
  await checkAppToken(options);

  // At its debug level the library prints whole payloads, students' code included.
  const logLevel = LogLevel.ERROR;
  const installerOptions = { clientOptions: clientOptions(options.api, SOCKET_RETRIES) };
  const receiver = new SocketModeReceiver({ appToken, logLevel, installerOptions });
  const authorize = async () => ({ botToken, botId, botUserId });
  const app = new CarefulApp({
    receiver,
    authorize,
    logLevel,
    convoStore: false,
    clientOptions: clientOptions(options.api),
  });
  const inbox = openInbox();
  const courier = createCourier(api, team, tutor.onFault);
  // Before the first event, so that the requests from before a restart keep their places.
  tutor.queue.connect(courier);
  listen(app, { tutor, reports, webUrl, api, courier, team }, inbox);
  await app.start();

  return {
    greeting: `Logged in to Slack as ${user}, in the workspace ${teamName} (${team}).`,
    isConnected: () => receiver.client.websocket?.isActive() ?? false,
    // The library has no event for this. It rejects a promise of its own, which ends the service.
    lost: new Promise(() => {}),
    stop: () => inbox.drain().then(() => receiver.client.disconnect()),
  };
}
