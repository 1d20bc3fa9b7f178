/** The workers that the service hears from. With none, or with Redis away, it is simply empty. */
import { readLlmPolicy } from '../../llm/index.js';
import type { Machine } from '../machine.js';
import { addressOf, connect, isTooOld, TOO_OLD, watchConnection } from './connection.js';
import { LOST_BEATS, openRemoteMachine, type RemoteMachine } from './remote-machine.js';
import { BEAT_MS, Beat, beatChannel, Greeting, readMessage, VERSION } from './wire.js';

export interface Fleet {
  /** Those that may be given a job now. */
  machines(): Machine[];
  readonly up: boolean;
  /** Why Redis or a worker is not being used. */
  warnings(): string[];
  close(): void;
}

export interface FleetOptions {
  url: string;
  warn(message: string): void;
  /** Called when there may be more room than before. */
  onChange(): void;
}

/** A worker is either used or refused for as long as it runs. */
type Known = { silence: number } & ({ machine: RemoteMachine; refusal?: never } | { machine?: never; refusal: string });

/** The beat of a worker that can be used, or else why it cannot. */
function admit(name: string, version: string, beat: Beat | undefined, hostedModel: string | null): Beat | string {
  if (version !== VERSION || !beat) {
    return `The worker ${name} runs Rung ${version} and this is ${VERSION}, so it gets no jobs. Install the same version on both.`;
  }
  if (beat.hostedModel !== null && beat.hostedModel !== hostedModel) {
    return `The worker ${name} would send code to ${beat.hostedModel}, of which students are not told, so it gets no jobs. Give it the same RUNG_LLM settings.`;
  }
  return beat;
}

export function openFleet({ url, warn, onChange }: FleetOptions): Fleet {
  const { hostedModel } = readLlmPolicy();
  const redis = connect(url);
  const listener = connect(url);
  const workers = new Map<string, Known>();
  let outage: string | undefined;

  function forget(id: string, why: string): void {
    void workers.get(id)?.machine?.drop(why);
    workers.delete(id);
  }

  function meet({ name, version }: { name: string; version: string }, beat: Beat | undefined): Known {
    const admitted = admit(name, version, beat, hostedModel);
    if (typeof admitted !== 'string') return { silence: 0, machine: openRemoteMachine(redis, admitted, warn) };
    warn(admitted);
    return { silence: 0, refusal: admitted };
  }

  function hear(text: string): void {
    const greeting = readMessage(Greeting, text);
    if (!greeting || redis.status !== 'ready') return;
    const beat = readMessage(Beat, text);
    const known = workers.get(greeting.id) ?? meet(greeting, beat);
    workers.set(greeting.id, known);
    known.silence = 0;
    if (beat) known.machine?.hear(beat);
    onChange();
  }

  function tick(): void {
    for (const [id, known] of workers) {
      known.machine?.tick();
      if (++known.silence < LOST_BEATS) continue;
      if (known.machine && !known.machine.draining) warn(`The worker ${known.machine.name} has gone silent.`);
      forget(id, 'it went silent.');
    }
  }

  function onDown(cause: string): void {
    // One that was away may come back too old, which is news.
    const first = outage === undefined || cause === TOO_OLD;
    outage = `Redis at ${addressOf(url)} cannot be used (${cause}). Until it can, all jobs are run on this machine.`;
    if (first) warn(outage);
    // It may come back empty, and an answer may be missed meanwhile.
    for (const id of workers.keys()) forget(id, 'Redis went away.');
  }

  async function subscribe(): Promise<void> {
    if (await isTooOld(redis)) throw new Error(TOO_OLD);
    await listener.subscribe(beatChannel(redis.options.db));
    outage = undefined;
  }

  function onUp(): void {
    if (redis.status !== 'ready' || listener.status !== 'ready') return;
    subscribe().catch((error: Error) => onDown(error.message));
  }

  for (const connection of [redis, listener]) watchConnection(connection, onUp, onDown);
  listener.on('message', (_channel: string, text: string) => hear(text));
  const ticker = setInterval(tick, BEAT_MS);

  return {
    machines: () => [...workers.values()].flatMap(({ machine }) => (machine?.ready ? machine : [])),
    get up() {
      return outage === undefined && redis.status === 'ready';
    },
    warnings: () => [outage, ...[...workers.values()].map(({ refusal }) => refusal)].flatMap((text) => text ?? []),
    close() {
      clearInterval(ticker);
      // First, so that the queues stay for any other service that uses these workers.
      for (const connection of [redis, listener]) connection.disconnect();
      for (const id of workers.keys()) forget(id, 'Rung is shutting down.');
    },
  };
}
