import type { Mask } from '../course/problem.js';
import type { Store } from './store.js';

export function upsertMask({ db }: Store, submissionId: number, mask: Mask | null): void {
  db.prepare('INSERT OR REPLACE INTO masks (submission_id, mask) VALUES (?, ?)').run(submissionId, mask);
}
