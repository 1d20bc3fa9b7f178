import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { openSandbox } from '../../sandboxes/index.js';
import { type Language, type Sandbox, SandboxError } from '../../sandboxes/sandbox.js';

/** Long-lived sandboxes, one at work on each core. For a course's own files only: a student's request never shares. */
export interface SandboxPool {
  use<T>(language: Language, work: (sandbox: Sandbox) => Promise<T>): Promise<T>;
  /** Drops the work not yet begun. */
  close(): Promise<void>;
  /** Ends the work in hand too, which then fails. */
  abort(): Promise<void>;
}

export function createSandboxPool(): SandboxPool {
  const limit = pLimit(availableParallelism());
  const idle: { language: Language; sandbox: Sandbox }[] = [];
  const running = new Set<Promise<unknown>>();
  const busy = new Set<Sandbox>();
  let aborted = false;

  async function attempt<T>(language: Language, work: (sandbox: Sandbox) => Promise<T>, fresh: boolean): Promise<T> {
    const place = fresh ? -1 : idle.findIndex((entry) => entry.language === language);
    const sandbox = (place >= 0 && idle.splice(place, 1)[0]?.sandbox) || (await openSandbox(language));
    busy.add(sandbox);
    try {
      if (aborted) throw new SandboxError('The sandbox was closed.');
      const result = await work(sandbox);
      idle.push({ language, sandbox });
      return result;
    } catch (error) {
      await sandbox.close();
      // A sandbox that has run thousands of programs gets the benefit of the doubt, so a long import is not lost.
      if (error instanceof SandboxError && place >= 0 && !aborted) return attempt(language, work, true);
      throw error;
    } finally {
      busy.delete(sandbox);
    }
  }

  async function close(): Promise<void> {
    limit.clearQueue();
    await Promise.allSettled(running);
    await Promise.all(idle.splice(0).map(({ sandbox }) => sandbox.close()));
  }

  return {
    use: (language, work) =>
      limit(() => {
        const job = attempt(language, work, false);
        running.add(job);
        return job.finally(() => running.delete(job));
      }),

    close,
    async abort() {
      aborted = true;
      await Promise.all([close(), ...[...busy].map((sandbox) => sandbox.close())]);
    },
  };
}
