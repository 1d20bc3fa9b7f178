/** A request that has been accepted outlasts a full disk, or another process's hold on the database. */
import { setTimeout } from 'node:timers/promises';
import { MAX_WAIT_MINUTES } from '../../common/index.js';
import { isStorageFault } from '../../store/index.js';
import type { Visit } from './visit.js';
import { CalledOff } from './waiting.js';

export const STORAGE_RETRY_MS = 2000;

/**
 * Does `write` again until it is stored, for as long as a student may be kept waiting. At a terminal, where someone
 * can free the space, the first fault is thrown. Throws `CalledOff` if the service stops meanwhile.
 */
export async function untilStored<T>(visit: Visit, write: () => T | Promise<T>): Promise<T> {
  const { turn, request, now, onFault } = visit;
  for (let tries = 1; ; tries++) {
    try {
      return await write();
    } catch (error) {
      const mayWait = turn.stopping && now() < request.acceptedAt + 60_000 * MAX_WAIT_MINUTES;
      if (!mayWait || !isStorageFault(error)) throw error;
      if (tries === 1) onFault(error);
    }
    await setTimeout(STORAGE_RETRY_MS, undefined, { signal: turn.stopping }).catch(() => {
      throw new CalledOff('stopping');
    });
  }
}
