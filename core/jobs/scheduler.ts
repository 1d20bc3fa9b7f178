/** Decides which job runs next, and where. It knows nothing of what a job does. */

import { type Language, SandboxError } from '../../sandboxes/sandbox.js';
import { JobLost } from '../common/index.js';
import { gradingSlots, type Machine, mostGradings, searchSlots } from './machine.js';

/** How things stand as a job starts. */
export interface Pressure {
  waitedSeconds: number;
  /** Students' searches that are still waiting. */
  waiting: number;
  /** Searches at once, on all machines together. */
  threads: number;
}

export interface Task<T> {
  /** Building an index counts as a search. */
  kind: 'grade' | 'search';
  language: Language;
  /** Whether a student waits for it. This may be switched on while it is in the queue. */
  forStudent: boolean;
  /** For work that needs the history, which never leaves this machine. */
  homeOnly?: boolean;
  /** After this long a running job no longer keeps a student's from starting. */
  holdSeconds?: number;
  /** What to answer in its place, if it has not started in time. */
  giveUp?: { afterSeconds: number; answer: () => T };
  run(machine: Machine, pressure: Pressure): Promise<T>;
}

export interface Ticket<T> {
  result: Promise<T>;
  /** Among the waiting jobs of its kind, from 1. It is 0 once the job has started. */
  place(): number;
}

export interface Load {
  grading: number;
  searching: number;
  waiting: number;
}

export interface Scheduler {
  submit<T>(task: Task<T>): Ticket<T>;
  /** To be called when the machines have changed. */
  dispatch(): void;
  load(): Load;
  /** Jobs that have failed for good since the last one that did not. */
  readonly faultsInARow: number;
  /** Jobs that are waiting fail. */
  close(): void;
}

interface Entry {
  task: Task<unknown>;
  since: number;
  retried: boolean;
  overdue: boolean;
  timer?: NodeJS.Timeout | undefined;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

function after(seconds: number | undefined, act: () => void): NodeJS.Timeout | undefined {
  return seconds === undefined ? undefined : setTimeout(act, seconds * 1000);
}

export function createScheduler(home: Machine, others: () => Machine[]): Scheduler {
  /** In order of arrival, with second tries first. */
  let waiting: Entry[] = [];
  const running = new Map<Entry, Machine>();
  let faultsInARow = 0;
  let closed = false;

  const queueOf = (kind: Task<unknown>['kind'], forStudent: boolean) =>
    waiting.filter(({ task }) => task.kind === kind && task.forStudent === forStudent);

  /** The share of the machine's room for such a task that is taken. At 1 it is full. */
  function fullness(machine: Machine, { kind, forStudent }: Task<unknown>): number {
    const alike = [...running].flatMap(([entry, at]) => (at === machine && entry.task.kind === kind ? [entry] : []));
    if (kind === 'grade') {
      const holding = forStudent ? alike.filter(({ overdue }) => !overdue) : alike;
      return Math.max(holding.length / gradingSlots(machine), alike.length / mostGradings(machine));
    }
    if (!forStudent) return alike.length / machine.threads;
    const holding = alike.filter(({ task, overdue }) => task.forStudent && !overdue);
    return Math.max(holding.length / machine.threads, alike.length / searchSlots(machine));
  }

  /** The emptiest. A tie goes to a worker, which has no chat to answer. A second try is made where no network can fail. */
  function machineFor({ task, retried }: Entry): Machine | undefined {
    return [...(task.homeOnly || retried ? [] : others()), home]
      .filter((machine) => machine.languages.includes(task.language) && fullness(machine, task) < 1)
      .sort((a, b) => fullness(a, task) - fullness(b, task))[0];
  }

  function leaveQueue(entry: Entry): void {
    clearTimeout(entry.timer);
    waiting = waiting.filter((each) => each !== entry);
  }

  function enqueue(entry: Entry): void {
    if (closed) {
      entry.reject(new Error('Rung is shutting down.'));
      return;
    }
    waiting = entry.retried ? [entry, ...waiting] : [...waiting, entry];
    const { giveUp } = entry.task;
    entry.timer = after(giveUp?.afterSeconds, () => {
      leaveQueue(entry);
      entry.resolve(giveUp?.answer());
      dispatch();
    });
  }

  async function start(entry: Entry, machine: Machine): Promise<void> {
    leaveQueue(entry);
    running.set(entry, machine);
    entry.overdue = false;
    const hold = after(entry.task.holdSeconds, () => {
      entry.overdue = true;
      dispatch();
    });
    const pressure = {
      waitedSeconds: (performance.now() - entry.since) / 1000,
      waiting: queueOf('search', true).length,
      threads: others().reduce((sum, { threads }) => sum + threads, home.threads),
    };
    try {
      entry.resolve(await entry.task.run(machine, pressure));
      faultsInARow = 0;
    } catch (error) {
      if (!entry.retried && (error instanceof JobLost || error instanceof SandboxError)) {
        entry.retried = true;
        enqueue(entry);
      } else {
        faultsInARow++;
        entry.reject(error);
      }
    }
    clearTimeout(hold);
    running.delete(entry);
    dispatch();
  }

  /** Starts those that there is room for, and says whether that was all. */
  function startAll(entries: Entry[]): boolean {
    return entries
      .map((entry) => {
        const machine = machineFor(entry);
        if (machine) void start(entry, machine);
        return machine;
      })
      .every(Boolean);
  }

  function dispatch(): void {
    // A mask that waits means that the cores are behind, and a search would take more of them.
    if (!startAll(queueOf('grade', true))) return;
    startAll(queueOf('grade', false));
    if (startAll(queueOf('search', true))) startAll(queueOf('search', false));
  }

  return {
    submit<T>(task: Task<T>) {
      const result = new Promise<T>((resolve, reject) => {
        enqueue({ task, since: performance.now(), retried: false, overdue: false, resolve, reject });
      });
      dispatch();
      return { result, place: () => 1 + queueOf(task.kind, task.forStudent).findIndex((each) => each.task === task) };
    },
    dispatch,
    load() {
      const grading = [...running.keys()].filter(({ task }) => task.kind === 'grade').length;
      return { grading, searching: running.size - grading, waiting: waiting.length };
    },
    get faultsInARow() {
      return faultsInARow;
    },
    close() {
      closed = true;
      for (const entry of waiting) {
        leaveQueue(entry);
        entry.reject(new Error('Rung is shutting down.'));
      }
    },
  };
}
