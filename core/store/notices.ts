import type { Store } from './store.js';

/** What a notice promises. */
export interface Terms {
  retentionDays: number;
  hostedModel: string | null;
}

/** Nothing if the student has had no notice, or only one that did not speak of their questions. */
export function selectOptionalTerms({ db }: Store, studentId: number): Terms | undefined {
  return db
    .prepare<[number], Terms>(
      `SELECT retention_days AS retentionDays, hosted_model AS hostedModel FROM notices
       WHERE student_id = ? AND covers_questions`,
    )
    .get(studentId);
}

/** Does nothing if the student has been forgotten since the notice was sent. */
export function upsertTerms({ db }: Store, studentId: number, terms: Terms): void {
  db.prepare(
    'INSERT OR REPLACE INTO notices SELECT id, @retentionDays, @hostedModel, 1 FROM students WHERE id = @studentId',
  ).run({ studentId, ...terms });
}
