/**
 * A cgroup for each jail, where the host has delegated one to Rung. The kernel then holds a jail to its memory with no
 * overshoot, and counts all of its CPU time. See https://systemd.io/CGROUP_DELEGATION.
 */

import { randomUUID } from 'node:crypto';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readKernelFile } from './processes.js';

export interface Cgroup {
  /** Put before a command, it starts that command in the group. */
  prefix: string[];
  limitMemory(bytes: number): void;
  cpuMs(): number;
  /** Whether it reached its own limit, as opposed to the service's or the host's. */
  ranOutOfMemory(): boolean;
  remove(): Promise<void>;
}

const MOUNT = '/sys/fs/cgroup';
/** A cgroup that limits its children can hold no process itself, so Rung moves into a child of this name. */
const OWN_LEAF = 'rung-main';
/** If the kernel refuses the move the jail still starts, and the meter alone holds it. `rung doctor` shows that. */
const JOIN = '{ echo 0 > "$0/cgroup.procs"; } 2>/dev/null; exec "$@"';
/** A group cannot be removed until the last of its killed processes is gone. */
const REMOVAL = { tries: 50, pauseMs: 100 };

/** This process's cgroup. The path leads nowhere on a host whose controllers are of version 1. */
function ownCgroup(): string {
  return join(MOUNT, /^0::(.*)$/m.exec(readKernelFile('/proc/self/cgroup'))?.[1] ?? '');
}

function wordsOf(folder: string, file: string): string[] {
  return readKernelFile(join(folder, file)).match(/\S+/g) ?? [];
}

/** Delegation hands a cgroup to a service's user. Root owns every cgroup, delegated or not, so it takes none. */
function isDelegated(folder: string, uid: number | undefined): boolean {
  if (!uid || !wordsOf(folder, 'cgroup.controllers').includes('memory')) return false;
  return statSync(folder).uid === uid && wordsOf(folder, 'cgroup.procs').join() === String(process.pid);
}

/** For start-up, before any jail: takes charge of this process's cgroup, if it is delegated and holds nothing else. */
export function adoptCgroup(folder = ownCgroup(), uid = process.getuid?.()): void {
  if (basename(folder) === OWN_LEAF || !isDelegated(folder, uid)) return;
  try {
    mkdirSync(join(folder, OWN_LEAF), { recursive: true });
    writeFileSync(join(folder, OWN_LEAF, 'cgroup.procs'), String(process.pid));
    writeFileSync(join(folder, 'cgroup.subtree_control'), '+memory');
  } catch {
    // It is mounted read-only, as under ProtectControlGroups. The meter alone holds the jails.
  }
}

function set(folder: string, file: string, value: number): void {
  try {
    writeFileSync(join(folder, file), String(value));
  } catch {
    // A kernel without swap lacks that setting, and a jail that has just ended has no group.
  }
}

function counter(folder: string, file: string, name: string): number {
  const words = wordsOf(folder, file);
  return words.includes(name) ? Number(words[words.indexOf(name) + 1]) : 0;
}

async function remove(folder: string): Promise<void> {
  for (let tried = 0; tried < REMOVAL.tries; tried++) {
    const busy = await rmdir(folder).catch((error: NodeJS.ErrnoException) => error.code === 'EBUSY');
    if (!busy) return;
    await sleep(REMOVAL.pauseMs);
  }
}

/** A new group beside Rung's own, or none unless `adoptCgroup` succeeded. Any thread can call this. */
export function createCgroup(own = ownCgroup()): Cgroup | undefined {
  const parent = dirname(own);
  if (basename(own) !== OWN_LEAF || !/memory/.test(readKernelFile(join(parent, 'cgroup.subtree_control')))) return;
  const folder = join(parent, `jail-${randomUUID()}`);
  try {
    mkdirSync(folder);
  } catch {
    // The host allows no further groups.
    return;
  }
  set(folder, 'memory.swap.max', 0);
  // The whole jail ends, so that the verdict does not depend on which process the kernel picks.
  set(folder, 'memory.oom.group', 1);
  return {
    prefix: ['/bin/sh', '-c', JOIN, folder],
    limitMemory: (bytes) => set(folder, 'memory.max', bytes),
    cpuMs: () => counter(folder, 'cpu.stat', 'usage_usec') / 1000,
    ranOutOfMemory: () => counter(folder, 'memory.events', 'oom') > 0,
    remove: () => remove(folder),
  };
}
