/** The whole isolation policy, but for the list of system calls in seccomp.ts. */

import type { ChildProcess } from 'node:child_process';
import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { execa } from 'execa';
import type { Cgroup } from './cgroup.js';
import { SandboxError } from './sandbox.js';
import { seccompFilter } from './seccomp.js';

export interface Jail {
  command: readonly string[];
  /** A host folder, seen at /w. */
  assets?: string;
  /** Makes /w writable and the working directory. Only for building assets, never for a student's program. */
  building?: boolean;
  /** Host folders, read-only, by the path that they have in the jail. That is never under /tmp, which would hide them. */
  mounts?: Record<string, string>;
  env?: Record<string, string>;
  /** Processes and threads in the jail at one time. */
  processes: number;
  /** The size of /tmp, the only place where a program can write. */
  tmpBytes?: number;
  cgroup?: Cgroup | undefined;
}

const BWRAP = '/usr/bin/bwrap';
const PRLIMIT = '/usr/bin/prlimit';
const SECCOMP_FD = 3;
/** Room for a compiler's temporary files. It is memory, so it counts towards the host's. */
export const DEFAULT_TMP_BYTES = 16 * 2 ** 20;
/** Bounds the kernel memory that a process can hold in pipe buffers. A JVM opens a few dozen files. */
const OPEN_FILES = 256;
/** `nobody`. The kernel does not hold root to a process limit, even under another uid in a namespace. */
const UNPRIVILEGED_ID = 65534;

/** What the package manager installs. Not all of /usr: /usr/local, /usr/etc and /usr/src hold the host's own files. */
const SYSTEM_PATHS = [
  ...['bin', 'include', 'lib', 'lib64', 'libexec', 'share'].map((name) => `/usr/${name}`),
  '/bin',
  '/lib',
  '/lib64',
  '/etc/alternatives',
  '/etc/ld.so.cache',
];

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom'].map((name) => `/dev/${name}`);
const DEVICE_LINKS = {
  fd: '/proc/self/fd',
  stdin: '/proc/self/fd/0',
  stdout: '/proc/self/fd/1',
  stderr: '/proc/self/fd/2',
  // Named semaphores and shared memory are files here. In /tmp they share its limit, and are cleared with it.
  shm: '/tmp',
};

/** The user that jails are started as, where that is not Node's own. */
export function jailOwner(): { uid: number; gid: number } | undefined {
  return process.getuid?.() === 0 ? { uid: UNPRIVILEGED_ID, gid: UNPRIVILEGED_ID } : undefined;
}

export function cannotStart(cause: string): SandboxError {
  return new SandboxError(
    `The sandbox cannot start, and Rung runs no program without one: ${cause}\n` +
      'It needs Linux with bubblewrap 0.8 or later (apt install bubblewrap) and user namespaces. ' +
      'Run `rung doctor` for the remedy on this host.',
  );
}

function mirror(path: string): string[] {
  if (!existsSync(path)) return [];
  return lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path];
}

function commandLine(jail: Jail): [string, string[]] {
  const env = { PATH: '/usr/bin', ...jail.env };
  const [program = BWRAP, ...args] = [
    [...(jail.cgroup?.prefix ?? []), BWRAP],
    ['--unshare-all', '--unshare-user', '--disable-userns', '--hostname', 'sandbox'],
    ['--die-with-parent', '--new-session', '--cap-drop', 'ALL', '--seccomp', String(SECCOMP_FD)],
    ['--clearenv', ...Object.entries(env).flatMap((pair) => ['--setenv', ...pair])],
    SYSTEM_PATHS.flatMap(mirror),
    Object.entries(jail.mounts ?? {}).flatMap(([path, folder]) => ['--ro-bind-try', folder, path]),
    // Process 1 is bubblewrap's own and is outside the limits below, so its memory is hidden from programs.
    ['--proc', '/proc', '--tmpfs', '/proc/1', '--remount-ro', '/proc/1'],
    DEVICES.flatMap((path) => ['--dev-bind', path, path]),
    Object.entries(DEVICE_LINKS).flatMap(([name, target]) => ['--symlink', target, `/dev/${name}`]),
    ['--size', String(jail.tmpBytes ?? DEFAULT_TMP_BYTES), '--tmpfs', '/tmp'],
    jail.assets ? [jail.building ? '--bind' : '--ro-bind', jail.assets, '/w'] : [],
    ['--chdir', jail.building ? '/w' : '/tmp', '--remount-ro', '/'],
    // Set inside the user namespace, the process limit counts this jail alone.
    [PRLIMIT, `--nproc=${jail.processes}`, `--nofile=${OPEN_FILES}`, '--core=0', '--', ...jail.command],
  ].flat();
  return [program, args];
}

function spawnOptions() {
  if (process.platform !== 'linux') throw cannotStart(`this is ${process.platform}, not Linux.`);
  return {
    ...jailOwner(),
    // The dropped user may be unable to enter Node's working directory.
    cwd: '/',
    env: {},
    extendEnv: false,
    // A process group of its own, for `sweepIfKilled`. It still dies with Node, by --die-with-parent.
    detached: true,
    killSignal: 'SIGKILL',
    reject: false,
  } as const;
}

/** bubblewrap killed halfway through its set-up leaves a child that waits for ever and holds the pipes open. */
function sweepIfKilled(bubblewrap: Pick<ChildProcess, 'pid' | 'once' | 'stdio'>): void {
  bubblewrap.once('exit', (_status, signal) => {
    if (!signal || bubblewrap.pid === undefined) return;
    for (const pipe of bubblewrap.stdio) pipe?.destroy();
    try {
      process.kill(-bubblewrap.pid, 'SIGKILL');
    } catch {
      // The group is empty: nothing was left.
    }
  });
}

/** Starts a command in a jail, with its three standard streams piped. Killing it ends every process inside. */
export function spawnJail(jail: Jail) {
  const child = execa(...commandLine(jail), {
    ...spawnOptions(),
    buffer: false,
    stdio: ['pipe', 'pipe', 'pipe', seccompFilter()],
  });
  sweepIfKilled(child);
  return child;
}

/** Runs one of Rung's own commands in a jail to its end. */
export async function runInJail(jail: Jail, wallMs: number): Promise<{ ok: boolean; stdout: string; problem: string }> {
  const child = execa(...commandLine(jail), {
    ...spawnOptions(),
    timeout: wallMs,
    stdio: ['ignore', 'pipe', 'pipe', seccompFilter()],
  });
  sweepIfKilled(child);
  const result = await child;
  if (result.code !== undefined) throw cannotStart(`${result.originalMessage}`);
  if (result.failed && result.stderr.startsWith('bwrap:')) throw cannotStart(result.stderr);
  const problem = result.timedOut ? `no result after ${wallMs} ms` : result.stderr || `exit status ${result.exitCode}`;
  return { ok: !result.failed, stdout: result.stdout, problem };
}
