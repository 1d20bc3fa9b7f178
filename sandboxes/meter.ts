/**
 * Measures a jail from outside, where no program can stop or mislead the measuring. Each runner enforces the exact
 * limits of a test, but a program can signal its runner, so these wider bounds are the ones that always hold.
 *
 * Time is CPU time or sleep. Waiting for a core is neither, so load on the host moves no reading.
 */

import type { Cgroup } from './cgroup.js';
import { holdOver, type Process, processTree } from './processes.js';

/** What all the processes of a jail may use together, while its runner answers one request. */
export interface Bounds {
  memoryBytes: number;
  cpuMs?: number;
  /** Of the processes that start during the request. */
  childCpuMs?: number;
  sleepMs?: number;
}

/** The time that a sandbox's jails have used, CPU and sleep together. It outlives each of them. */
export interface Tally {
  spentMs: number;
}

export interface Meter {
  /** Counts towards these bounds from now until `end`. The one on memory stays in force after that. */
  begin(bounds: Bounds): void;
  end(): void;
  close(): void;
}

/** A look costs up to a millisecond, for a JVM. */
const TICK_MS = 50;
/** Between requests, only something that a program has left behind can grow. */
const IDLE_TICK_MS = 500;
/**
 * Threads too short-lived to be seen twice can use CPU time that no look finds, so a tick at which only such threads
 * run counts as sleep. This many are forgiven in each request, for the processes that start any test.
 */
const FORGIVEN_TICKS = 3;

/** A bound on time that a runner which enforces `limitMs` never reaches, though its own work counts too. */
export function withMargin(limitMs: number): number {
  return 1.5 * limitMs + 500;
}

/** Each count can miss CPU time that another finds, and none counts any twice, so the largest is the best. */
interface CpuCounts {
  /** Misses a child that no one waits for, once it has ended. */
  inherited: number;
  /** Misses what a process uses after the last look at it. */
  sighted: number;
  cgroup: number;
}

function cpuBetween(before: CpuCounts, after: CpuCounts): number {
  return Math.max(after.inherited - before.inherited, after.sighted - before.sighted, after.cgroup - before.cgroup);
}

function sum(processes: readonly Process[], of: (process: Process) => number): number {
  return processes.reduce((total, process) => total + of(process), 0);
}

/** Watches the tree of processes below `root`, and calls `onBreach` when it passes a bound. */
export function startMeter(
  root: number,
  cgroup: Cgroup | undefined,
  tally: Tally,
  onBreach: (bound: 'time' | 'memory') => void,
): Meter {
  let processes: Process[] = [];
  let lookedAt = Number.NEGATIVE_INFINITY;
  let cpu: CpuCounts = { inherited: 0, sighted: 0, cgroup: 0 };
  let bounds: Bounds = { memoryBytes: Number.POSITIVE_INFINITY };
  let request = newRequest();
  let timer: NodeJS.Timeout | undefined;
  const idleTimer = setInterval(() => timer || lookAtMemory(), IDLE_TICK_MS).unref();

  function newRequest() {
    return { cpuAtStart: cpu, elders: new Set(processes.map(({ pid }) => pid)), childCpuMs: 0, sleepMs: 0, blind: 0 };
  }

  function look(): void {
    const known = new Map(processes.map(({ pid, cpuMs }) => [pid, cpuMs]));
    const growth = ({ pid, cpuMs }: Process) => Math.max(0, cpuMs - (known.get(pid) ?? 0));
    const total = ({ cpuMs, reapedCpuMs }: Process) => cpuMs + reapedCpuMs;
    const mostBefore = Math.max(...Object.values(cpu));
    processes = processTree(String(root));
    lookedAt = performance.now();
    cpu = {
      inherited: Math.max(cpu.inherited, sum(processes, total)),
      sighted: cpu.sighted + sum(processes, growth),
      cgroup: Math.max(cpu.cgroup, cgroup?.cpuMs() ?? 0),
    };
    request.childCpuMs += sum(processes, (process) => (request.elders.has(process.pid) ? 0 : growth(process)));
    tally.spentMs += Math.max(...Object.values(cpu)) - mostBefore;
  }

  function lookAtMemory(): void {
    look();
    if (holdOver(processes, bounds.memoryBytes)) onBreach('memory');
  }

  function tick(): void {
    const known = new Set(processes.flatMap(({ threads }) => threads));
    lookAtMemory();
    const runnable = processes.flatMap((process) => process.runnable);
    const awake = runnable.some((id) => known.has(id)) || (runnable.length > 0 && ++request.blind <= FORGIVEN_TICKS);
    if (!awake) {
      // One tick, however late this one is: a busy host must not add to it.
      request.sleepMs += TICK_MS;
      tally.spentMs += TICK_MS;
    }
    const used = { ...request, cpuMs: cpuBetween(request.cpuAtStart, cpu) };
    const kinds = ['cpuMs', 'childCpuMs', 'sleepMs'] as const;
    if (kinds.some((kind) => used[kind] > (bounds[kind] ?? Number.POSITIVE_INFINITY))) onBreach('time');
  }

  function end(): void {
    clearInterval(timer);
    timer = undefined;
  }

  return {
    begin(next) {
      if (performance.now() - lookedAt > TICK_MS) look();
      bounds = next;
      request = newRequest();
      timer = setInterval(tick, TICK_MS).unref();
    },
    end,
    close() {
      end();
      clearInterval(idleTimer);
    },
  };
}
