import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { MessagePort, ResourceLimits } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import { ModelWorker } from '../../models/inference/worker.js';
import { disableTelemetry } from '../../models/onnx.js';
import { connect } from './rpc.js';

/** A thread that is computing may not hear at once that it should close its sandboxes. */
const RELEASE_SECONDS = 5;

/** The thread or machine that had a job is gone. The job itself may be sound, so it is worth another try. */
export class JobLost extends Error {
  override name = 'JobLost';
}

/** One worker thread. Once dead it stays so, and whoever holds it starts another. */
export interface Thread<Module extends object> {
  readonly alive: boolean;
  /** Calls exports of the thread's module. A call that takes `stuckSeconds` ends the thread. */
  run<T>(call: (module: BirpcReturn<Module, object>) => Promise<T>, stuckSeconds?: number): Promise<T>;
  /** First calls the module's `release`, if it has one. */
  close(): Promise<void>;
}

/** A thread cannot load TypeScript, so this is the built file even when the caller runs from source. */
const built = (path: string) => pathToFileURL(createRequire(import.meta.url).resolve(`#root/dist/core/${path}.js`));

let inference: Thread<typeof import('./inference/thread.js')> | undefined;

/** Hands the port to the process's one inference thread, which starts when first needed. */
export function joinInference(port: MessagePort): Promise<void> {
  if (!inference?.alive) inference = startThread('common/inference/thread');
  return inference.run(({ serve }) => serve(port));
}

/** What a thread may call on the one that started it. */
const parent = { joinInference };
export type Parent = typeof parent;

/** `path` is the module's, within core. It finds `settings` in its `workerData`. */
export function startThread<Module extends object>(
  path: string,
  settings = {},
  resourceLimits: ResourceLimits = {},
): Thread<Module> {
  const name = path.split('/').at(-1);
  disableTelemetry();
  const worker = new ModelWorker(built('common/thread-main'), {
    workerData: { ...settings, module: built(path).href },
    resourceLimits,
  });
  const module = connect<Module>(worker, parent);
  let running = 0;
  let closing: Promise<void> | undefined;

  async function end(why: string): Promise<void> {
    module.$close(new JobLost(`The ${name}'s thread ended: ${why}`));
    await worker.terminate();
  }
  worker.on('error', (error: Error) => end(error.message));
  worker.on('exit', () => end('it was stopped.'));
  worker.unref();

  const run: Thread<Module>['run'] = async (call, stuckSeconds) => {
    if (module.$closed) throw new JobLost(`The ${name}'s thread has ended.`);
    let watchdog: NodeJS.Timeout | undefined;
    const stuck = new Promise<never>((_, reject) => {
      if (stuckSeconds === undefined) return;
      watchdog = setTimeout(() => {
        reject(new Error(`The ${name} was stuck for ${stuckSeconds} s.`));
        void end('another job was stuck in it.');
      }, stuckSeconds * 1000);
    });
    // Only a thread with work in hand keeps the process alive.
    if (running++ === 0) worker.ref();
    return Promise.race([stuck, call(module)]).finally(() => {
      clearTimeout(watchdog);
      if (--running === 0 && !module.$closed) worker.unref();
    });
  };

  return {
    get alive() {
      return !module.$closed && !closing;
    },
    run,
    close() {
      const stop = () => end('it was closed.');
      const release = () => module.$callRaw({ method: 'release', args: [], optional: true });
      closing ??= run(release, RELEASE_SECONDS).then(stop, stop);
      return closing;
    },
  };
}
