import { SandboxError } from '../../sandboxes/sandbox.js';
import { CACHE_SECONDS } from './cache.js';
import { InputError } from './input-error.js';
import type { Thread } from './thread.js';

/** Threads that each do one job at a time, started when none is free. The caller limits how many are at work. */
export function createThreadPool<Module extends object>(start: () => Thread<Module>) {
  const threads = new Set<Thread<Module>>();
  /** The last to be used is the first to be used again, since its caches are the warmest. */
  let idle: Thread<Module>[] = [];
  const expired = new WeakSet<Thread<Module>>();

  async function retire(thread: Thread<Module>): Promise<void> {
    idle = idle.filter((each) => each !== thread);
    await thread.close();
    threads.delete(thread);
  }

  /** A thread is replaced in time, and with it go its indexes, parsed peers, networks and WebAssembly memory. */
  function add(): Thread<Module> {
    const thread = start();
    threads.add(thread);
    const expire = () => (idle.includes(thread) ? retire(thread) : expired.add(thread));
    setTimeout(expire, CACHE_SECONDS * 1000).unref();
    return thread;
  }

  async function lend<T>(work: (thread: Thread<Module>) => Promise<T>): Promise<T> {
    for (const dead of idle.filter(({ alive }) => !alive)) void retire(dead);
    const thread = idle.pop() ?? add();
    try {
      return await work(thread);
    } catch (error) {
      // A parser that has run out of memory would fail every later job in its thread.
      if (!(error instanceof SandboxError || error instanceof InputError)) expired.add(thread);
      throw error;
    } finally {
      if (thread.alive && !expired.has(thread)) idle.push(thread);
      else void retire(thread);
    }
  }

  return {
    lend,
    /** Starts the first thread ahead of its job. */
    warm() {
      if (threads.size === 0) idle.push(add());
    },
    close: () => Promise.all([...threads].map(retire)),
  };
}
