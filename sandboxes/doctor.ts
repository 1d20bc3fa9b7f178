/** Proves that this host isolates programs, by trying each wall from inside a real jail. */

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chmod, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { adoptCgroup, createCgroup } from './cgroup.js';
import { TOOLCHAINS } from './index.js';
import { runInJail } from './jail.js';
import { currentHost, remedyFor } from './remedies.js';
import { RunnerDied, startRunner } from './runner.js';
import { SandboxError } from './sandbox.js';
import { installCommand, missingPrograms, openToolchain, type Toolchain } from './toolchain.js';

export interface Check {
  name: string;
  ok: boolean;
  detail: string;
  remedy?: string;
}

/** Each probe takes milliseconds. This only catches a hang. */
const WALL_MS = 30_000;
const PROCESSES = 8;
/** For a probe program, which prints one line. */
const PROBE_CPU_MS = 5000;
/** The least CPU time that shows, and ample memory for a shell. */
const PROBE_BOUNDS = { cpuMs: 10, memoryBytes: 64 * 2 ** 20 };

/** What a shell script prints in a jail, on either stream. */
async function inJail(shell: 'sh' | 'bash', script: string, ...args: string[]): Promise<string> {
  const command = [`/bin/${shell}`, '-c', `exec 2>&1; ${script}`, shell, ...args];
  return (await runInJail({ command, processes: PROCESSES }, WALL_MS)).stdout.trim();
}

function check(name: string, ok: boolean, ifOk: string, otherwise: string): Check {
  return ok ? { name, ok, detail: ifOk } : { name, ok, detail: otherwise, remedy: remedyFor(currentHost(), otherwise) };
}

async function checkStart(): Promise<Check> {
  const result = await runInJail({ command: ['true'], processes: PROCESSES }, WALL_MS).catch((error: Error) => ({
    ok: false,
    // The lines after the first send the reader to this very check.
    problem: error.message.split('\n')[0] ?? '',
  }));
  return check('Sandbox', result.ok, 'bubblewrap starts a jail', result.problem);
}

async function checkUser(): Promise<Check> {
  const seen = await inJail('sh', 'id -u; grep CapEff /proc/self/status');
  const uid = /^([1-9]\d*)\nCapEff:\s+0+$/.exec(seen)?.[1];
  return check('User', uid !== undefined, `programs run as uid ${uid}, with no capabilities`, `privileged: ${seen}`);
}

async function checkFiles(): Promise<Check> {
  const folder = await mkdtemp('/tmp/rung-canary-');
  try {
    // Readable by anyone, so that only the jail can be what hides it.
    const canary = join(folder, 'canary');
    await writeFile(canary, 'canary');
    await Promise.all([chmod(folder, 0o755), chmod(canary, 0o644)]);
    const script = 'for p in / /usr/lib /dev; do [ -w $p ] && echo "$p is writable"; done; [ -e "$1" ] || echo hidden';
    const seen = await inJail('sh', script, canary);
    const fault = seen || 'a file of the host is visible';
    return check('Files', seen === 'hidden', "the host's files are hidden, and the system is read-only", fault);
  } finally {
    await rm(folder, { recursive: true });
  }
}

async function checkEnvironment(): Promise<Check> {
  const name = `RUNG_CANARY_${randomUUID().slice(0, 8)}`;
  process.env[name] = 'canary';
  try {
    const seen = await inJail('sh', 'env; cat /proc/[0-9]*/environ');
    const ok = seen.includes('PATH=') && !seen.includes(name);
    return check('Environment', ok, "Rung's variables are hidden", "Rung's variables are visible to programs");
  } finally {
    delete process.env[name];
  }
}

async function checkNetwork(): Promise<Check[]> {
  const listener = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  try {
    await once(listener, 'listening');
    const { port } = listener.address() as AddressInfo;
    const seen = await inJail('bash', '(: >"/dev/tcp/127.0.0.1/$1") || echo unreachable', String(port));
    // The namespace alone would refuse the connection. Only the filter refuses the socket itself.
    const filtered = seen.includes('socket: Operation not permitted');
    return [
      check('Network', seen.endsWith('unreachable'), 'a listener on this host is unreachable', 'a program can connect'),
      check('System calls', filtered, 'the seccomp filter refuses socket()', 'the seccomp filter is not in force'),
    ];
  } finally {
    listener.close();
  }
}

async function checkProcesses(): Promise<Check> {
  const tries = 2 * PROCESSES;
  // The sleepers end with the jail, as soon as the shell does.
  const seen = await inJail('sh', 'for i in $(seq "$1"); do sleep 30 & echo started; done', String(tries));
  const started = seen.split('\n').filter((line) => line === 'started').length;
  const detail = `${started} of ${tries} processes started under a limit of ${PROCESSES}`;
  return check('Processes', started > 0 && started < PROCESSES, detail, detail);
}

/** Whether a jail really starts in a cgroup of its own. */
async function usesCgroups(): Promise<boolean> {
  const cgroup = createCgroup();
  if (!cgroup) return false;
  await runInJail({ command: ['true'], processes: PROCESSES, cgroup }, WALL_MS);
  const used = cgroup.cpuMs() > 0;
  await cgroup.remove();
  return used;
}

/** A loop two processes down, with no runner to stop it. Unless the meter does, `ulimit` ends it. */
async function checkTotals(): Promise<Check> {
  const runner = startRunner({
    command: ['sh', '-c', 'ulimit -t 2; (while :; do :; done); exit'],
    processes: PROCESSES,
  });
  const death = await runner.ask('', WALL_MS, PROBE_BOUNDS).catch((error: unknown) => error);
  await runner.close();
  const means = (await usesCgroups()) ? 'a cgroup for each jail' : 'polling; no cgroup is delegated to this process';
  const held = death instanceof RunnerDied && death.limit === 'time';
  const name = 'Totals';
  if (held) return { name, ok: true, detail: `a jail's time and memory are bounded by ${means}` };
  const remedy = "Rung needs a kernel built with CONFIG_PROC_CHILDREN, and a /proc that shows its jails' processes.";
  return { name, ok: false, detail: "a jail's processes cannot be measured from outside", remedy };
}

async function checkIsolation(): Promise<Check[]> {
  adoptCgroup();
  const start = await checkStart();
  if (!start.ok) return [start];
  const walls = await Promise.all([
    checkUser(),
    checkFiles(),
    checkEnvironment(),
    checkNetwork(),
    checkProcesses(),
    checkTotals(),
  ]);
  return [start, ...walls.flat()];
}

/** What is wrong with the toolchain's run of its probe, if anything. */
async function probeFault(toolchain: Toolchain): Promise<string | undefined> {
  const { source, output } = toolchain.probe;
  const sandbox = await openToolchain(toolchain);
  try {
    const settings = { flags: [], prelude: '', cpuMs: PROBE_CPU_MS };
    const execution = await sandbox.execute(source, [{ kind: 'stdin', text: '' }], settings);
    const run = execution.compiled ? execution.runs[0] : undefined;
    const ok = run?.ending === 'finished' && run.output.trim() === output.trim();
    return ok ? undefined : `a test program gave ${JSON.stringify(execution)}`;
  } finally {
    await sandbox.close();
  }
}

async function checkToolchain(toolchain: Toolchain): Promise<Check> {
  const missing = missingPrograms(toolchain);
  const fault =
    missing.length > 0
      ? `not installed: no ${missing.join(', ')}`
      : await probeFault(toolchain).catch((error: Error) => error.message);
  if (fault === undefined) return { name: toolchain.name, ok: true, detail: 'a test program builds and runs' };
  return { name: toolchain.name, ok: false, detail: fault, remedy: installCommand(toolchain) };
}

/** Isolation first. Toolchains are tried only in a jail that holds. */
export async function diagnose(toolchains: readonly Toolchain[] = TOOLCHAINS): Promise<Check[]> {
  const checks = await checkIsolation();
  if (checks.some(({ ok }) => !ok)) return checks;
  for (const toolchain of toolchains) checks.push(await checkToolchain(toolchain));
  return checks;
}

/** For start-up: throws unless every wall holds. A probe that the host kills looks like a breach, but only once. */
export async function assertIsolated(): Promise<void> {
  const firstFailure = async () => (await checkIsolation()).find(({ ok }) => !ok);
  const failed = (await firstFailure()) && (await firstFailure());
  if (failed) throw new SandboxError(`${failed.name}: ${failed.detail}\n${failed.remedy}`);
}
