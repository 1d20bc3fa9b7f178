import type { Edit } from '../../../program/index.js';

/** A mistake that a warning or a fault points to, before it is weighed against the tests. */
export interface Suspect {
  cause: string;
  line: number;
  names?: Record<string, string | undefined>;
  /** Correct programs show this sign too. */
  doubtful?: boolean;
  /** Edits that a TA would suggest even if no test turned. */
  mends?: (Edit | null)[];
  /** Edits that could hide the mistake as well as mend it, so that only the tests can vouch for them. */
  guesses?: (Edit | null)[];
}
