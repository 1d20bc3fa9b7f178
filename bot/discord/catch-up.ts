/** Reads back the mentions and direct messages that were sent while the bot was away, which Discord does not repeat. */

import { type Channel, DiscordAPIError, type Message, SnowflakeUtil } from 'discord.js';
import { DAY_MS } from '../../core/hints/index.js';
import { bookmarkOf } from '../../core/tutor/index.js';
import type { Context } from './context.js';
import { LIMITS } from './limits.js';

/** By then an answer would only puzzle the student. */
const MAX_AGE_MS = DAY_MS;
/** Each direct message channel costs a call, so only those that have been used this recently are read. */
const RECENT_MS = 14 * DAY_MS;

export interface CatchUp {
  /** For each new session. `take` is given every message since the last one that was heard, in each channel in order. */
  start(take: (message: Message) => Promise<void>): void;
  heard(message: Message): void;
  stop(): Promise<void>;
}

const idAt = (timestamp: number) => SnowflakeUtil.generate({ timestamp, increment: 0n, workerId: 0n, processId: 0n });
const larger = (a: bigint, b: bigint) => (a > b ? a : b);

async function* messagesAfter(channel: Channel | null, id: bigint): AsyncGenerator<Message> {
  if (!channel?.isTextBased() || BigInt(channel.lastMessageId ?? 0) <= id) return;
  for (let after: string | undefined = String(id); after !== undefined; ) {
    const found = await channel.messages.fetch({ after, limit: LIMITS.history, cache: false });
    const page: Message[] = [...found.values()].sort((a, b) => Number(BigInt(a.id) - BigInt(b.id)));
    yield* page;
    after = page[LIMITS.history - 1]?.id;
  }
}

export function openCatchUp({ client, courier: { source }, tutor }: Context): CatchUp {
  const { onFault } = tutor;
  const bookmark = bookmarkOf(tutor.installation, source);
  let reading = Promise.resolve();
  let stopped = false;
  /** Until these have been read, the stored id must stay behind them, or a restart would skip the rest. */
  let gaps = 0;
  /** The same while a channel could not be read. The next session tries again. */
  let isBehind = false;
  let latest = 0n;

  function save(): void {
    try {
      if (gaps === 0 && !isBehind) bookmark.heard(latest);
    } catch (error) {
      onFault(error);
    }
  }

  function fallBehind(error: unknown): void {
    isBehind = true;
    onFault(error);
  }

  async function readChannel(id: string, after: bigint, take: (message: Message) => Promise<void>): Promise<void> {
    // No event keeps a direct message channel up to date while the bot is away.
    const force = client.channels.cache.get(id)?.isDMBased() ?? false;
    for await (const message of messagesAfter(await client.channels.fetch(id, { force }), after)) {
      if (stopped) return;
      await take(message);
    }
  }

  async function readAll(take: (message: Message) => Promise<void>): Promise<void> {
    const last = bookmark.lastHeard();
    latest = larger(latest, last ?? idAt(Date.now()));
    if (last === undefined) return;
    const after = larger(last, idAt(Date.now() - MAX_AGE_MS));
    const direct = bookmark.directChannels(tutor.now() - RECENT_MS);
    for (const id of new Set([...client.channels.cache.keys(), ...direct])) {
      if (stopped) return;
      // Discord lists channels that the bot may not read, too.
      await readChannel(id, after, take).catch((error) => error instanceof DiscordAPIError || fallBehind(error));
    }
  }

  return {
    start(take) {
      gaps++;
      reading = reading.then(async () => {
        isBehind = false;
        await readAll(take).catch(fallBehind);
        if (stopped) return;
        gaps--;
        save();
      });
    },
    heard({ id }) {
      latest = larger(latest, BigInt(id));
      save();
    },
    stop() {
      stopped = true;
      return reading;
    },
  };
}
