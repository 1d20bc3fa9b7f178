import { openSandbox } from './index.js';
import { type Language, type Sandbox, SandboxError } from './sandbox.js';

/** One unused sandbox for each language in use, so that a runner's start is off the path of a request. */
export interface Spares {
  /** A sandbox that no one has used or will be given. The caller closes it. */
  take(language: Language): Promise<Sandbox>;
  /** Starts one now, ahead of the first `take`. */
  prepare(language: Language): void;
  close(): Promise<void>;
}

export function createSpares(open: (language: Language) => Promise<Sandbox> = openSandbox): Spares {
  const spares = new Map<Language, Promise<Sandbox>>();
  let closed = false;

  function spare(language: Language): Promise<Sandbox> {
    if (closed) throw new SandboxError('Rung is shutting down.');
    const waiting = spares.get(language);
    if (waiting) return waiting;
    const opening = open(language);
    spares.set(language, opening);
    // A failure is not kept: the next request tries again, and gets the error if it is still there.
    opening.catch(() => spares.get(language) === opening && spares.delete(language));
    return opening;
  }

  return {
    async take(language) {
      const opening = spare(language);
      spares.delete(language);
      const sandbox = await opening;
      // Only now, so that the next one's start does not slow this one's.
      if (!closed) void spare(language);
      return sandbox;
    },

    prepare: (language) => void spare(language),

    async close() {
      closed = true;
      const unused = [...spares.values()];
      spares.clear();
      await Promise.allSettled(unused.map(async (opening) => (await opening).close()));
    },
  };
}
