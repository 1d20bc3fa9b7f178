/** `rung worker` processes on this machine, for measuring what is left for the service to do. */
import { execaNode } from 'execa';
import { InputError } from '../../core/common/index.js';
import { RUNG } from './service.js';

/** Each searches for one student at a time. Returns the way to stop them. */
export function startWorkers(count: number): () => Promise<unknown> {
  if (count > 0 && !process.env.RUNG_REDIS_URL)
    throw new InputError('--workers needs RUNG_REDIS_URL. Start a Redis server, and set that to its address.');
  const options = { stdout: 'ignore', stderr: 'inherit', reject: false } as const;
  const workers = Array.from({ length: count }, () => execaNode(RUNG, ['worker', '--jobs', '1'], options));
  return () => {
    for (const worker of workers) worker.kill('SIGTERM');
    return Promise.all(workers);
  };
}
