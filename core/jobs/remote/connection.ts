import { Queue } from 'bullmq';
import { Redis, type RedisOptions } from 'ioredis';
import { QUEUE_PREFIX } from './wire.js';

const RECONNECT_MS = 1000;
/** Finds a connection whose other end has vanished. */
const KEEP_ALIVE_MS = 10_000;
/** Time to send the largest model. */
const COMMAND_MS = 120_000;
/** BullMQ logs each job's id as it passes, and Rung reads none of that. */
const KEPT_EVENTS = 10;

/** A command fails at once while Redis is away, and is never sent later. */
const IMPATIENT: RedisOptions = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: COMMAND_MS };
/** What BullMQ asks of a worker's connection. */
export const PATIENT: RedisOptions = { maxRetriesPerRequest: null };

/** Without its password. */
export function addressOf(url: string): string {
  return new URL(url).host;
}

/** It reconnects for as long as it is open. */
export function connect(url: string, manner = IMPATIENT): Redis {
  const redis = new Redis(url, { retryStrategy: () => RECONNECT_MS, keepAlive: KEEP_ALIVE_MS, ...manner } as never);
  return redis.on('error', () => {});
}

export const TOO_OLD = 'it is too old: Rung needs Redis 6.2 or later, or Valkey';

/** Tries the newest command that Rung uses, since other makers' servers number their versions as they like. */
export function isTooOld(redis: Redis): Promise<boolean> {
  return redis.getdel(`${QUEUE_PREFIX}:probe`).then(
    () => false,
    (error: Error) => /unknown command/i.test(error.message),
  );
}

/** Tells of each change between up and down, and of no repeat. */
export function watchConnection(redis: Redis, onUp: () => void, onDown: (cause: string) => void): void {
  let up: boolean | undefined;
  let cause: string | undefined;
  redis.on('error', (error: NodeJS.ErrnoException) => {
    cause = error.code ?? error.message;
  });
  redis.on('ready', () => {
    [up, cause] = [true, undefined];
    onUp();
  });
  redis.on('reconnecting', () => {
    if (up !== false) onDown(cause ?? 'the connection was closed');
    up = false;
  });
}

/** Each worker has a queue of its own, so that the scheduler alone decides what runs where. */
export function queueOf(redis: Redis, worker: string): Queue {
  const queue = new Queue(worker, {
    connection: redis,
    prefix: QUEUE_PREFIX,
    streams: { events: { maxLen: KEPT_EVENTS } },
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
  });
  return queue.on('error', () => {});
}

/** What is left behind if Redis is away holds only ids. */
export async function removeQueue(queue: Queue): Promise<void> {
  await queue.obliterate({ force: true }).catch(() => {});
  await queue.close().catch(() => {});
}
