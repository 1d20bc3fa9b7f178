/** A synthetic hint log of any length, written straight to the database: nothing in it was run. */

import { LEVELS, seededRandom } from '../core/common/index.js';
import { exampleProblems } from '../core/course/index.js';
import type { Outcome } from '../core/hints/index.js';
import { type Mask, type Problem, passesAll } from '../core/problem/index.js';
import {
  enrolStudent,
  openStore,
  openSuite,
  openTicket,
  type Store,
  transaction,
  upsertProblem,
} from '../core/store/index.js';

type Random = ReturnType<typeof seededRandom>;

export const DAY_MS = 86_400_000;
export const TERM = { days: 100, students: 600, problems: 25, channels: 6 };

/** Of submissions, except `rated`, which is of hints, and `helpful`, which is of ratings. */
const SHARES = {
  passing: 0.2,
  uncompiled: 0.1,
  resent: 0.1,
  called: 0.005,
  askedAgain: 0.1,
  rated: 0.15,
  helpful: 0.7,
};
const FAILING_OUTCOMES: Outcome[] = ['fix', 'fix', 'fix', 'fix', 'fix', 'step', 'step', 'place', 'none'];
const HINT = [
  '✅❌✅✅❌✅❌ Your code passes 4 of 7 tests.',
  'Test 2: `second_largest([5, 5])` should give `None`, but yours gave `0`.',
  'You are one step away. Look at line 5:',
  '    5 | ans = 0',
  'Have a try and send your code again, or ask for more help.',
].join('\n');

/** Each gains its last test at some point of the term, and so has two suites. */
function addProblems(store: Store, model: Problem) {
  return Array.from({ length: TERM.problems }, (_, i) => {
    const [before, after] = [model.tests.slice(0, -1), model.tests].map((tests) => {
      const problem = { ...model, id: `problem-${i}`, aliases: [], tests };
      const problemId = upsertProblem(store, { problem, sourceHash: '', contentHash: '' });
      return { problemId, suiteId: openSuite(store, { problemId, problem }), tests: tests.length };
    });
    return (progress: number) =>
      (progress < (i + 1) / (TERM.problems + 1) ? before : after) as NonNullable<typeof after>;
  });
}

function randomMask(random: Random, tests: number, canSolve: boolean): Mask | null {
  if (canSolve && random.chance(SHARES.passing)) return '1'.repeat(tests);
  if (random.chance(SHARES.uncompiled)) return null;
  const failed = random.integer(0, tests - 1);
  return Array.from({ length: tests }, (_, i) => (i === failed || random.chance(0.4) ? '0' : '1')).join('');
}

/** Prepared once. The store's own functions would spend most of the time on that. */
function prepareInserts({ db }: Store) {
  return {
    submission: db.prepare(
      `INSERT INTO submissions (student_id, problem_id, channel, submitted_at, code)
       VALUES (@studentId, @problemId, @channel, @at, @code)`,
    ),
    mask: db.prepare('INSERT INTO masks (submission_id, mask, suite_id, outcome) VALUES (?, ?, ?, ?)'),
    hint: db.prepare(
      `INSERT INTO hints
         (course_id, student_id, problem_id, channel, delivered_at, text, submission_id, level, kind, helpful)
       VALUES (@courseId, @studentId, @problemId, @channel, @at, @text, ?, ?, ?, ?)`,
    ),
  };
}

function addHints(store: Store, model: Problem, count: number, end: number): void {
  const random = seededRandom(1);
  const students = Array.from({ length: TERM.students }, (_, i) => enrolStudent(store, `student-${i}`));
  const problems = addProblems(store, model);
  const insert = prepareInserts(store);
  const lastCode = new Map<string, string>();
  const rating = () => (random.chance(SHARES.rated) ? Number(random.chance(SHARES.helpful)) : null);

  for (let added = 0; added < count; ) {
    const at = Math.round(end - (1 - added / count) * TERM.days * DAY_MS);
    const studentId = random.pick(students);
    const { problemId, suiteId, tests } = random.pick(problems)(added / count);
    const channel = `channel-${random.integer(0, TERM.channels - 1)}`;
    const sent = { courseId: store.courseId, studentId, problemId, channel, at, text: HINT };

    const thread = `${studentId} ${problemId}`;
    const code = (random.chance(SHARES.resent) && lastCode.get(thread)) || `${model.reference}# ${at}\n`;
    lastCode.set(thread, code);
    const id = Number(insert.submission.run({ ...sent, code }).lastInsertRowid);
    // Each student never solves a quarter of the problems, so that some are stuck.
    const mask = randomMask(random, tests, (studentId + problemId) % 4 > 0);
    insert.mask.run(id, mask, suiteId, passesAll(mask) ? 'passes' : random.pick(FAILING_OUTCOMES));

    const rungs = LEVELS.slice(0, Math.min(passesAll(mask) ? 1 : random.integer(1, LEVELS.length), count - added));
    insert.hint.run(sent, id, 'tests', 'mask', null);
    for (const level of rungs) insert.hint.run(sent, id, level, 'new', rating());
    if (random.chance(SHARES.askedAgain)) insert.hint.run(sent, id, rungs.at(-1), 'again', rating());
    if (random.chance(SHARES.called)) openTicket(store, id, at);
    added += rungs.length;
  }
}

/** `count` hints, evenly over a term that ends at `end`. Test results sent ahead, and repeats, come on top. */
export function writeLongLog(data: string, count: number, end: number): void {
  const store = openStore(data, undefined, { create: true });
  try {
    store.db.pragma('cache_size = -1000000');
    transaction(store, () => addHints(store, exampleProblems()[0] as Problem, count, end));
  } finally {
    store.db.close();
  }
}
