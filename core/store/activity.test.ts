import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LEVELS } from '../common/level.js';
import { OUTCOMES } from '../hints/preview.js';
import { singleFile } from '../problem/submission.js';
import { addProblem } from '../testing/log.js';
import { temporaryStore } from '../testing/records.js';
import { iterateThreads, prepareHintCount } from './activity.js';
import { deleteChatContent, deleteStudent } from './erasure.js';
import { expireSubmissions } from './expiry.js';
import { insertHint } from './hints.js';
import { upsertMask } from './masks.js';
import type { Store } from './store.js';
import { enrolStudent, mergeStudents } from './students.js';
import { insertSubmission, selectSubmission } from './submissions.js';

const STEP = fc.record({
  action: fc.constantFrom(
    ...Array(5).fill(['send', 'hint']).flat(),
    ...['send ungraded', 'grade', 'grade', 'drop hint', 'merge', 'erase', 'forget', 'expire'],
  ),
  student: fc.constantFrom('a', 'b', 'c'),
  problem: fc.nat(1),
  pick: fc.nat(),
  at: fc.nat(20),
  code: fc.constantFrom('x', 'y', 'z'),
  marked: fc.record({
    mask: fc.constantFrom(null, '00', '01', '11', '011'),
    suiteId: fc.constantFrom(null, 1, 2),
    outcome: fc.constantFrom(null, ...OUTCOMES),
    mistake: fc.constant(null),
  }),
  level: fc.constantFrom(...LEVELS),
  kind: fc.constantFrom('mask', 'new', 'new', 'again'),
});

function play(store: Store, problems: number[], { action, student, problem, pick, at, code, marked, level, kind }) {
  const studentId = enrolStudent(store, student);
  const ids = store.db.prepare<[], number>('SELECT id FROM submissions').pluck().all();
  const submissionId = ids[pick % ids.length];
  if (action.startsWith('send')) {
    const sent = { studentId, problemId: problems[problem], channel: 'dm', submittedAt: at };
    const id = insertSubmission(store, { ...sent, files: singleFile(code) });
    if (action === 'send') upsertMask(store, id, marked);
  }
  if (submissionId === undefined) return;
  const about = { ...selectSubmission(store, submissionId), submissionId, requestId: null };
  if (action === 'hint') insertHint(store, { ...about, level, kind, text: '', deliveredAt: at });
  if (action === 'grade') upsertMask(store, submissionId, marked);
  if (action === 'drop hint') store.db.prepare('DELETE FROM hints WHERE level = ?').run(level);
  if (action === 'merge' && about.studentId !== studentId) mergeStudents(store, studentId, about.studentId);
  if (action === 'erase') deleteChatContent(store, studentId, at);
  if (action === 'forget') deleteStudent(store, studentId);
  if (action === 'expire') expireSubmissions(store, at, 3);
}

/** The same figures, from the tables that are written directly. */
function plainly({ db }: Store, from: number) {
  const masks = new Map(
    db
      .prepare('SELECT * FROM masks')
      .all()
      .map((row) => [row.submission_id, row]),
  );
  const hints = db.prepare('SELECT * FROM hints').all();
  const sent = db.prepare('SELECT * FROM submissions ORDER BY id').all();
  const threadOf = (one) =>
    sent.filter((each) => each.student_id === one.student_id && each.problem_id === one.problem_id);
  const passes = (id: number) => masks.get(id)?.mask?.includes('0') === false;
  const isAdvice = (hint) => hint.level !== 'tests' && masks.get(hint.submission_id)?.outcome === 'none';
  const read = sent.filter(
    (one) =>
      masks.has(one.id) &&
      masks.get(one.id).outcome !== 'language' &&
      threadOf(one).some((each) => each.submitted_at >= from) &&
      !threadOf(one).some((each) => each.id > one.id && each.submitted_at < from && passes(each.id)),
  );
  const graded = read.map((one) => {
    const { mask, suite_id: suiteId, outcome } = masks.get(one.id);
    const told = hints.filter((hint) => hint.submission_id === one.id);
    const heights = told.map((hint) => (isAdvice(hint) ? 0 : LEVELS.indexOf(hint.level)));
    return {
      ...{ id: one.id, studentId: one.student_id, problemId: one.problem_id, submittedAt: one.submitted_at },
      ...{ mask, suiteId, outcome, height: told.length > 0 ? Math.max(...heights) : null },
      textId: threadOf(one).find((each) => each.code === one.code).id,
    };
  });
  const shown = hints.filter(
    (hint) => hint.kind === 'new' && hint.delivered_at >= from && !passes(hint.submission_id) && !isAdvice(hint),
  );
  return { graded, counts: LEVELS.map((level) => shown.filter((hint) => hint.level === level).length) };
}

test('what the triggers keep equals the plain computation, through regrading, merging, erasure and retention', () => {
  const store = temporaryStore();
  const problems = [addProblem(store, 'p'), addProblem(store, 'q')];
  const count = prepareHintCount(store);
  const agrees = (steps, from: number) => {
    const span = { from, problemId: null };
    store.db.exec('BEGIN');
    try {
      for (const step of steps) {
        play(store, problems, step);
        const graded = [...iterateThreads(store, span)].flat().sort((a, b) => a.id - b.id);
        expect({ graded, counts: LEVELS.map((level) => count(level, span, 100)) }).toEqual(plainly(store, from));
      }
    } finally {
      store.db.exec('ROLLBACK');
    }
  };
  const steps = fc.array(STEP, { minLength: 10, maxLength: 50, size: 'max' });
  fc.assert(fc.property(steps, fc.constantFrom(0, 10), agrees), { seed: 1, numRuns: 40 });
});
