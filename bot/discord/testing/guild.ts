// The one server that the stand-in knows, in the shapes that Discord sends.
export const APPLICATION = '100000000000000001';
export const GUILD = '100000000000000002';
export const TA_ROLE = { id: '100000000000000003', name: 'Teaching Assistant' };
const CATEGORY = '100000000000000004';

const MANAGE_GUILD = 32;

export const BOT_USER = { id: APPLICATION, username: 'Rung', discriminator: '0', bot: true };

let lastId = 200000000000000000n;
export function snowflake(): string {
  return String(++lastId);
}

export type Channel = ReturnType<typeof textChannel>;

/** An ordinary channel's `parent_id` is its category. */
export function textChannel() {
  return { id: snowflake(), type: 0, name: 'help', guild_id: GUILD, parent_id: CATEGORY };
}

export function threadOf(parent: Channel): Channel {
  return { ...textChannel(), type: 11, parent_id: parent.id };
}

export type Member = ReturnType<typeof member>;

export function member({ manager = false, roles = [] as string[] } = {}) {
  return {
    user: { id: snowflake(), username: 'synthetic', discriminator: '0' },
    roles,
    permissions: String(manager ? MANAGE_GUILD : 0),
    joined_at: new Date(0).toISOString(),
  };
}

export function readyEvent(gateway: string) {
  return {
    v: 10,
    user: BOT_USER,
    guilds: [{ id: GUILD, unavailable: true }],
    session_id: snowflake(),
    resume_gateway_url: gateway,
    application: { id: APPLICATION, flags: 0 },
  };
}

/** No channel is announced: the bot must make do with what each interaction says of its own. */
export function guildEvent() {
  const roles = [{ id: GUILD, name: '@everyone' }, TA_ROLE].map((role) => ({ ...role, permissions: '0' }));
  return { id: GUILD, name: 'Course', unavailable: false, roles, channels: [], members: [] };
}

export function botMessage(channel: Channel, content = '') {
  return { id: snowflake(), channel_id: channel.id, type: 20, author: BOT_USER, content, flags: 64 };
}

export function interactionEvent(type: number, from: Member, channel: Channel, data: object) {
  return {
    id: snowflake(),
    token: `token-${snowflake()}`,
    type,
    data,
    version: 1,
    application_id: APPLICATION,
    guild_id: GUILD,
    channel,
    member: from,
    app_permissions: '0',
    entitlements: [],
    authorizing_integration_owners: { 0: GUILD },
    context: 0,
    ...(type === 3 ? { message: botMessage(channel) } : {}),
  };
}
