/** A synthetic hint log of any length, written straight to the database: nothing in it was run. */

import { LEVELS, seededRandom } from '../core/common/index.js';
import { exampleProblems } from '../core/course/index.js';
import type { Problem } from '../core/problem/index.js';
import { enrolStudent, openStore, type Store, transaction, upsertProblem } from '../core/store/index.js';

export const DAY_MS = 86_400_000;
export const TERM = { days: 100, students: 600, problems: 25, channels: 6 };

const MASKS = ['0000000', '1010000', '1011010', '1111011', '1111111'];
const HINT = [
  '✅❌✅✅❌✅❌ Your code passes 4 of 7 tests.',
  'Test 2: `second_largest([5, 5])` should give `None`, but yours gave `0`.',
  'You are one step away. Look at line 5:',
  '    5 | ans = 0',
  'Have a try and send your code again, or ask for more help.',
].join('\n');

function addHints(store: Store, problem: Problem, count: number, end: number): void {
  const { db, courseId } = store;
  const random = seededRandom(1);
  const students = Array.from({ length: TERM.students }, (_, i) => enrolStudent(store, `student-${i}`));
  const problems = Array.from({ length: TERM.problems }, (_, i) =>
    upsertProblem(store, { problem: { ...problem, id: `problem-${i}`, aliases: [] }, sourceHash: '', contentHash: '' }),
  );
  // Prepared once. The store's own functions would spend most of the time on that.
  const addSubmission = db.prepare(
    `INSERT INTO submissions (student_id, problem_id, channel, submitted_at, code)
     VALUES (@student, @problem, @channel, @at, @code)`,
  );
  const addMask = db.prepare('INSERT INTO masks (submission_id, mask) VALUES (?, ?)');
  const addHint = db.prepare(
    `INSERT INTO hints (course_id, student_id, problem_id, submission_id, channel, level, kind, delivered_at, text)
     VALUES (@courseId, @student, @problem, @submission, @channel, @level, @kind, @at, @text)`,
  );
  for (let added = 0; added < count; ) {
    const at = Math.round(end - (1 - added / count) * TERM.days * DAY_MS);
    const channel = `channel-${random.integer(0, TERM.channels - 1)}`;
    const sent = { courseId, student: random.pick(students), problem: random.pick(problems), channel, at, text: HINT };
    const submission = addSubmission.run({ ...sent, code: problem.reference }).lastInsertRowid;
    addMask.run(submission, random.pick(MASKS));
    addHint.run({ ...sent, submission, level: 'tests', kind: 'mask' });
    for (const level of LEVELS.slice(0, Math.min(random.integer(1, LEVELS.length), count - added))) {
      addHint.run({ ...sent, submission, level, kind: 'new' });
      added++;
    }
  }
}

/** `count` hints, evenly over a term that ends at `end`. Each submission also has test results sent ahead, not counted. */
export function writeLongLog(data: string, count: number, end: number): void {
  const store = openStore(data, undefined, { create: true });
  try {
    store.db.pragma('cache_size = -1000000');
    transaction(store, () => addHints(store, exampleProblems()[0] as Problem, count, end));
  } finally {
    store.db.close();
  }
}
