import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Worker } from 'node:worker_threads';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { MAX_WAIT_MINUTES } from '../common/defaults.js';
import { singleFile } from '../problem/submission.js';
import { hasIndex, upsertIndex } from '../store/repair-indexes.js';
import {
  CORRECT,
  EVERYTHING,
  importFiles,
  ONE_BUG,
  query,
  temporaryFolder,
  UNVARIED_COURSE,
} from '../testing/course.js';
import { indexKeyOf } from './indexes.js';
import { descendantsOf, MARK, processNamed, signal } from './testing/processes.js';
import { AMPLE, openAnalyst, SLOW_BUG } from './testing/students.js';

const imported = mkdtempSync(join(tmpdir(), 'rung-test-'));
const ONE_PROBLEM = { ...EVERYTHING, problems: ['count-above'] };
beforeAll(() => importFiles(imported, UNVARIED_COURSE, ONE_PROBLEM));
afterAll(() => rmSync(imported, { recursive: true }));

function copy(): string {
  const data = temporaryFolder();
  cpSync(imported, data, { recursive: true });
  return data;
}

const FIXED = { grade: { mask: '101' }, repair: { fix: expect.stringContaining('value > limit') } };

describe('under load', () => {
  it('masks go past a search, those that wait lose nothing by it, and identical programs share', async () => {
    const { ask, analyst } = openAnalyst(imported);
    const slow = ask(SLOW_BUG);
    await vi.waitUntil(() => analyst.load().searching, { timeout: 100_000, interval: 5 });
    // Its sandbox is frozen, so the search lasts for as long as the test needs.
    await processNamed(MARK);
    const frozen = descendantsOf(process.pid);
    signal(frozen, 'SIGSTOP');

    const later = [];
    for (const code of [ONE_BUG, `${ONE_BUG}\n# again`, ONE_BUG, ONE_BUG]) {
      const student = ask(code);
      await vi.waitUntil(() => student.masks.length, { timeout: 100_000 });
      later.push(student);
    }
    expect(await ask(CORRECT).diagnosis).toMatchObject({ grade: { mask: '111' }, repair: null });
    expect(analyst.load()).toEqual({ grading: 0, searching: 1, waiting: 2 });

    // A search leaves the queue only when nobody else shares it.
    for (const { callOff, diagnosis } of later.splice(0, 2)) {
      callOff();
      await expect(diagnosis).rejects.toThrow('Called off');
    }
    expect(analyst.load().waiting).toBe(1);

    signal(frozen, 'SIGCONT');
    const [first, same] = await Promise.all(later.map(({ diagnosis }) => diagnosis));
    expect(first).toMatchObject(FIXED);
    expect(same).toBe(first);
    for (const diagnosis of [first, await slow.diagnosis]) expect(diagnosis).not.toHaveProperty('effort');
  });

  it('a search that has waited too long is given up, and keeps its mask', async () => {
    const { ask, analyst } = openAnalyst(imported);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const running = ask(SLOW_BUG.replace('0.25', '0.9'), { ...AMPLE, budgetSeconds: 60 * MAX_WAIT_MINUTES });
    running.diagnosis.catch(() => {});
    while (analyst.load().searching === 0) await new Promise(setImmediate);
    const late = ask(ONE_BUG);
    while (analyst.load().waiting === 0) await new Promise(setImmediate);
    vi.advanceTimersByTime(60_000 * MAX_WAIT_MINUTES);
    expect(await late.diagnosis).toMatchObject({ grade: { mask: '101' }, repair: null, effort: 'skipped' });
  });
});

it('a killed thread costs a second try', async () => {
  const threads: Worker[] = [];
  const note = (thread: Worker) => threads.push(thread);
  process.on('worker', note);
  onTestFinished(() => void process.off('worker', note));
  const { ask, analyst } = openAnalyst(imported, { keepSpare: true });
  const { diagnosis, masks } = ask(SLOW_BUG);
  for (const stage of ['grading', 'searching'] as const) {
    await vi.waitUntil(() => analyst.load()[stage], { timeout: 100_000, interval: 5 });
    await Promise.all(threads.splice(0).map((thread) => thread.terminate()));
  }
  expect(await diagnosis).toMatchObject(FIXED);
  expect(masks).toEqual(['101']);
  expect(analyst.health()).toMatchObject({ ok: true, redis: 'off' });

  await analyst.close();
  await expect(ask(ONE_BUG).diagnosis).rejects.toThrow('shutting down');
  expect(analyst.health().ok).toBe(false);
});

describe('an index', () => {
  it('is built by warming, while masks go on', async () => {
    const data = copy();
    query(data, 'DELETE FROM repair_indexes');
    const { analyst, store, stored, ask, warnings } = openAnalyst(data);
    const warming = analyst.warm(store);
    expect(analyst.load().searching).toBe(1);
    const { diagnosis } = ask(ONE_BUG);
    await warming;
    expect(hasIndex(store, indexKeyOf(stored))).toBe(true);
    expect(await diagnosis).toMatchObject(FIXED);
    expect(warnings).toEqual([]);
  });

  it('of a history that has been replaced is neither stored nor used', async () => {
    const data = copy();
    const { store, stored, ask } = openAnalyst(data);
    await importFiles(data, { ...UNVARIED_COURSE, 'history.jsonl': '' }, { ...ONE_PROBLEM, drop: 'own' });
    upsertIndex(store, indexKeyOf(stored), '{}');
    expect(hasIndex(store, indexKeyOf(stored))).toBe(false);
    expect(await ask(ONE_BUG).diagnosis).toMatchObject(FIXED);
  });
});

it('a student who is left out teaches that search nothing, and the next one again', async () => {
  const { analyst, store, stored } = openAnalyst(imported);
  const [{ student }] = query(imported, 'SELECT student FROM history WHERE student NOT NULL') as [{ student: string }];
  const proposerWithout = async (without?: string) =>
    (await analyst.diagnose(store, stored, singleFile(ONE_BUG), { ...AMPLE, proposers: ['history'], without })).repair
      ?.proposer;
  expect(await proposerWithout()).toBe('history');
  expect(await proposerWithout(student)).toBeUndefined();
  expect(await proposerWithout('someone else')).toBe('history');
});
