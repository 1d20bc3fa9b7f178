/** Reads a tree of processes from the host's /proc. proc(5) describes the files. */

import { readdirSync, readFileSync } from 'node:fs';
import { getPriority } from 'node:os';

export interface Process {
  pid: string;
  /** The /proc folder of a thread that is alive. Once the first has ended, the process's own folder shows no memory. */
  folder: string;
  cpuMs: number;
  /** Of the children that it has waited for. */
  reapedCpuMs: number;
  /** The IDs of its threads. */
  threads: string[];
  /** Those that are on a core or waiting for one, without having lowered their own priority. */
  runnable: string[];
}

/** USER_HZ is 100 on x86-64 and arm64. */
const MS_PER_CLOCK_TICK = 10;
/** Places in a stat file, counted from the field after the name. */
const FIELD = { state: 0, user: 11, system: 12, childUser: 13, childSystem: 14, nice: 16, policy: 38 };
const SCHED_IDLE = 5;

/** A process may end while it is being read. */
function orElse<T>(fallback: T, read: () => T): T {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** The text of a kernel file, or none if it is gone. */
export function readKernelFile(path: string): string {
  return orElse('', () => readFileSync(path, 'utf8'));
}

/** The name is skipped from its end, because a program chooses it. */
function statOf(folder: string): string[] {
  const text = readKernelFile(`${folder}/stat`);
  return text.slice(text.lastIndexOf(')') + 2).split(' ');
}

function isRunnable(stat: string[]): boolean {
  const yields = Number(stat[FIELD.nice]) > getPriority() || Number(stat[FIELD.policy]) === SCHED_IDLE;
  return (stat[FIELD.state] === 'R' || stat[FIELD.state] === 'D') && !yields;
}

/** A process and all below it. In a PID namespace an orphan goes to that namespace's first process, so none escapes. */
export function processTree(pid: string): Process[] {
  const stat = statOf(`/proc/${pid}`);
  const ms = (...fields: number[]) => MS_PER_CLOCK_TICK * fields.reduce((sum, at) => sum + Number(stat[at] ?? 0), 0);
  const threads = orElse<string[]>([], () => readdirSync(`/proc/${pid}/task`)).map((id) => {
    const folder = `/proc/${pid}/task/${id}`;
    return { id, folder, stat: id === pid ? stat : statOf(folder) };
  });
  const own = {
    pid,
    folder: threads.find((thread) => thread.stat[FIELD.state] !== 'Z')?.folder ?? `/proc/${pid}`,
    cpuMs: ms(FIELD.user, FIELD.system),
    reapedCpuMs: ms(FIELD.childUser, FIELD.childSystem),
    threads: threads.map(({ id }) => id),
    runnable: threads.filter((thread) => isRunnable(thread.stat)).map(({ id }) => id),
  };
  const children = threads.flatMap(({ folder }) => readKernelFile(`${folder}/children`).match(/\d+/g) ?? []);
  return [own, ...[...new Set(children)].flatMap(processTree)];
}

function bytesIn(text: string, names: string): number {
  const lines = text.matchAll(new RegExp(`^(?:${names}):\\s*(\\d+) kB`, 'gm'));
  return 1024 * [...lines].reduce((sum, [, kibibytes]) => sum + Number(kibibytes), 0);
}

/** Counts a page in full though other processes share it. */
function residentBytes({ folder }: Process): number {
  return bytesIn(readKernelFile(`${folder}/status`), 'RssAnon|RssShmem|VmSwap|VmPTE');
}

/** Splits a page among those that share it. It is slow to read, and some hosts do not let Rung read it. */
function proportionalBytes(process: Process): number {
  const rollup = readKernelFile(`${process.folder}/smaps_rollup`);
  if (!rollup) return residentBytes(process);
  return bytesIn(rollup + readKernelFile(`${process.folder}/status`), 'Pss_Anon|Pss_Shmem|SwapPss|VmPTE');
}

/** Whether the processes together hold more memory than this. Files' pages, which the host can drop, do not count. */
export function holdOver(processes: readonly Process[], limitBytes: number): boolean {
  return [residentBytes, proportionalBytes].every(
    (measure) => processes.reduce((sum, process) => sum + measure(process), 0) > limitBytes,
  );
}
