import { expect, it, onTestFinished, vi } from 'vitest';
import { INDEX_VERSION } from '../../diagnosis/index.js';
import { singleFile } from '../../problem/index.js';
import {
  hasIndex,
  type Store,
  selectHistory,
  selectPendingIds,
  selectProblem,
  selectUngraded,
  upsertProblem,
} from '../../store/index.js';
import {
  AMPLE_SECONDS,
  CORRECT,
  type Files,
  ONE_BUG,
  TWO_BUGS,
  UNVARIED_COURSE,
  writeFiles,
} from '../../testing/course.js';
import { filesHolding, NOW, temporaryStore } from '../../testing/records.js';
import { forget } from '../../tutor/privacy/forget.js';
import { openTutor } from '../../tutor/tutor.js';
import { importCourse } from '../import.js';
import type { Choices } from '../plan.js';
import { readCourse } from '../read-course.js';
import { createSandboxPool } from '../sandbox-pool.js';
import { gradeInBackground } from './background.js';
import { advanceHistory, finishHistory } from './grading.js';

const ID = 1;
const YAML = 'problems/count-above/problem.yaml';
const QUIET = { progress() {}, say() {} };
const ROWS = [
  { student: 'ann', code: ONE_BUG },
  { student: 'ann', code: CORRECT },
  { student: 'bob', code: TWO_BUGS.replaceAll('value ', 'kept_by_one ').replace('value >', 'kept_by_one >') },
];

function courseOf(rows = ROWS, from = '', to = ''): Files {
  const history = rows.map((row) => `${JSON.stringify({ problem: 'count-above', ...row })}\n`).join('');
  return { ...UNVARIED_COURSE, [YAML]: String(UNVARIED_COURSE[YAML]).replace(from, to), 'history.jsonl': history };
}

const read = (files: Files) => readCourse(writeFiles(files), { problems: ['count-above'], history: true });
const masks = (store: Store) => selectHistory(store, ID).map(({ mask }) => mask);
const isIndexed = (store: Store) => hasIndex(store, { ...selectProblem(store, ID), version: INDEX_VERSION });

/** An import that is stopped as soon as its problem is open. */
async function openOnly(store: Store, files: Files, choices?: Choices): Promise<void> {
  const onOpen = () => Promise.reject(new Error('stopped'));
  await expect(importCourse(store, read(files), { ...QUIET, onOpen }, choices)).rejects.toThrow('stopped');
}

function workOn(store: Store) {
  const pool = createSandboxPool();
  onTestFinished(() => pool.close());
  return { store, pool };
}

it('gives hints while history waits, and the service grades it once students leave it room', async () => {
  const store = temporaryStore();
  await openOnly(store, courseOf());
  let isBusy = true;
  const onFault = vi.fn();
  onTestFinished(gradeInBackground(store, { isBusy: () => isBusy, onFault }));

  const tutor = openTutor({ data: store.folder, oneRequest: true, budgetSeconds: AMPLE_SECONDS });
  onTestFinished(() => tutor.close());
  const { repair } = await tutor.analyst.diagnose(store, selectProblem(store, ID), singleFile(ONE_BUG), tutor.search);
  expect(repair).not.toBeNull();
  expect([masks(store), selectUngraded(store, ID).length]).toEqual([[], 3]);

  isBusy = false;
  await vi.waitUntil(() => selectPendingIds(store).length === 0, { timeout: 120_000 });
  expect([masks(store), isIndexed(store)]).toEqual([['101', '111', '000'], true]);
  expect(onFault).not.toHaveBeenCalled();
  expect((await importCourse(store, read(courseOf()))).problems[0]?.change).toBe('unchanged');
});

it('goes on where it was stopped, and grades nothing twice when two commands meet', async () => {
  const store = temporaryStore();
  await openOnly(store, courseOf(ROWS.slice(0, 2)));
  await advanceHistory(workOn(store), ID);
  await openOnly(store, courseOf());
  const progress = vi.fn();
  const other = temporaryStore(undefined, store.folder);
  await Promise.all([store, other].map((each) => finishHistory(workOn(each), { ...QUIET, progress })));
  expect(progress.mock.calls.filter(([stage]) => stage === 'Grading history').map(([, ...counts]) => counts)).toEqual([
    [0, 1],
    [1, 1],
  ]);
  expect(masks(store)).toEqual(['101', '111', '000']);
});

it('warns of history that cannot be graded, unless its problem was asked for', async () => {
  const store = temporaryStore();
  await openOnly(store, courseOf());
  const work = { store, pool: { ...workOn(store).pool, use: () => Promise.reject(new Error('No library.')) } };
  const say = vi.fn();
  await finishHistory(work, { ...QUIET, say });
  expect(say.mock.calls).toEqual([['The history of count-above stays ungraded: No library.']]);
  await expect(finishHistory(work, QUIET, [ID])).rejects.toThrow('No library.');
});

it('takes in no history for a stored problem whose programs cannot be run', async () => {
  const store = temporaryStore();
  await openOnly(store, courseOf([]));
  const stored = selectProblem(store, ID);
  const settings = { ...stored.problem.settings, flags: ['-no-such-flag'] };
  upsertProblem(store, { ...stored, problem: { ...stored.problem, language: 'c', settings } });
  await expect(importCourse(store, { ...read(courseOf()), problems: [] })).rejects.toThrow('no-such-flag');
  expect(selectPendingIds(store)).toEqual([]);
});

it('erases a student whose attempts are being graded', async () => {
  const store = temporaryStore();
  await openOnly(store, courseOf());
  const finishing = finishHistory(workOn(store), QUIET);
  const receipt = await forget(store, ['bob'], { dryRun: false, block: false, now: NOW, say() {} });
  await finishing;
  expect(receipt.history).toEqual([{ problem: 'count-above', attempts: 1 }]);
  expect([masks(store), isIndexed(store)]).toEqual([['101', '111'], true]);
  expect(filesHolding(store.folder, 'kept_by_one')).toEqual([]);
});

it('keeps in use, during another import, all that still holds', async () => {
  const store = temporaryStore();
  await importCourse(store, read(courseOf(ROWS.slice(0, 2))));

  await openOnly(store, courseOf(ROWS, 'Count the', 'Tally the'));
  expect([masks(store), isIndexed(store)]).toEqual([['101', '111'], true]);

  // What is dropped goes at once, and so does the index that was made of it.
  await openOnly(store, courseOf(ROWS.slice(1)), { drop: 'own' });
  expect([masks(store), isIndexed(store)]).toEqual([['111'], false]);

  // A batch that was graded by the old tests must not be stored under the new ones.
  const work = workOn(store);
  const use: typeof work.pool.use = async (language, job) => {
    await openOnly(
      store,
      courseOf(ROWS, "[])', expect: '0'", "[])', expect: '0'}\n  - {call: 'count_above(0, [1])', expect: '1'"),
    );
    return work.pool.use(language, job);
  };
  await advanceHistory({ store, pool: { ...work.pool, use } }, ID);
  expect([masks(store), selectUngraded(store, ID).length]).toEqual([['1111'], 2]);
});
