// People at their Discord clients.
import { DM } from '../../../core/hints/rules/cap.js';
import type { Attached, Person, Place, Platform, Written } from '../../chat/testing/platform.js';
import { buttonOf, type Exchange, type Shown, until } from '../../chat/testing/screen.js';
import { startDiscord } from '../bot.js';
import { NAMES } from '../definitions.js';
import { LIMITS } from '../limits.js';
import type { Option } from './checks.js';
import * as guild from './guild.js';
import { type Account, type Interaction, StandIn, TOKEN } from './stand-in.js';

interface DiscordPlace extends Place {
  own: guild.Channel;
}

export interface DiscordPerson extends Person {
  suggestions(typed: string): Promise<string[]>;
  /** The other entry under the bot's name in the list of mentions. */
  mentionRole(text: string): Written;
  /** The same person, in their direct messages with the bot. */
  inDm(): DiscordPerson;
  /** `/hint-level`. */
  level(values: Record<string, string>): Exchange;
}

export interface Discord extends Platform<DiscordPlace> {
  standIn: StandIn;
  channel(server?: string, type?: number): DiscordPlace;
  thread(parent: DiscordPlace, type?: number): DiscordPlace;
  person(place?: DiscordPlace, options?: Parameters<typeof guild.member>[0]): DiscordPerson;
}

const KIND = { command: 2, button: 3, autocomplete: 4, form: 5 };
const FILE_UPLOAD = 19;
const REPLY = 19;

function exchangeOf({ seen }: Account, interaction?: Interaction): Exchange {
  const before = seen.length;
  return {
    sentAt: performance.now(),
    acknowledged: () => interaction?.callback !== undefined,
    shown: () => seen.slice(before).filter((message) => message.via === 'dm' || message === interaction?.reply),
  };
}

/** A client sends only what the bot has registered. */
function optionsOf(registered: Option[] = [], values: Record<string, string | undefined>): object[] {
  return Object.entries(values).flatMap(([name, value]) => {
    const option = registered.find((each) => each.name === name);
    if (value !== undefined && !option) throw new Error(`The command has no option ${name}.`);
    return value === undefined ? [] : { type: option?.type, name, value, focused: true };
  });
}

function person(discord: StandIn, account: Account, { own: channel }: DiscordPlace): DiscordPerson {
  const { member, seen } = account;
  account.guilds.add(channel.guild_id);
  const interact = (type: number, data: object, from?: Shown) =>
    discord.interact(
      account,
      guild.interactionEvent(type, member, from?.via === 'dm' ? account.dm : channel, data, from?.id),
    );

  function invoke(name: string, values: Record<string, string | undefined>, sub?: string, type = KIND.command) {
    const registered = discord.commands.find((command) => command.name === name)?.options;
    const given = optionsOf(sub ? registered?.find((each) => each.name === sub)?.options : registered, values);
    const options = sub ? [{ type: 1, name: sub, options: given }] : given;
    return interact(type, { id: guild.snowflake(), type: 1, name, options });
  }

  function write(where: guild.Channel, opening: string, text: string, files: Attached[] = [], parent?: Shown): Written {
    let event = guild.messageEvent(
      member.user,
      where,
      opening + text,
      files.map((file) => discord.upload(file)),
    );
    const reference = parent && {
      type: REPLY,
      message_reference: { type: 0, channel_id: where.id, message_id: parent.id },
    };
    event = { ...event, ...reference };
    // Without the Message Content intent, a bot gets the text only of a mention of its own user.
    if (where.guild_id && event.mentions.length === 0) event = { ...event, content: '', attachments: [] };
    let edits = 0;
    const repeat = () => discord.send(edits > 0 ? 'MESSAGE_UPDATE' : 'MESSAGE_CREATE', event);
    repeat();
    return {
      ...exchangeOf(account),
      repeat,
      edit(changed) {
        event = { ...event, content: opening + changed, edited_timestamp: new Date(1000 * ++edits).toISOString() };
        repeat();
        return exchangeOf(account);
      },
    };
  }

  return {
    id: member.user.id,
    seen,
    get dmsClosed() {
      return account.dmsClosed;
    },
    set dmsClosed(closed) {
      account.dmsClosed = closed;
    },
    async form(problem, { code = '', files = [], question = '' }) {
      const command = invoke(NAMES.hint, { problem: problem || undefined });
      const { custom_id, components = [] } = await until(() => command.callback?.data, 2 * discord.ackMs);
      const uploads = files.map((file) => discord.upload(file));
      const fields = components.map(({ type, component: field }) => {
        const typed = { code, question }[String(field?.custom_id)] ?? field?.value ?? '';
        const filled = field?.type === FILE_UPLOAD ? { values: uploads.map(({ id }) => id) } : { value: typed };
        return { type, component: { type: field?.type, custom_id: field?.custom_id, ...filled } };
      });
      const resolved = uploads[0] && { attachments: Object.fromEntries(uploads.map((upload) => [upload.id, upload])) };
      return exchangeOf(account, interact(KIND.form, { custom_id, components: fields, resolved }));
    },
    mention: (text, ...files) => write(channel, `<@${guild.APPLICATION}> `, text, files),
    mentionRole: (text) => write(channel, `<@&${guild.BOT_ROLE.id}> `, text),
    dm: (text, ...files) => write(account.dm, '', text, files),
    reply: (message, text) => write(account.dm, '', text, undefined, message),
    menu(text, author) {
      const target = guild.messageEvent({ ...member.user, id: author?.id ?? member.user.id }, channel, text);
      const data = { id: guild.snowflake(), type: 3, name: NAMES.menu, target_id: target.id };
      return exchangeOf(account, interact(KIND.command, { ...data, resolved: { messages: { [target.id]: target } } }));
    },
    command: (name, problem) => exchangeOf(account, invoke(NAMES.student, { problem }, name)),
    staff: (name, values = {}) => exchangeOf(account, invoke(NAMES.staff, values, name)),
    level: (values) => exchangeOf(account, invoke(NAMES.level, values)),
    press: (message, label) =>
      exchangeOf(account, interact(KIND.button, { component_type: 2, custom_id: buttonOf(message, label) }, message)),
    async open(message, label) {
      const click = interact(KIND.button, { component_type: 2, custom_id: buttonOf(message, label) }, message);
      const form = await until(
        () => click.callback?.data?.custom_id !== undefined && click.callback.data,
        2 * discord.ackMs,
      );
      return (value) => {
        const components = form.components?.map(({ type, component: box }) => ({
          type,
          component: { type: box?.type, custom_id: box?.custom_id, value },
        }));
        return exchangeOf(account, interact(KIND.form, { custom_id: form.custom_id, components }, message));
      };
    },
    async suggestions(problem) {
      const asking = invoke(NAMES.hint, { problem }, undefined, KIND.autocomplete);
      return (await until(() => asking.callback?.data?.choices)).map(({ value }) => value);
    },
    inDm: () => person(discord, account, { own: account.dm, channel: DM, posts: [] }),
    in: (place) => person(discord, account, place as DiscordPlace),
  };
}

export async function openDiscord(): Promise<Discord> {
  const standIn = await new StandIn().listen();

  function place(own: guild.Channel, channel: string): DiscordPlace {
    const posts: Shown[] = [];
    standIn.posts.set(own.id, posts);
    standIn.gateway.addChannel(own);
    return { own, channel, posts };
  }

  function channel(server?: string, type?: number): DiscordPlace {
    const own = guild.textChannel(server, type);
    return place(own, own.id);
  }

  return {
    standIn,
    server: { platform: 'discord', server: guild.GUILD },
    boxChars: LIMITS.textInput,
    serve: { env: { DISCORD_TOKEN: TOKEN }, args: ['--discord-api', standIn.api] },
    startBot: (context) =>
      startDiscord({ ...context, token: TOKEN, api: standIn.api, staffRoles: ['teaching assistant'] }),
    channel,
    thread: (parent, type) => place(guild.threadOf(parent.own, type), parent.channel),
    restrict(where, access) {
      const { own } = where;
      own.permission_overwrites = access === 'public' ? [] : [guild.hiddenFromEveryone(own)];
      standIn.forbidden[access === 'without the bot' ? 'add' : 'delete'](own.id);
      standIn.send('CHANNEL_UPDATE', own);
      return where;
    },
    person(where = channel(), options = {}) {
      const [member, dm] = [guild.member(options), { id: guild.snowflake(), type: 1 }];
      const account: Account = { member, dm, guilds: new Set(), dmsClosed: false, seen: [] };
      standIn.accounts.set(member.user.id, account).set(dm.id, account);
      return person(standIn, account, where);
    },
    reconnect: () => standIn.gateway.reconnect(),
    expireHandles() {
      for (const interaction of standIn.interactions.values()) interaction.expired = true;
    },
  };
}
