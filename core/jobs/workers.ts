import type { RunningWorker, WorkerOptions } from './remote/worker.js';

/** Takes jobs from other machines. Only this loads the queue's libraries, so that other commands do not wait for them. */
export async function joinFleet(options: WorkerOptions): Promise<RunningWorker> {
  return (await import('./remote/worker.js')).startWorker(options);
}
