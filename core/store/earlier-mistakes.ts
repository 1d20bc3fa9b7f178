/** Names the mistakes of the submissions that a data folder held before it kept them. */
import type { Database } from 'better-sqlite3';
import { mistakeOf } from '../hints/index.js';
import { selectOptionalDiagnosis } from './analyses.js';
import { selectCoursesWithProblems } from './courses.js';
import { selectProblem } from './problems.js';
import type { Store } from './store.js';
import { selectSubmission } from './submissions.js';

/** The migration that adds `masks.mistake`. */
export const MISTAKES_SCHEMA = 14;

function nameIn(store: Store, problemId: number): void {
  const { db } = store;
  const unnamed = db
    .prepare<[number], { id: number; problemHash: string }>(
      `SELECT id, problem_hash AS problemHash FROM submissions
       JOIN masks ON masks.submission_id = id JOIN analyses ON analyses.submission_id = id
       WHERE problem_id = ? AND mistake IS NULL AND instr(mask, '0') IS NOT 0`,
    )
    .all(problemId);
  const update = db.prepare('UPDATE masks SET mistake = ? WHERE submission_id = ?');
  let stored: ReturnType<typeof selectProblem> | undefined;
  for (const { id, problemHash } of unnamed) {
    let mistake: string | null = null;
    try {
      stored ??= selectProblem(store, problemId);
      const diagnosis = selectOptionalDiagnosis(store, id, problemHash);
      if (diagnosis) mistake = mistakeOf(stored.problem, selectSubmission(store, id).files, diagnosis);
    } catch {
      // A damaged row stays without a name, and must not keep the folder from opening.
    }
    update.run(mistake, id);
  }
}

/** From their stored diagnoses, which may be deleted later. The schema must be the current one. */
export function nameEarlierMistakes(db: Database): void {
  for (const store of selectCoursesWithProblems({ db, folder: '' })) {
    const ids = db.prepare<[number], number>('SELECT id FROM problems WHERE course_id = ?').pluck().all(store.courseId);
    for (const problemId of ids) nameIn(store, problemId);
  }
}
