import type { Tutor } from '../../core/tutor.js';

/** What every handler is given. */
export interface Context {
  tutor: Tutor;
  /** Ids or names of the roles that count as staff. */
  staffRoles: readonly string[];
  /** Called with each failure that is not the user's. */
  onFault: (error: unknown) => void;
}
