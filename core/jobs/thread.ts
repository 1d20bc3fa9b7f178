import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type { MessagePort } from 'node:worker_threads';
import { Tinypool } from 'tinypool';
import { SandboxError } from '../../sandboxes/sandbox.js';
import { JobLost } from './machine.js';
import type { ThreadResult, ThreadSettings } from './protocol.js';

/** Some ten times what a search holds. A limit also makes V8 collect sooner than it would on a host with much memory. */
const HEAP_MIB = 1024;
/** A thread that is computing may not hear at once that it should close its sandboxes. */
const RELEASE_SECONDS = 5;

/** One worker thread. Once dead it stays so, and whoever holds it starts another. */
export interface Thread {
  readonly alive: boolean;
  /** Calls an export of the thread's module. A call that takes `stuckSeconds` ends the thread. */
  run<T>(name: string, task: unknown, stuckSeconds: number, port?: MessagePort): Promise<T>;
  close(): Promise<void>;
}

export function startThread(module: 'grader' | 'searcher', settings: ThreadSettings): Thread {
  const pool = new Tinypool({
    // A thread cannot load TypeScript, so this is the built file even when the caller runs from source.
    filename: pathToFileURL(createRequire(import.meta.url).resolve(`#root/dist/core/jobs/${module}.js`)).href,
    minThreads: 1,
    maxThreads: 1,
    // The scheduler decides how many.
    concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
    // With atomics an idle thread blocks, and could not go on starting its spare sandbox.
    useAtomics: false,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB },
    workerData: settings,
  });
  const calls = new Set<(error: Error) => void>();
  let ended: Promise<void> | undefined;
  let closing: Promise<void> | undefined;
  const [worker] = pool.threads;
  const exited = new Promise<void>((resolve) => worker?.on('exit', resolve));

  function end(why: string): Promise<void> {
    for (const fail of calls) fail(new JobLost(`The ${module}'s thread ended: ${why}`));
    // After Tinypool's own listeners, which may start a replacement. It would wait for ever for an exit that is past.
    ended ??= sleep(0).then(() => Promise.race([pool.destroy(), exited]));
    return ended;
  }

  // Tinypool does not notice a thread that exits, and reports one that throws as the failure of its task.
  worker?.on('error', (error: Error) => end(error.message));
  worker?.on('exit', () => end('it was stopped.'));
  pool.on('error', (error: Error) => end(error.message));

  function run<T>(name: string, task: unknown, stuckSeconds: number, port?: MessagePort): Promise<T> {
    if (ended) return Promise.reject(new JobLost(`The ${module}'s thread has ended.`));
    return new Promise<T>((resolve, reject) => {
      const watchdog = setTimeout(() => {
        fail(new Error(`The ${module} was stuck for ${stuckSeconds} s.`));
        void end('another job was stuck in it.');
      }, stuckSeconds * 1000);

      function forget(): void {
        clearTimeout(watchdog);
        calls.delete(fail);
      }

      function fail(error: Error): void {
        forget();
        reject(error);
      }

      calls.add(fail);
      pool.run(task, { name, transferList: (port ? [port] : []) as never }).then((outcome: ThreadResult<T>) => {
        if ('sandboxFault' in outcome) return fail(new SandboxError(outcome.sandboxFault));
        forget();
        resolve(outcome.value);
      }, fail);
    });
  }

  return {
    get alive() {
      return !ended && !closing;
    },
    run,
    close() {
      const stop = () => end('it was closed.');
      closing ??= run('release', null, RELEASE_SECONDS).then(stop, stop);
      return closing;
    },
  };
}
