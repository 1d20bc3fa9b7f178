/** The service's thread for pending history. It has a connection to the database and sandboxes of its own. */
import { type Place, withStore } from '../../store/index.js';
import { createSandboxPool } from '../sandbox-pool.js';
import { advanceHistory } from './grading.js';

const pool = createSandboxPool();

export function advance(place: Place, problemId: number): Promise<void> {
  return withStore(place, (store) => advanceHistory({ store, pool }, problemId));
}

/** The step in hand is given up, and is done again by whoever goes on. */
export const release = (): Promise<void> => pool.abort();
