import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { LANGUAGES, SandboxError } from '../../sandboxes/sandbox.js';
import { DEFAULT_SEARCH, type SearchOptions } from '../common/search-options.js';
import { JobLost } from '../common/thread.js';
import { FLOOR_SECONDS, shorten } from './budget.js';
import type { Machine } from './machine.js';
import { createScheduler, type Task } from './scheduler.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** The tasks here only take time, so a machine is no more than its size. */
const machineOf = (threads: number, languages = LANGUAGES as Machine['languages']) =>
  ({ threads, languages }) as Machine;
const pass = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000);

function open(home: Machine, others: Machine[] = []) {
  const scheduler = createScheduler(home, () => others);
  const started: string[] = [];
  const places: Machine[] = [];
  function add(name: string, seconds: number, more: Partial<Task<string>> = {}, faults: Error[] = []) {
    const ticket = scheduler.submit({
      kind: 'search',
      language: 'c',
      forStudent: true,
      ...more,
      async run(machine) {
        started.push(name);
        places.push(machine);
        await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
        if (faults.length > 0) throw faults.shift();
        return name;
      },
    });
    return { ...ticket, result: ticket.result.catch((error: Error) => error) };
  }
  return { scheduler, started, places, add };
}

describe('the scheduler', () => {
  it('starts a mask at once, and searches in order of arrival with students first', async () => {
    const { add, started, scheduler } = open(machineOf(1));
    const tickets = [add('a', 5), add('staff', 5, { forStudent: false }), add('b', 5), add('c', 5)];
    add('mask', 1, { kind: 'grade' });
    expect(tickets.map(({ place }) => place())).toEqual([0, 1, 1, 2]);
    expect(scheduler.load()).toEqual({ grading: 1, searching: 1, waiting: 3 });
    await pass(20);
    expect(started).toEqual(['a', 'mask', 'b', 'c', 'staff']);
  });

  it('starts no search while a mask waits', async () => {
    const { add, started } = open(machineOf(1));
    for (const name of ['m1', 'm2']) add(name, 1, { kind: 'grade' });
    add('m3', 1, { kind: 'grade' });
    add('search', 1);
    await pass(1);
    expect(started).toEqual(['m1', 'm2', 'm3', 'search']);
  });

  it.each([
    ["is no student's", { forStudent: false }, 0],
    ['is past its budget', { holdSeconds: 7 }, 7],
  ])('lets one student go past a search that %s', async (_, more, wait) => {
    const { add, started } = open(machineOf(1));
    add('slow', 60, more);
    add('a', 30, { holdSeconds: 1 });
    add('b', 30);
    await pass(wait + 5);
    expect(started).toEqual(['slow', 'a']);
  });

  it('lets a mask go past slow ones, up to twice the slots', async () => {
    const { add, started } = open(machineOf(1));
    for (const name of ['a', 'b', 'c', 'd', 'e']) add(name, 60, { kind: 'grade', holdSeconds: 3 });
    await pass(2);
    expect(started).toEqual(['a', 'b']);
    await pass(20);
    expect(started).toEqual(['a', 'b', 'c', 'd']);
  });

  it('tries once more, at home and ahead of later jobs, when a sandbox or worker is lost', async () => {
    const [home, worker] = [machineOf(1), machineOf(1)];
    const { add, places, started, scheduler } = open(home, [worker]);
    const { result } = add('lost', 1, {}, [new JobLost('gone')]);
    add('a', 2, { homeOnly: true });
    add('b', 1, { homeOnly: true });
    await pass(5);
    expect(await result).toBe('lost');
    expect(started).toEqual(['lost', 'a', 'lost', 'b']);
    expect(places.map((machine) => machine === home)).toEqual([false, true, true, true]);

    const twice = add('twice', 1, {}, [new SandboxError('first'), new SandboxError('second')]);
    const bug = add('bug', 1, {}, [new TypeError('a bug')]);
    await pass(5);
    expect([await twice.result, await bug.result]).toMatchObject([{ message: 'second' }, { message: 'a bug' }]);
    expect(scheduler.faultsInARow).toBe(2);
  });

  it('gives a worker only the languages that it has', () => {
    const [home, worker] = [machineOf(1), machineOf(4, ['python'])];
    const { add, places } = open(home, [worker]);
    for (const language of ['c', 'c', 'python'] as const) add(language, 1, { language });
    expect(places).toEqual([home, worker]);
  });

  it('answers every job in bounded time, within its slots, whatever the load', async () => {
    const job = fc.record({ gap: fc.nat(2), seconds: fc.nat(15), forStudent: fc.boolean(), grade: fc.boolean() });
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 3 }),
      fc.array(job, { maxLength: 40 }),
      async (threads, jobs) => {
        const { add, scheduler } = open(machineOf(threads));
        const checks: Promise<void>[] = [];
        for (const { gap, seconds, forStudent, grade } of jobs) {
          const bounded = forStudent && !grade;
          const asked = Date.now();
          const giveUp = bounded ? { giveUp: { afterSeconds: 20, answer: () => 'skipped' } } : {};
          const { result } = add('done', seconds, { kind: grade ? 'grade' : 'search', forStudent, ...giveUp });
          checks.push(
            result.then((answer) => {
              if (bounded) expect(Date.now() - asked).toBeLessThanOrEqual((20 + seconds) * 1000 + 1);
              else expect(answer).toBe('done');
            }),
          );
          await pass(gap);
          expect(scheduler.load().grading).toBeLessThanOrEqual(2 * threads);
          expect(scheduler.load().searching).toBeLessThanOrEqual(threads + 1);
        }
        await vi.runAllTimersAsync();
        await Promise.all(checks);
        expect(scheduler.load()).toEqual({ grading: 0, searching: 0, waiting: 0 });
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

describe('a budget', () => {
  const options = { ...DEFAULT_SEARCH, proposers: ['peer', 'llm'] } as SearchOptions;

  it.each([
    [0, 0, undefined],
    [1, 0, undefined],
    [0, 2, 3.5],
    [10.5, 0, 3.5],
    [20, 50, FLOOR_SECONDS],
  ])('after %d s of waiting, with %d behind, is %s', (waitedSeconds, waiting, budgetSeconds) => {
    const shortened = shorten(options, { waitedSeconds, waiting, threads: 2 });
    expect(shortened).toEqual(budgetSeconds ? { ...options, budgetSeconds, proposers: ['peer'] } : null);
  });

  it('is never raised to the floor', () => {
    const pressure = { waitedSeconds: 0, waiting: 9, threads: 2 };
    expect(shorten({ ...options, budgetSeconds: 1 }, pressure)?.budgetSeconds).toBe(1);
  });
});
