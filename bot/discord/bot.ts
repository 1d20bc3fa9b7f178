import { once } from 'node:events';
import {
  type APIApplication,
  Client,
  DiscordAPIError,
  Events,
  GatewayCloseCodes,
  GatewayIntentBits,
  OAuth2Routes,
  OAuth2Scopes,
  Partials,
  PermissionFlagsBits,
  PermissionsBitField,
  Routes,
} from 'discord.js';
import { InputError } from '../../core/tutor.js';
import type { Context } from './context.js';
import { commands } from './definitions.js';
import { openInbox } from './inbox.js';

export interface DiscordOptions extends Context {
  token: string;
  /** The address of Discord's HTTP API, without the version, if not the usual one. */
  api?: string | undefined;
}

export interface DiscordBot {
  name: string;
  invite: string;
  /** Whether anyone, and not only its owner, can add the bot to a server. */
  public: boolean;
  /** Resolves, with the reason, if Discord closes the connection for good. Other breaks mend themselves. */
  lost: Promise<InputError>;
  /** Answers the requests in hand, then logs out. */
  stop(): Promise<void>;
}

const PERMISSIONS = [
  PermissionFlagsBits.ViewChannel,
  PermissionFlagsBits.SendMessages,
  PermissionFlagsBits.SendMessagesInThreads,
  PermissionFlagsBits.AttachFiles,
];

const WRONG_TOKEN =
  'Discord refused DISCORD_TOKEN. In the Developer Portal, open your application, then Bot, then Reset Token, and use that. It is not the client secret or the public key.';

/** Checks the token and registers the commands before it logs in: too many logins in a day reset a bot's token. */
export async function startDiscord(options: DiscordOptions): Promise<DiscordBot> {
  const client = createClient(options.api);
  const inbox = openInbox(options);
  client.on(Events.InteractionCreate, inbox.receive);
  client.on(Events.Error, options.onFault);
  const lost = new Promise<InputError>((resolve) => {
    client.once(Events.ShardDisconnect, ({ code }) => resolve(closedBy(code)));
  });

  try {
    const application = await prepareApplication(client, options);
    const [[ready]] = await Promise.all([once(client, Events.ClientReady), client.login(options.token)]);
    return {
      name: ready.user.username,
      invite: inviteLink(application.id),
      public: application.bot_public,
      lost,
      stop: () => inbox.drain().then(() => client.destroy()),
    };
  } catch (error) {
    await client.destroy();
    throw error;
  }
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
  return new Client({
    intents: [GatewayIntentBits.Guilds],
    // Takes a thread that the bot has not seen, and its parent, from the interaction itself.
    partials: [Partials.Channel],
    allowedMentions: { parse: [] },
    rest: api ? { api } : {},
  });
}

async function prepareApplication({ rest }: Client, { token, staffRoles }: DiscordOptions): Promise<APIApplication> {
  rest.setToken(token.replace(/^Bot\s+/i, ''));
  const application = (await rest.get(Routes.currentApplication()).catch(explainFirstRequest)) as APIApplication;
  if (application.interactions_endpoint_url) {
    throw new InputError(
      'Discord sends this application\'s commands to a web address, so Rung would get none. In the Developer Portal, under General Information, empty "Interactions Endpoint URL".',
    );
  }
  await rest.put(Routes.applicationCommands(application.id), { body: commands(staffRoles.length > 0) });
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
