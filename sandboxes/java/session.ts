/** The life of one JVM. */
import type { Tally } from '../meter.js';
import { RunnerDied } from '../runner.js';
import { SandboxError } from '../sandbox.js';
import { MEMORY_BYTES, type StartJvm } from './jvm.js';
import { type Compiled, compile, forget, type Job, type Message, warm } from './protocol.js';
import { createReader, encode, mentions } from './wire.js';

/** Requests that one JVM serves. It keeps a little of each in its caches. */
const MAX_REQUESTS = 200;
/** What a class of the JDK throws ever after, if a program's stack overflowed while that was being initialised. */
const DAMAGE = 'NoClassDefFoundError';

/** A JVM that has served other students was not fit for this one's program, and has been closed. */
export class NeedsOwnJvm extends SandboxError {
  override name = 'NeedsOwnJvm';
}

/** A program compiled in one JVM, and gone with it. */
export interface Loaded extends Compiled {
  handle: number;
}

export interface Session {
  readonly alive: boolean;
  readonly tally: Tally;
  /** Whether it may serve another student. */
  readonly isReusable: boolean;
  /** Whether a program has run here. */
  used: boolean;
  /** Whether a program that is not confined may have run here, so that no verdict from this JVM can be trusted. */
  tainted: boolean;
  /** As JSON, the files that it holds now. */
  files?: string | undefined;
  /** The folder of jars that it has mounted. */
  readonly libraries: string | null;
  /** Both reject with `RunnerDied`, which a program can cause, or with `NeedsOwnJvm`. */
  send<Reply>(message: Message<Reply>): Promise<Reply>;
  compile(job: Job): Promise<Loaded>;
  release(handle: number): void;
  /** Forgets every program and file. False if it died of that. */
  recycle(): Promise<boolean>;
  close(): Promise<void>;
}

/** Starts a JVM. If that fails no program is to blame, so the error is not a `RunnerDied`. */
export async function startSession(start: StartJvm, warmRounds: number, libraries: string | null): Promise<Session> {
  const tally = { spentMs: 0 };
  const runner = start(tally, libraries);
  let earlierRequests = 0;
  let isInert = libraries === null;
  const released: number[] = [];
  let handles = 0;

  /** From now on it serves this student alone. One that has served others cannot. */
  async function keepToItself(): Promise<void> {
    isInert = false;
    if (earlierRequests === 0) return;
    await runner.close();
    throw new NeedsOwnJvm('The program needs a JVM of its own.');
  }

  async function send<Reply>({ fields, wallMs, bounds, read }: Message<Reply>): Promise<Reply> {
    try {
      const reply = await runner.ask(encode(fields), wallMs, { ...bounds, memoryBytes: MEMORY_BYTES });
      if (mentions(reply, DAMAGE)) await keepToItself();
      return read(createReader(reply));
    } catch (error) {
      await runner.close();
      throw error;
    }
  }

  await send(warm(warmRounds)).catch((error) => {
    if (!(error instanceof RunnerDied)) throw error;
    throw new SandboxError(`Java did not start. Rung needs JDK 17 or later. ${error.message}`, { cause: error });
  });
  const session: Session = {
    get alive() {
      return runner.alive;
    },
    get isReusable() {
      return isInert && earlierRequests < MAX_REQUESTS;
    },
    tally,
    libraries,
    used: false,
    tainted: false,
    send,
    async compile(job) {
      const handle = ++handles;
      const compiled = await send(compile(handle, job, released.splice(0)));
      if (compiled.runnable && !compiled.inert) await keepToItself();
      return { ...compiled, handle };
    },
    release: (handle) => released.push(handle),
    recycle() {
      earlierRequests++;
      released.length = 0;
      session.files = undefined;
      return send(forget()).then(
        () => true,
        () => false,
      );
    },
    close: () => runner.close(),
  };
  return session;
}
