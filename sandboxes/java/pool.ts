/**
 * JVMs that wait for a request. Starting one and warming its compiler cost more than most hints, so a JVM that has run
 * only inert programs serves another student. Confinement.java says what is inert.
 */
import type { StartJvm } from './jvm.js';
import { type Session, startSession } from './session.js';

/** Compilations before a JVM is handed out. They bring javac's hot paths to the JIT compiler. */
const WARM_ROUNDS = 4;
/** Each holds some 200 MiB. */
const MAX_IDLE = 2;

export interface JvmPool {
  /** Called by a sandbox as it opens. Resolves once a JVM is in sight for it. */
  join(): Promise<void>;
  take(): Promise<Session>;
  /** Called by a sandbox as it closes, with the JVM that it has, and whether it took one. */
  leave(session: Session | null, hasTaken: boolean): Promise<void>;
}

export function createJvmPool(start: StartJvm): JvmPool {
  const idle: Promise<Session>[] = [];
  /** Open sandboxes that have no JVM yet, and those that have one. */
  let [waiting, holding] = [0, 0];

  function add(session: Promise<Session>): void {
    idle.push(session);
    session.catch(() => idle.includes(session) && idle.splice(idle.indexOf(session), 1));
  }

  const close = async (session: Promise<Session>) => (await session.catch(() => null))?.close();

  return {
    async join() {
      // One that is in use mostly comes back before it is needed.
      if (idle.length === 0 && holding === 0) add(startSession(start, WARM_ROUNDS, null));
      waiting++;
      if (holding > 0) return;
      await idle[0]?.catch((error) => {
        waiting--;
        throw error;
      });
    },

    async take() {
      waiting--;
      holding++;
      const session = await idle.shift()?.catch(() => null);
      // Someone is waiting now, so there is no time to warm up.
      return session?.alive ? session : startSession(start, 0, null);
    },

    async leave(session, hasTaken) {
      if (hasTaken) holding--;
      else waiting--;
      const isWanted = waiting + holding > 0 && idle.length < MAX_IDLE;
      const isKept = session?.alive && session.isReusable && isWanted;
      if (isKept)
        add(session.recycle().then((isSound) => (isSound ? session : startSession(start, WARM_ROUNDS, null))));
      else if (waiting > 0 && idle.length === 0) add(startSession(start, WARM_ROUNDS, null));
      const unwanted = waiting + holding > 0 ? [] : idle.splice(0);
      await Promise.all([isKept || session?.close(), ...unwanted.map(close)]);
    },
  };
}
