/** A sandbox's JVM, replaced when it dies or will not do. */
import { filesOf } from '../files.js';
import { installedLibraries } from '../libraries.js';
import type { Tally } from '../meter.js';
import { SandboxError, type Settings } from '../sandbox.js';
import type { StartJvm } from './jvm.js';
import { besideOf } from './layout.js';
import type { JvmPool } from './pool.js';
import { place } from './protocol.js';
import { type Session, startSession } from './session.js';

export interface Sessions {
  readonly tally: Readonly<Tally>;
  get(settings: Settings, isFit?: (session: Session) => boolean): Promise<Session>;
  /** A JVM that is in the middle of a call is never handed on. */
  close(isIdle: boolean): Promise<void>;
}

export async function openSessions(start: StartJvm, pool: JvmPool): Promise<Sessions> {
  let current: Promise<Session> | undefined;
  /** Each JVM that it has had, with its tally at that time. */
  const held = new Map<Session, number>();
  let closed = false;
  await pool.join();

  async function fitSession(libraries: string | null, isFit: (session: Session) => boolean): Promise<Session> {
    if (closed) throw new SandboxError('The sandbox was closed.');
    current ??= pool.take();
    const session = await current.catch(() => null);
    if (session?.alive && isFit(session) && session.libraries === libraries) return session;
    await session?.close();
    if (closed) throw new SandboxError('The sandbox was closed.');
    current = startSession(start, 0, libraries);
    return current;
  }

  return {
    tally: {
      get spentMs() {
        return [...held].reduce((sum, [{ tally }, from]) => sum + tally.spentMs - from, 0);
      },
    },

    async get(settings, isFit = () => true) {
      const files = filesOf(settings);
      const key = JSON.stringify([files, settings.entry && [settings.entry, settings.prelude]]);
      const isFirst = current === undefined;
      const session = await fitSession(installedLibraries('java', settings), isFit);
      // Replacing a JVM is the program's doing, and counts against its time.
      if (!held.has(session)) held.set(session, isFirst ? session.tally.spentMs : 0);
      const beside = () => besideOf(settings).map(({ text }) => text);
      if (session.files !== key) await session.send(place(files, beside()));
      session.files = key;
      return session;
    },

    async close(isIdle) {
      if (closed) return;
      closed = true;
      const session = await current?.catch(() => null);
      if (!isIdle) await session?.close();
      await pool.leave(session ?? null, current !== undefined);
    },
  };
}
