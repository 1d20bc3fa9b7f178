import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { LEVELS } from '../common/level.js';
import { temporaryFolder } from '../testing/course.js';
import { addProblem, addSubmission } from '../testing/log.js';
import { type LogCursor, type LogFilter, selectChannels, selectLog } from './log.js';
import { openStore, type Store } from './store.js';

function twoCourses(): [Store, Store] {
  const data = temporaryFolder();
  const stores = ['a', 'b'].map((name) => openStore(data, name, { create: true }));
  onTestFinished(() => stores.forEach(({ db }) => void db.close()));
  for (const store of stores) {
    const problems = [addProblem(store, 'p'), addProblem(store, 'q')];
    for (let i = 0; i < 30; i++) {
      const where = { problemId: problems[i % 2] as number, channel: `${store.course}${i % 3}` };
      addSubmission(store, { ...where, student: `s${i % 5}`, at: (i * 7) % 11, mask: '01', levels: [...LEVELS] });
    }
  }
  return stores as [Store, Store];
}

function readAll(store: Store, filter: LogFilter, limit: number, cursor?: LogCursor): number[] {
  const { entries, next } = selectLog(store, filter, limit, cursor);
  return [...entries.map(({ id }) => id), ...(next ? readAll(store, filter, limit, next) : [])];
}

test('under any filter and page size, the pages hold each matching hint of the course once, newest first', () => {
  const [store] = twoCourses();
  const all = selectLog(store, {}, 1000).entries;
  expect(all).toHaveLength(120);
  expect(all).toEqual(all.toSorted((a, b) => b.deliveredAt - a.deliveredAt || b.id - a.id));
  const filters = fc.record(
    {
      problemId: fc.integer({ min: 1, max: 3 }),
      studentId: fc.integer({ min: 1, max: 6 }),
      channel: fc.constantFrom('a0', 'a1', 'b0'),
      level: fc.constantFrom(...LEVELS),
      from: fc.nat(6),
      until: fc.nat(12),
    },
    { requiredKeys: [] },
  );
  const agrees = fc.property(filters, fc.integer({ min: 1, max: 20 }), (filter, limit) => {
    const { from = 0, until = 99, ...equal } = filter;
    const wanted = all
      .filter(({ deliveredAt }) => from <= deliveredAt && deliveredAt < until)
      .filter((entry) => Object.entries(equal).every(([key, value]) => entry[key as keyof typeof equal] === value));
    expect(readAll(store, filter, limit)).toEqual(wanted.map(({ id }) => id));
  });
  fc.assert(agrees, { seed: 1, numRuns: 300 });
  expect(selectChannels(store)).toEqual(['a0', 'a1', 'a2']);
});

test('test results sent ahead of an answer are listed only when asked for', () => {
  const [store] = twoCourses();
  store.db.exec("UPDATE hints SET kind = 'mask' WHERE level = 'tests'");
  expect(readAll(store, {}, 50)).toHaveLength(90);
  expect(readAll(store, { masks: true }, 50)).toHaveLength(120);
});
