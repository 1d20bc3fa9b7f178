import { once } from 'node:events';
import {
  type APIApplication,
  Client,
  DiscordAPIError,
  Events,
  GatewayCloseCodes,
  GatewayIntentBits,
  type Message,
  OAuth2Routes,
  OAuth2Scopes,
  Options,
  type PartialMessage,
  Partials,
  PermissionFlagsBits,
  PermissionsBitField,
  Routes,
  Status,
} from 'discord.js';
import { InputError } from '../../core/common/index.js';
import type { ChatBot, ChatContext } from '../chat/context.js';
import { type Inbox, openInbox } from '../chat/inbox.js';
import { type CatchUp, openCatchUp } from './catch-up.js';
import type { Context } from './context.js';
import { createCourier } from './courier.js';
import { commands } from './definitions.js';
import { isForBot, receiveMessage } from './messages.js';
import { receiveInteraction } from './route.js';

export interface DiscordOptions extends ChatContext, Pick<Context, 'staffRoles'> {
  token: string;
  /** The address of Discord's HTTP API, without the version, if not the usual one. */
  api?: string | undefined;
}

const PERMISSIONS = [
  PermissionFlagsBits.ViewChannel,
  PermissionFlagsBits.SendMessages,
  PermissionFlagsBits.SendMessagesInThreads,
  PermissionFlagsBits.AttachFiles,
  PermissionFlagsBits.ReadMessageHistory,
];

/** Without a privileged intent the bot is not told who leaves a server. So it forgets the members, and asks again. */
const FORGET_MEMBERS_SECONDS = 3600;

const PUBLIC_BOT =
  '\nAnyone can add this bot to a server, though it answers only in those that are linked to a course.';

const WRONG_TOKEN =
  'Discord refused DISCORD_TOKEN. In the Developer Portal, open your application, then Bot, then Reset Token, and use that. It is not the client secret or the public key.';

/** Checks the token and registers the commands before it logs in: too many logins in a day reset a bot's token. */
export async function startDiscord(options: DiscordOptions): Promise<ChatBot> {
  const { tutor, reports, webUrl, staffRoles } = options;
  const client = createClient(options.api);
  const inbox = openInbox();
  const lost = new Promise<InputError>((resolve) => {
    client.once(Events.ShardDisconnect, ({ code }) => resolve(closedBy(code)));
  });

  try {
    const application = await prepareApplication(client, options);
    const api = { rest: client.rest, applicationId: application.id, dms: new Map(), onFault: tutor.onFault };
    const courier = createCourier(client, api, tutor.installation);
    // Before the first event, so that the requests from before a restart keep their places.
    tutor.queue.connect(courier);
    const context = { tutor, reports, webUrl, staffRoles, client, api, courier };
    const catchUp = openCatchUp(context);
    listen(context, inbox, catchUp);
    const [[ready]] = await Promise.all([once(client, Events.ClientReady), client.login(options.token)]);
    const invitation = `To add it to a server, open\n${inviteLink(application.id)}`;
    return {
      greeting: `Logged in to Discord as ${ready.user.username}. ${invitation}${application.bot_public ? PUBLIC_BOT : ''}`,
      isConnected: () => client.ws.shards.every(({ status }) => status === Status.Ready),
      lost,
      stop: () =>
        catchUp
          .stop()
          .then(inbox.drain)
          .then(() => client.destroy()),
    };
  } catch (error) {
    await client.destroy();
    throw error;
  }
}

function listen(context: Context, inbox: Inbox, catchUp: CatchUp): void {
  const { client, tutor } = context;
  async function onMessage(message: Message | PartialMessage): Promise<void> {
    if (!isForBot(message)) return;
    await inbox.receive(`${message.id}:${message.editedTimestamp}`, async () => {
      await receiveMessage(context, message);
      catchUp.heard(message);
    });
  }
  client.on(Events.ShardReady, () => catchUp.start(onMessage));
  client.on(Events.InteractionCreate, (event) => inbox.receive(event.id, () => receiveInteraction(context, event)));
  client.on(Events.MessageCreate, onMessage);
  // A message is also updated when it is pinned, or a link in it gets its preview.
  client.on(Events.MessageUpdate, (_, message) => message.editedTimestamp !== null && onMessage(message));
  client.on(Events.Error, tutor.onFault);
}

/** `Client.generateInvite` would point at the proxy, when there is one. */
function inviteLink(applicationId: string): string {
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: `${OAuth2Scopes.Bot} ${OAuth2Scopes.ApplicationsCommands}`,
    permissions: String(PermissionsBitField.resolve(PERMISSIONS)),
  });
  return `${OAuth2Routes.authorizationURL}?${query}`;
}

function createClient(api: string | undefined): Client {
  const others = {
    interval: FORGET_MEMBERS_SECONDS,
    filter: () => (each: { id: string }) => each.id !== client.user?.id,
  };
  const client: Client = new Client({
    intents: [GatewayIntentBits.Guilds, GatewayIntentBits.GuildMessages, GatewayIntentBits.DirectMessages],
    // Without these, discord.js drops a direct message, or an edit, of which it has nothing in its cache.
    partials: [Partials.Channel, Partials.Message],
    makeCache: Options.cacheWithLimits({ ...Options.DefaultMakeCacheSettings, MessageManager: 0 }),
    sweepers: { ...Options.DefaultSweeperSettings, guildMembers: others },
    rest: api ? { api } : {},
  });
  return client;
}

async function prepareApplication({ rest }: Client, { token }: DiscordOptions): Promise<APIApplication> {
  rest.setToken(token.replace(/^Bot\s+/i, ''));
  const application = (await rest.get(Routes.currentApplication()).catch(explainFirstRequest)) as APIApplication;
  if (application.interactions_endpoint_url) {
    throw new InputError(
      'Discord sends this application\'s commands to a web address, so Rung would get none. In the Developer Portal, under General Information, empty "Interactions Endpoint URL".',
    );
  }
  await rest.put(Routes.applicationCommands(application.id), { body: commands() });
  return application;
}

function explainFirstRequest(cause: Error): never {
  if (cause instanceof DiscordAPIError && cause.status === 401) throw new InputError(WRONG_TOKEN);
  throw new InputError(`Could not reach Discord (${cause.message}). Check the network, then try again.`, { cause });
}

function closedBy(code: number): InputError {
  if (code === GatewayCloseCodes.AuthenticationFailed) return new InputError(WRONG_TOKEN);
  return new InputError(`Discord closed the connection with code ${code} (${GatewayCloseCodes[code]}).`);
}
