import type { Outcome } from '../hints/index.js';
import type { Mask } from '../problem/index.js';
import type { Store } from './store.js';

/** What is kept of a graded submission for as long as the submission is. */
export interface Marked {
  /** Null if it does not compile. */
  mask: Mask | null;
  /** The tests that the mask is of. This and the outcome are null where they were not recorded. */
  suiteId: number | null;
  outcome: Outcome | null;
  /** As `mistakeOf` gives it. */
  mistake: string | null;
}

export function upsertMask({ db }: Store, submissionId: number, marked: Marked): void {
  db.prepare(
    `INSERT OR REPLACE INTO masks (submission_id, mask, suite_id, outcome, mistake)
     VALUES (@submissionId, @mask, @suiteId, @outcome, @mistake)`,
  ).run({ submissionId, ...marked });
}
