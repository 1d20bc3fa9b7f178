import { fork } from 'node:child_process';
import { createRequire } from 'node:module';
import { InputError } from '../../common/index.js';
import type { Job, Message, Published, Review, Stage } from './job.js';
import { deleteUnpacked } from './uploads.js';

/** Built, since Node cannot load TypeScript even when the caller runs from source. */
const MAIN = '#root/dist/core/course/publishing/job-main.js';
const ENDED_EARLY =
  'The work ended early, as it does when the machine runs out of memory. Try again, or with fewer problems at once.';

/**
 * In a process and not a thread: it can be killed at any moment, even within a call to SQLite, and an upload that uses
 * up its memory does not take the service with it. Its sandboxes die with it.
 */
export async function runJob(
  job: Job,
  onStage: (stage: Stage) => void,
  signal: AbortSignal,
): Promise<Review | Published> {
  signal.throwIfAborted();
  const child = fork(createRequire(import.meta.url).resolve(MAIN), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const kill = () => child.kill('SIGKILL');
  signal.addEventListener('abort', kill);
  const last = await new Promise<Exclude<Message, { stage: Stage }>>((resolve) => {
    let ending: Exclude<Message, { stage: Stage }> = { refusal: ENDED_EARLY };
    child.on('message', (message: Message) => {
      if ('stage' in message) onStage(message.stage);
      else if ('result' in message || !('result' in ending)) ending = message;
    });
    child.on('error', (error) => resolve({ fault: error.message })).on('close', () => resolve(ending));
    // If it has died already, `close` says so.
    child.send(job, () => {});
  });
  signal.removeEventListener('abort', kill);
  await deleteUnpacked();
  if ('result' in last) return last.result;
  signal.throwIfAborted();
  throw 'refusal' in last ? new InputError(last.refusal) : new Error(last.fault);
}
