import { InputError } from '../../common/index.js';
import type { Desk } from './desk.js';

/** A change that may not be what was meant. Nothing has been changed, and each way in adds how to insist on it. */
export class Unconfirmed extends InputError {
  override name = 'Unconfirmed';
}

export function requireConfirmed({ confirmed }: Pick<Desk, 'confirmed'>, doubt: string): void {
  if (!confirmed) throw new Unconfirmed(`${doubt} Nothing was changed.`);
}

/** Does the work. If it needs confirming, the error ends with `how`. */
export function offeringConfirmation<T>(how: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Unconfirmed ? new InputError(`${error.message} If you mean it, ${how}.`) : error;
  }
}
