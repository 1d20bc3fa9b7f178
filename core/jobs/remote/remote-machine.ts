/** One `rung worker`, as the service sees it. */

import { randomUUID } from 'node:crypto';
import type { Redis } from 'ioredis';
import { JobLost } from '../../common/index.js';
import type { Diagnosis } from '../../diagnosis/index.js';
import type { Graded, Machine } from '../machine.js';
import { queueOf, removeQueue } from './connection.js';
import { offerText } from './content.js';
import { offerModels } from './models.js';
import { Answer, answerKey, type Beat, MESSAGE_SECONDS, type Order, orderKey, readMessage } from './wire.js';

/** After this many missed beats a worker is given no new job. */
const DOUBT_BEATS = 3;
/** After this many it is taken for dead, and so is a job that its beats have not named. */
export const LOST_BEATS = 8;
/** After losing a job, a worker that is still there gets none for this long, so that a broken one slows few requests. */
const REST_BEATS = 30;

export interface RemoteMachine extends Machine {
  readonly name: string;
  /** Whether it should be given jobs. */
  readonly ready: boolean;
  readonly draining: boolean;
  hear(beat: Beat): void;
  /** To be called once a beat. Beats are counted and not timed, so a pause of this process is not held against it. */
  tick(): void;
  /** Its jobs are lost. */
  drop(why: string): Promise<void>;
}

interface Pending {
  /** Beats since it was queued or last named. Null while its content is being sent. */
  unnamed: number | null;
  answered(): void;
  lose(why: string): void;
}

export function openRemoteMachine(redis: Redis, first: Beat, warn: (message: string) => void): RemoteMachine {
  const { id: worker, name, threads, languages } = first;
  const queue = queueOf(redis, worker);
  const jobs = new Map<string, Pending>();
  let { draining } = first;
  let silence = 0;
  let rest = 0;

  /** Resolves once the worker says that the answer is there. */
  function place(id: string, prepare: () => Promise<Order>): Promise<void> {
    return new Promise((answered, reject) => {
      const job: Pending = { unnamed: null, answered, lose: (why) => reject(new JobLost(why)) };
      jobs.set(id, job);
      const send = async () => {
        const order = await prepare();
        if (!jobs.has(id)) return;
        await redis.set(orderKey(id), JSON.stringify(order), 'EX', MESSAGE_SECONDS);
        await queue.add(order.kind, {}, { jobId: id });
        job.unnamed = 0;
      };
      send().catch(reject);
    });
  }

  async function ask<T>(prepare: () => Promise<Order>, onModelFault?: (message: string) => void): Promise<T> {
    const id = randomUUID();
    try {
      await place(id, prepare);
      const answer = readMessage(Answer, await redis.getdel(answerKey(id)));
      if (!answer) throw new JobLost('its answer could not be read.');
      if ('fault' in answer) throw new JobLost(answer.fault);
      for (const fault of answer.modelFaults) onModelFault?.(`On the worker ${name}: ${fault}`);
      return answer.value as T;
    } catch (error) {
      const message = `The worker ${name} did not finish a job: ${(error as Error).message}`;
      if (rest === 0) warn(`${message} Its jobs are run here.`);
      rest = REST_BEATS;
      throw new JobLost(message, { cause: error });
    } finally {
      jobs.delete(id);
    }
  }

  return {
    name,
    threads,
    languages,
    get ready() {
      return !draining && silence < DOUBT_BEATS && rest === 0;
    },
    get draining() {
      return draining;
    },

    grade: ({ problem, files }) =>
      ask<Graded>(async () => ({ kind: 'grade', problem: await offerText(redis, JSON.stringify(problem)), files })),

    async search(job) {
      const { files, options, graded } = job;
      // Outside `ask`, since a failure to read this is not the worker's.
      const content = await job.content();
      return ask<Diagnosis>(async () => {
        const [problem, index, models] = await Promise.all([
          offerText(redis, JSON.stringify(content.problem)),
          offerText(redis, content.index),
          offerModels(redis, job, content.problem),
        ]);
        return { kind: 'search', problem, index, models, files, options, graded };
      }, job.onModelFault);
    },

    hear(beat) {
      silence = 0;
      draining = beat.draining;
      for (const [id, job] of jobs) {
        if (id === beat.answered) job.answered();
        else if (beat.held.includes(id)) job.unnamed = 0;
      }
    },

    tick() {
      silence++;
      rest = Math.max(0, rest - 1);
      for (const job of jobs.values()) {
        if (job.unnamed !== null && ++job.unnamed >= LOST_BEATS) job.lose('nothing more was heard of it.');
      }
    },

    drop(why) {
      for (const job of jobs.values()) job.lose(why);
      return removeQueue(queue);
    },
  };
}
