/** A problem's tests as they stood each time that they changed. */

import { hashOf } from '../common/index.js';
import { hintingHash, type Problem } from '../problem/index.js';
import type { StoredProblem } from './problems.js';
import { parseTestKeys } from './shapes.js';
import type { Store } from './store.js';

/** Of the hexadecimal hash of a test: enough to tell one problem's tests apart. */
const TEST_KEY_CHARS = 12;

export interface Suite {
  id: number;
  problemHash: string;
  /** A key for each place in a mask. Null if they were not recorded. */
  tests: string[] | null;
}

export function testKeys({ tests }: Problem): string[] {
  return tests.map(({ input, expected }) => hashOf(input, expected).slice(0, TEST_KEY_CHARS));
}

/** The id of the problem's present suite. */
export function openSuite({ db }: Store, { problemId, problem }: Pick<StoredProblem, 'problemId' | 'problem'>): number {
  const problemHash = hintingHash(problem);
  const known = db
    .prepare('SELECT id FROM suites WHERE problem_id = ? AND problem_hash = ? AND tests IS NOT NULL')
    .pluck()
    .get(problemId, problemHash);
  return (known ??
    db
      .prepare(
        `INSERT INTO suites (problem_id, problem_hash, tests) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET tests = excluded.tests RETURNING id`,
      )
      .pluck()
      .get(problemId, problemHash, JSON.stringify(testKeys(problem)))) as number;
}

/** By id. With null, those of every problem of the course. */
export function selectSuites({ db, courseId }: Store, problemId: number | null): Map<number, Suite> {
  const rows = db
    .prepare<object, Omit<Suite, 'tests'> & { tests: string | null }>(
      `SELECT id, problem_hash AS problemHash, tests FROM suites
       WHERE problem_id IN (SELECT id FROM problems WHERE course_id = @courseId AND id = coalesce(@problemId, id))`,
    )
    .all({ courseId, problemId });
  return new Map(rows.map((row) => [row.id, { ...row, tests: parseTestKeys(row.tests) }]));
}
