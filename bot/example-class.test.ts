import { expect, test, vi } from 'vitest';
import { EXAMPLE_COURSE, storeExamples } from '../core/course/examples.js';
import { importCourse } from '../core/course/import.js';
import { readCourse } from '../core/course/read-course.js';
import { replacePending, selectPendingIds, selectProblem, upsertProblem } from '../core/store/index.js';
import { openStore } from '../core/store/store.js';
import { query, temporaryFolder } from '../core/testing/course.js';
import { addProblem } from '../core/testing/log.js';
import { playExampleClass } from '../core/tutor/example-class.js';

test('the synthetic class leaves hints, ratings and a history, and is played once', async () => {
  const data = temporaryFolder();
  const store = openStore(data, undefined, { create: true });
  await importCourse(store, readCourse(EXAMPLE_COURSE, { problems: ['second-largest'], history: false }));
  // As if it had been written in the browser.
  addProblem(store, 'own');
  store.db.close();

  const onFault = vi.fn();
  const first = playExampleClass(data, onFault);
  expect(first.progress()).toEqual({ done: 0, total: 1 });
  await vi.waitUntil(() => !first.progress(), { timeout: 100_000 });
  await first.stop();
  expect(onFault).not.toHaveBeenCalled();
  expect(query(data, 'SELECT 1 FROM hints WHERE helpful IS NOT NULL').length).toBeGreaterThan(2);

  const second = playExampleClass(data, onFault);
  expect(second.progress()).toBeUndefined();
  await second.stop();
});

test('an example that is put back loses the history that was being graded under its edit', () => {
  const data = temporaryFolder();
  storeExamples(data);
  const store = openStore(data);
  const stored = selectProblem(store, 1);
  upsertProblem(store, { ...stored, problem: { ...stored.problem, title: 'Edited' } });
  replacePending(store, 1, [{ code: '1', student: 's', order: 0, source: 'added', mask: '1' }]);
  storeExamples(data);
  expect([selectProblem(store, 1).problem, selectPendingIds(store)]).toEqual([stored.problem, []]);
  store.db.close();
});
