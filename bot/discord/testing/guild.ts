// Servers, people and events, in the shapes that Discord sends.
import { SnowflakeUtil } from 'discord.js';

export const APPLICATION = '100000000000000001';
export const GUILD = '100000000000000002';
export const TA_ROLE = { id: '100000000000000003', name: 'Teaching Assistant' };
export const BOT_ROLE = { id: '100000000000000006', name: 'Rung', tags: { bot_id: APPLICATION } };
const CATEGORY = '100000000000000004';
export const OTHER_GUILD = '100000000000000005';
const GUILDS = [GUILD, OTHER_GUILD];

const MANAGE_GUILD = 32;
const VIEW_CHANNEL = 1024;

export const TYPES = { text: 0, thread: 11, privateThread: 12, forum: 15 };
export const isThread = ({ type }: Channel) => type === TYPES.thread || type === TYPES.privateThread;

export const BOT_USER = { id: APPLICATION, username: 'Rung', discriminator: '0', bot: true };

let lastId = 0n;
/** An id holds the time at which it was made. */
export function snowflake(): string {
  const now = SnowflakeUtil.generate();
  lastId = now > lastId ? now : lastId + 1n;
  return String(lastId);
}

export interface Channel {
  id: string;
  type: number;
  name?: string;
  guild_id?: string;
  parent_id?: string;
  permission_overwrites?: object[];
  last_message_id?: string;
}

/** An ordinary channel's `parent_id` is its category. */
export function textChannel(guild = GUILD, type = TYPES.text): Channel {
  return { id: snowflake(), type, name: 'help', guild_id: guild, parent_id: CATEGORY };
}

export function threadOf({ id, guild_id = GUILD }: Channel, type = TYPES.thread): Channel {
  return { id: snowflake(), type, name: 'a thread', guild_id, parent_id: id };
}

/** The role `@everyone` has its server's id. */
export function hiddenFromEveryone({ guild_id }: Channel): object {
  return { id: guild_id, type: 0, allow: '0', deny: String(VIEW_CHANNEL) };
}

export type Member = ReturnType<typeof member>;

export function member({ admin = false, roles = [] as string[] } = {}) {
  return {
    user: { id: snowflake(), username: 'synthetic', discriminator: '0' },
    roles,
    permissions: String(admin ? MANAGE_GUILD : 0),
    joined_at: new Date(0).toISOString(),
  };
}

export function readyEvent(gateway: string): object {
  return {
    v: 10,
    user: BOT_USER,
    guilds: GUILDS.map((id) => ({ id, unavailable: true })),
    session_id: snowflake(),
    resume_gateway_url: gateway,
    application: { id: APPLICATION, flags: 0 },
  };
}

export function guildEvents(known: readonly Channel[]): object[] {
  return GUILDS.map((id) => {
    const roles = [{ id, name: '@everyone' }, TA_ROLE, BOT_ROLE].map((role) => ({
      ...role,
      permissions: String(VIEW_CHANNEL),
    }));
    const own = known.filter((channel) => channel.guild_id === id);
    const [channels, threads] = [own.filter((each) => !isThread(each)), own.filter(isThread)];
    return { id, name: 'Course', unavailable: false, roles, channels, threads, members: [] };
  });
}

export function messageEvent(author: Member['user'], channel: Channel, content: string, attachments: object[] = []) {
  return {
    id: snowflake(),
    type: 0,
    channel_id: channel.id,
    channel_type: channel.type,
    guild_id: channel.guild_id,
    author,
    content,
    attachments,
    mentions: content.includes(`<@${APPLICATION}>`) ? [BOT_USER] : [],
    mention_roles: content.includes(`<@&${BOT_ROLE.id}>`) ? [BOT_ROLE.id] : [],
    edited_timestamp: null as string | null,
  };
}

/** In a server it has a member, and in a direct message only a user. */
export function interactionEvent(type: number, from: Member, channel: Channel, data: object, messageId?: string) {
  const { guild_id } = channel;
  return {
    id: snowflake(),
    token: `token-${snowflake()}`,
    type,
    data,
    version: 1,
    application_id: APPLICATION,
    channel: guild_id ? channel : { ...channel, recipients: [from.user] },
    ...(guild_id ? { guild_id, member: from, context: 0 } : { user: from.user, context: 1 }),
    app_permissions: '0',
    entitlements: [],
    authorizing_integration_owners: { 0: guild_id ?? '0' },
    ...(messageId && { message: { ...messageEvent(BOT_USER, channel, ''), id: messageId } }),
  };
}
