/** Decides which job runs next, and where. It knows nothing of what a job does. */

import { type Language, SandboxError } from '../../sandboxes/sandbox.js';
import { JobLost } from '../common/index.js';
import { gradingSlots, type Machine, mostGradings, searchSlots } from './machine.js';
import { chooseNext, type Queued } from './order.js';

/** While masks wait, one search at a time still runs once any has waited this long. */
const STARVED_MS = 10_000;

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
  /** Orders students' searches. By default it costs nothing, and has been waited for since it was submitted. */
  queued?: Queued;
  run(machine: Machine): Promise<T>;
}

export interface Ticket<T> {
  result: Promise<T>;
  /** False once the job has started. */
  isWaiting(): boolean;
  /** A job that is still waiting leaves the queue, and fails. One that has started runs to its end. */
  withdraw(): void;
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

interface Entry extends Queued {
  task: Task<unknown>;
  retried: boolean;
  overdue: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

function after(seconds: number | undefined, act: () => void): NodeJS.Timeout | undefined {
  return seconds === undefined ? undefined : setTimeout(act, seconds * 1000);
}

const staysHome = ({ task, retried }: Entry): boolean => task.homeOnly === true || retried;

function needSameMachines(one: Entry, other: Entry): boolean {
  return one.task.language === other.task.language && staysHome(one) === staysHome(other);
}

export function createScheduler(home: Machine, others: () => Machine[]): Scheduler {
  /** In order of arrival, with second tries first. */
  let waiting: Entry[] = [];
  const running = new Map<Entry, Machine>();
  let faultsInARow = 0;
  let searchesStarted = 0;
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
  function machineFor(entry: Entry): Machine | undefined {
    const { task } = entry;
    return [...(staysHome(entry) ? [] : others()), home]
      .filter((machine) => machine.languages.includes(task.language) && fullness(machine, task) < 1)
      .sort((a, b) => fullness(a, task) - fullness(b, task))[0];
  }

  function leaveQueue(entry: Entry): void {
    waiting = waiting.filter((each) => each !== entry);
  }

  function enqueue(entry: Entry): void {
    if (closed) {
      entry.reject(new Error('Rung is shutting down.'));
      return;
    }
    waiting = entry.retried ? [entry, ...waiting] : [...waiting, entry];
  }

  async function start(entry: Entry, machine: Machine): Promise<void> {
    leaveQueue(entry);
    running.set(entry, machine);
    entry.overdue = false;
    const hold = after(entry.task.holdSeconds, () => {
      entry.overdue = true;
      dispatch();
    });
    try {
      entry.resolve(await entry.task.run(machine));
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

  /** Starts those that there is room for, up to `most`, and says whether that was all. */
  function startAll(entries: Entry[], choose = (some: Entry[]) => some[0], most = entries.length): boolean {
    let open = entries;
    let started = 0;
    while (started < most) {
      const entry = open[0]?.retried ? open[0] : choose(open);
      if (!entry) break;
      const machine = machineFor(entry);
      if (machine) {
        started++;
        if (entry.task.kind === 'search') searchesStarted++;
        void start(entry, machine);
      }
      // Where there is no room for one, there is none for any like it.
      open = open.filter((each) => (machine ? each !== entry : !needSameMachines(each, entry)));
    }
    return started === entries.length;
  }

  function dispatch(): void {
    const masksWait = !startAll(queueOf('grade', true));
    const searches = queueOf('search', true);
    const choose = (some: Entry[]) => chooseNext(some, searchesStarted);
    // A mask that waits means that the cores are behind, and a search would take more of them.
    if (masksWait) {
      const isIdle = ![...running.keys()].some(({ task, overdue }) => task.kind === 'search' && !overdue);
      if (isIdle && searches.some(({ since }) => performance.now() - since > STARVED_MS)) startAll(searches, choose, 1);
      return;
    }
    startAll(queueOf('grade', false));
    if (startAll(searches, choose)) startAll(queueOf('search', false));
  }

  return {
    submit<T>(task: Task<T>) {
      const { since = performance.now(), cost = 0 } = task.queued ?? {};
      const result = new Promise<T>((resolve, reject) => {
        enqueue({ task, since, cost, retried: false, overdue: false, resolve, reject });
      });
      dispatch();
      const find = () => waiting.find((each) => each.task === task);
      function withdraw(): void {
        const entry = find();
        if (!entry) return;
        leaveQueue(entry);
        entry.reject(new Error('The job was withdrawn.'));
      }
      return { result, isWaiting: () => find() !== undefined, withdraw };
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
