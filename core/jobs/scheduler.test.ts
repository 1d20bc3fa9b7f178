import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { LANGUAGES, SandboxError } from '../../sandboxes/sandbox.js';
import { JobLost } from '../common/thread.js';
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
    expect(tickets.map(({ isWaiting }) => isWaiting())).toEqual([false, true, true, true]);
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

  it('keeps one search going while masks never stop waiting', async () => {
    const { add, started } = open(machineOf(2));
    for (let n = 0; n < 100; n++) add('mask', 1, { kind: 'grade' });
    for (const name of ['a', 'b']) add(name, 30);
    await pass(20);
    expect(started.filter((name) => name !== 'mask')).toEqual(['a']);
  });

  it('takes the cheapest of those that can still be in time, and then the late ones', async () => {
    const { add, started } = open(machineOf(1));
    const costing = (cost: number) => ({ queued: { since: performance.now(), cost } });
    add('running', 40);
    add('late', 1, costing(1));
    await pass(30);
    add('dear', 1, costing(3));
    add('cheap', 1, costing(1));
    add('withdrawn', 1, costing(1)).withdraw();
    await pass(20);
    expect(started).toEqual(['running', 'cheap', 'dear', 'late']);
  });

  it('gets to a late search although others never stop coming', async () => {
    const { add, started } = open(machineOf(1));
    add('first', 1);
    add('dear', 1, { queued: { since: performance.now(), cost: 3 } });
    for (let second = 0; second < 310; second += 0.5) {
      add('cheap', 1);
      await pass(0.5);
    }
    expect(started.indexOf('dear')).toBeGreaterThan(300);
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

  it('answers every job, within its slots, whatever the load', async () => {
    const job = fc.record({ gap: fc.nat(2), seconds: fc.nat(15), forStudent: fc.boolean(), grade: fc.boolean() });
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 3 }),
      fc.array(job, { maxLength: 40 }),
      async (threads, jobs) => {
        const { add, scheduler } = open(machineOf(threads));
        const checks: Promise<void>[] = [];
        for (const { gap, seconds, forStudent, grade } of jobs) {
          const { result } = add('done', seconds, { kind: grade ? 'grade' : 'search', forStudent });
          checks.push(result.then((answer) => expect(answer).toBe('done')));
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
