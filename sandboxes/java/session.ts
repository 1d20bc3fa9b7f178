import { filesOf } from '../files.js';
import { installedLibraries } from '../libraries.js';
import type { Tally } from '../meter.js';
import { type Runner, RunnerDied } from '../runner.js';
import { SandboxError, type Settings } from '../sandbox.js';
import { MEMORY_BYTES, type StartJvm } from './jvm.js';
import { besideOf } from './layout.js';
import { type Compiled, compile, type Job, type Message, place, warm } from './protocol.js';
import { createReader, encode } from './wire.js';

/** A program compiled in one JVM, and gone with it. */
export interface Loaded extends Compiled {
  handle: number;
}

/** The life of one JVM. */
export interface Session {
  readonly alive: boolean;
  /** Whether a program has run here. */
  used: boolean;
  /** Whether a program that is not confined may have run here, so that no verdict from this JVM can be trusted. */
  tainted: boolean;
  /** As JSON, the files that it holds now. */
  files?: string;
  /** The folder of jars that it has mounted. */
  readonly libraries: string | null;
  /** Rejects with `RunnerDied`, which a program can cause. */
  send<Reply>(message: Message<Reply>): Promise<Reply>;
  compile(job: Job): Promise<Loaded>;
  release(handle: number): void;
  close(): Promise<void>;
}

/** Starts a JVM. If that fails no program is to blame, so the error is not a `RunnerDied`. */
async function startSession(runner: Runner, warmRounds: number, libraries: string | null): Promise<Session> {
  const released: number[] = [];
  let handles = 0;

  async function send<Reply>({ fields, wallMs, bounds, read }: Message<Reply>): Promise<Reply> {
    try {
      return read(createReader(await runner.ask(encode(fields), wallMs, { ...bounds, memoryBytes: MEMORY_BYTES })));
    } catch (error) {
      await runner.close();
      throw error;
    }
  }

  await send(warm(warmRounds)).catch((error) => {
    if (!(error instanceof RunnerDied)) throw error;
    throw new SandboxError(`Java did not start. Rung needs JDK 17 or later. ${error.message}`, { cause: error });
  });
  return {
    get alive() {
      return runner.alive;
    },
    libraries,
    used: false,
    tainted: false,
    send,
    async compile(job) {
      const handle = ++handles;
      return { ...(await send(compile(handle, job, released.splice(0)))), handle };
    },
    release: (handle) => released.push(handle),
    close: () => runner.close(),
  };
}

/** A sandbox's JVM, replaced when it dies or will not do. */
export interface Sessions {
  readonly tally: Tally;
  get(settings: Settings, isFit?: (session: Session) => boolean): Promise<Session>;
  close(): Promise<void>;
}

export async function openSessions(start: StartJvm, warmRounds: number): Promise<Sessions> {
  const tally = { spentMs: 0 };
  let current = startSession(start(tally, null), warmRounds, null);
  let closed = false;
  await current;
  return {
    tally,
    async get(settings, isFit = () => true) {
      const files = filesOf(settings);
      const libraries = installedLibraries('java', settings);
      const key = JSON.stringify([files, settings.entry && [settings.entry, settings.prelude]]);
      let session = await current.catch(() => null);
      if (!session?.alive || !isFit(session) || session.libraries !== libraries) {
        await session?.close();
        if (closed) throw new SandboxError('The sandbox was closed.');
        // Someone is waiting now, so there is no time to warm up.
        current = startSession(start(tally, libraries), 0, libraries);
        session = await current;
      }
      if (session.files !== key)
        await session.send(
          place(
            files,
            besideOf(settings).map(({ text }) => text),
          ),
        );
      session.files = key;
      return session;
    },
    async close() {
      closed = true;
      await (await current.catch(() => null))?.close();
    },
  };
}
