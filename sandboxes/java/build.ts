/** Compiles a program for grading, in a JVM whose verdicts on it can be trusted. */

import { RunnerDied } from '../runner.js';
import type { Settings } from '../sandbox.js';
import type { Layout } from './layout.js';
import type { CompilerError } from './protocol.js';
import type { Loaded, Session } from './session.js';
import type { Sessions } from './sessions.js';

export interface Built extends Pick<Loaded, 'handle' | 'confined' | 'sharesJvm'> {
  session: Session;
}

export interface Builder {
  /** The program in the present JVM, or in a new one if that has died. */
  build(): Promise<Built | CompilerError[]>;
  release(): void;
}

export const ENDED_JVM = 'the program ended the Java virtual machine';
export const COMPILER_STUCK: CompilerError = {
  source: -1,
  offset: -1,
  message: 'the program takes too long to compile',
};

export function createBuilder(sessions: Sessions, layout: Layout, settings: Settings): Builder {
  let built: Built | undefined;

  async function build(): Promise<Built | CompilerError[]> {
    if (built?.session.alive) return built;
    const session = await sessions.get(settings, (one) => !one.tainted && !(one.used && built?.confined === false));
    try {
      const job = { mode: 'EXACT', flags: settings.flags, source: layout.text } as const;
      const { runnable, errors, handle, confined, sharesJvm } = await session.compile(job);
      if (!runnable) return errors;
      built = { session, handle, confined, sharesJvm };
      if (confined || !session.used) return built;
      // An unconfined program could search the heap for the inputs of earlier runs.
      await session.close();
      return build();
    } catch (error) {
      if (!(error instanceof RunnerDied)) throw error;
      if (error.limit) return [COMPILER_STUCK];
      // An earlier program may have left this JVM dying. The death of a new one is no program's doing.
      if (session.used) return build();
      throw error;
    }
  }

  return { build, release: () => built?.session.release(built.handle) };
}

/** Marks a JVM before a test or its input enters it. */
export function expose({ session, confined }: Built): void {
  session.used = true;
  session.tainted ||= !confined;
}

/** Compiling tests runs no program, but the program's declarations can make it endless. */
export function unlessStuck(error: unknown): CompilerError[] {
  if (error instanceof RunnerDied && error.limit) return [COMPILER_STUCK];
  throw error;
}
