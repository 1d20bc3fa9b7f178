/** `rung worker`: takes jobs from a BullMQ queue of its own, and says each second that it is there. */
import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';
import type { Language } from '../../../sandboxes/sandbox.js';
import { InputError } from '../../common/index.js';
import { readLlmPolicy } from '../../llm/index.js';
import { addressOf, connect, isTooOld, PATIENT, queueOf, removeQueue, TOO_OLD, watchConnection } from './connection.js';
import { openOrders } from './orders.js';
import {
  answerKey,
  BEAT_MS,
  type Beat,
  beatChannel,
  MESSAGE_SECONDS,
  Order,
  orderKey,
  QUEUE_PREFIX,
  readMessage,
  VERSION,
} from './wire.js';

/** Every job is taken at once, so that it is named in the beats even if it has to wait for a thread. */
const MAX_HELD = 1000;
/** How long stopping waits for a Redis that does not answer. */
const TIDY_MS = 2000;

export interface WorkerOptions {
  url: string;
  threads: number;
  languages: Language[];
  /** Neither is ever given a student's code. */
  say(message: string): void;
  warn(message: string): void;
}

export interface RunningWorker {
  /** Resolves, with the reason, if waiting for this Redis is of no use. */
  refused: Promise<InputError>;
  /** Takes no more jobs, answers those in hand, and leaves nothing behind. */
  drain(): Promise<void>;
}

export function startWorker({ url, threads, languages, say, warn }: WorkerOptions): RunningWorker {
  const id = randomUUID();
  const name = `${hostname()}:${process.pid}`;
  const { proposes, hostedModel } = readLlmPolicy();
  const self = { id, name, version: VERSION, threads, languages, hostedModel: proposes ? hostedModel : null };
  // Beats have a connection to themselves, so that a large download cannot silence them.
  const [redis, pulse, queueing] = [connect(url), connect(url), connect(url, PATIENT)];
  const orders = openOrders(redis, threads);
  const held = new Map<string, Promise<void>>();
  let draining = false;

  async function beat(answered?: string): Promise<void> {
    if (redis.status !== 'ready' || queueing.status !== 'ready') return;
    const message: Beat = { ...self, draining, held: [...held.keys()], answered };
    // The service takes a missed beat for what it is.
    await pulse.publish(beatChannel(pulse.options.db), JSON.stringify(message)).catch(() => {});
  }

  async function serve(job: string): Promise<void> {
    const order = readMessage(Order, await redis.getdel(orderKey(job)));
    // It has expired, so its service has long since run it elsewhere.
    if (!order) return;
    const started = performance.now();
    const answer = await orders.carryOut(order);
    await redis.set(answerKey(job), JSON.stringify(answer), 'EX', MESSAGE_SECONDS);
    await beat(job);
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    if ('fault' in answer) warn(`a job failed, and goes back to the service: ${answer.fault}`);
    else say(`${order.kind === 'grade' ? 'Graded' : 'Searched'} in ${seconds} s.`);
  }

  function take(job: string): Promise<void> {
    const serving = serve(job)
      .catch((error: Error) => warn(`a job could not be answered: ${error.message}`))
      .finally(() => held.delete(job));
    held.set(job, serving);
    return serving;
  }

  // The service notices a lost job, and BullMQ's own retries would only run it twice.
  const consumer = new Worker(id, (job) => take(job.id as string), {
    connection: queueing,
    prefix: QUEUE_PREFIX,
    concurrency: MAX_HELD,
    skipStalledCheck: true,
    runRetryDelay: BEAT_MS,
  }).on('error', () => {});
  const refused = new Promise<InputError>((refuse) => {
    const server = `Redis at ${addressOf(url)}`;
    watchConnection(
      pulse,
      async () => {
        if (await isTooOld(pulse)) refuse(new InputError(`${server} cannot be used, as ${TOO_OLD}.`));
        else say(`The worker ${name} (Rung ${VERSION}) is taking jobs from ${server}.`);
      },
      (cause) => warn(`${server} cannot be used (${cause}). Check RUNG_REDIS_URL. Trying again each second.`),
    );
  });
  const heart = setInterval(beat, BEAT_MS);

  async function leave(): Promise<void> {
    await consumer.close(true);
    if (redis.status === 'ready') await removeQueue(queueOf(redis, id));
  }

  return {
    refused,
    async drain() {
      draining = true;
      void beat();
      // A job may have been sent just before the service heard.
      await sleep(BEAT_MS);
      while (held.size > 0) await Promise.all(held.values());
      clearInterval(heart);
      await Promise.all([orders.close(), Promise.race([leave(), sleep(TIDY_MS, null, { ref: false })])]);
      for (const connection of [redis, pulse, queueing]) connection.disconnect();
    },
  };
}
