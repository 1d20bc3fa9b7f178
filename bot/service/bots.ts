/** Which chat bots the configuration asks for. A library is loaded only if its platform is used. */
import { InputError } from '../../core/common/index.js';
import type { ChatBot, ChatContext } from '../chat/context.js';
import type { Config } from '../config.js';

/** Other addresses for the platforms' APIs, such as a proxy's. */
export interface ApiAddresses {
  discordApi?: string | undefined;
  slackApi?: string | undefined;
}

export type BotStarter = (context: ChatContext) => Promise<ChatBot>;

function discordBot({ discordToken: token, discordStaffRoles: staffRoles }: Config, api?: string): BotStarter[] {
  if (!token) return [];
  return [async (context) => (await import('../discord/bot.js')).startDiscord({ ...context, token, staffRoles, api })];
}

function slackBots({ slackBotTokens, slackAppTokens }: Config, api?: string): BotStarter[] {
  if (slackBotTokens.length !== slackAppTokens.length) {
    throw new InputError(
      `Slack needs one SLACK_BOT_TOKEN and one SLACK_APP_TOKEN for each workspace, and there are ${slackBotTokens.length} and ${slackAppTokens.length}. See docs/slack.md.`,
    );
  }
  if (new Set(slackBotTokens).size < slackBotTokens.length) {
    throw new InputError('SLACK_BOT_TOKEN lists one token twice. Give each workspace once.');
  }
  return slackBotTokens.map((botToken, index) => async (context) => {
    const appToken = slackAppTokens[index] ?? '';
    return (await import('../slack/bot.js')).startSlack({ ...context, botToken, appToken, api });
  });
}

export function configuredBots(config: Config, { discordApi, slackApi }: ApiAddresses): BotStarter[] {
  return [...discordBot(config, discordApi), ...slackBots(config, slackApi)];
}

export function tokensOf({ discordToken, slackBotTokens, slackAppTokens }: Config): string[] {
  return [...(discordToken ? [discordToken] : []), ...slackBotTokens, ...slackAppTokens];
}
