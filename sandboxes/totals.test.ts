import { chmodSync, chownSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openAllowance } from './allowance.js';
import { adoptCgroup, createCgroup } from './cgroup.js';
import { openSandbox } from './index.js';
import { runInJail } from './jail.js';
import type { Bounds } from './meter.js';
import { startRunner } from './runner.js';
import type { Ending, Language } from './sandbox.js';

const MIB = 2 ** 20;

async function endings(language: Language, source: string, texts: string[], cpuMs: number): Promise<Ending[]> {
  const sandbox = await openSandbox(language);
  onTestFinished(() => sandbox.close());
  const inputs = texts.map((text) => ({ kind: 'call' as const, text }));
  const execution = await sandbox.execute(source, inputs, { flags: [], prelude: '', cpuMs });
  if (!execution.compiled) throw new Error(JSON.stringify(execution.diagnostics));
  return execution.runs.map(({ ending }) => ending);
}

describe('the meter', () => {
  /** How a jail ends that runs this Python with no runner. `exited` means that it was left to finish. */
  async function fateOf(script: string, bounds: Partial<Bounds>): Promise<string> {
    const source = `import os, signal, threading, time\n${script}`;
    const runner = startRunner({ command: ['python3', '-c', source], processes: 32 });
    onTestFinished(() => runner.close());
    return runner.ask('', 100_000, { memoryBytes: 64 * MIB, ...bounds }).then(String, ({ reason }) => reason);
  }
  const burn = (seconds: number) => `\n    while time.process_time() < ${seconds}: pass\n    os._exit(0)`;
  const unreaped = (count: number, seconds: number) =>
    `signal.signal(signal.SIGCHLD, signal.SIG_IGN)\nfor _ in range(${count}):\n  if not os.fork():${burn(seconds)}\n` +
    '  try: os.wait()\n  except OSError: pass';

  it.each<[string, string, Partial<Bounds>, string]>([
    ['sums memory over processes', 'os.fork(); os.fork(); held = b"x" * 2**25; time.sleep(20)', {}, 'memory'],
    ['counts shared memory once', 'held = b"x" * 2**25; os.fork(); os.fork(); time.sleep(0.3)', {}, 'exited'],
    [
      'finds the memory of a process whose first thread has ended',
      'def hold(): time.sleep(0.2); held = b"x" * 2**27; time.sleep(20)\n' +
        'import ctypes; threading.Thread(target=hold).start(); ctypes.CDLL(None).pthread_exit(0)',
      {},
      'memory',
    ],
    ['counts children that no one waits for', unreaped(20, 0.2), { cpuMs: 400 }, 'time'],
    ['ends a chain of short-lived children', unreaped(1000, 0.01), { cpuMs: 400, sleepMs: 400 }, 'time'],
    ['counts a stopped process as asleep', 'os.kill(os.getpid(), signal.SIGSTOP)', { sleepMs: 200 }, 'time'],
    ['does not count work as sleep', `if True:${burn(0.5)}`, { sleepMs: 300 }, 'exited'],
  ])('%s', async (_, script, bounds, fate) => {
    expect(await fateOf(script, bounds)).toBe(fate);
  });
});

describe('a test is held to its limits', () => {
  it('in Python, though it stops and resumes its runner', async () => {
    const source = `import os, signal, time
def f(seconds):
    os.kill(2, signal.SIGSTOP)
    os.kill(os.getppid(), signal.SIGSTOP)
    time.sleep(seconds)
    os.kill(os.getppid(), signal.SIGCONT)
    os.kill(2, signal.SIGCONT)`;
    expect(await endings('python', source, ['f(8)', '1'], 100)).toEqual(['time', 'finished']);
  });

  it('in Java, though a child process does the work', async () => {
    const source = `int f(String script) throws Exception {
      return new ProcessBuilder("python3", "-c", script).start().getInputStream().read();
    }`;
    const scripts = ['sum(range(10**9))', 'import time; time.sleep(8)', 'print()'];
    const calls = scripts.map((script) => `f("${script}")`);
    expect(await endings('java', source, calls, 300)).toEqual(['time', 'time', 'finished']);
  });
});

describe('the time for all tests', () => {
  async function countRun(tests: number, cpuMs: number, eachMs: number, ending: Ending): Promise<number> {
    const tally = { spentMs: 5_000_000 };
    const allowance = openAllowance(tally, cpuMs);
    let count = 0;
    for (let test = 0; test < tests; test++) {
      const run = await allowance.run(async () => {
        tally.spentMs += eachMs;
        return { ending, output: '' };
      });
      if (run.ending !== 'skipped') count++;
    }
    return count;
  }

  it.each<[string, number, number, Ending, number]>([
    ['lets a quick program take them all', 300, 20, 'finished', 1000],
    ['lets a quick crash take them all', 300, 20, 'crashed', 1000],
    ['is 10 s for those that time out', 500, 500, 'time', 20],
    ['is 60 s for those that stay just within a short limit', 300, 250, 'finished', 240],
    ['is 120 s at most', 5000, 4000, 'finished', 30],
  ])('%s', async (_, cpuMs, eachMs, ending, count) => {
    expect(await countRun(1000, cpuMs, eachMs, ending)).toBe(count);
  });
});

// A plain folder stands in for the kernel's, so these show what Rung reads and writes, and not what a kernel does.
describe('a cgroup', () => {
  function service(files: Record<string, string> = {}): string {
    const folder = mkdtempSync(join(tmpdir(), 'rung-cgroup-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    if (process.getuid?.() === 0) chownSync(folder, 1000, 1000);
    const all = { 'cgroup.controllers': 'cpu memory pids\n', 'cgroup.procs': `${process.pid}\n`, ...files };
    for (const [name, text] of Object.entries(all)) writeFileSync(join(folder, name), text);
    return folder;
  }

  it('is made for each jail once Rung has moved out of a delegated one', async () => {
    const folder = service();
    adoptCgroup(folder, statSync(folder).uid);
    expect(readFileSync(join(folder, 'rung-main/cgroup.procs'), 'utf8')).toBe(String(process.pid));
    const cgroup = createCgroup(join(folder, 'rung-main'));
    const own = cgroup?.prefix.at(-1) ?? '';
    chmodSync(folder, 0o755);
    chmodSync(own, 0o777);
    cgroup?.limitMemory(MIB);
    expect((await runInJail({ command: ['echo', 'in'], processes: 8, cgroup }, 30_000)).stdout).toBe('in');
    const written = ['cgroup.procs', 'memory.max', 'memory.oom.group'].map((name) =>
      readFileSync(join(own, name), 'utf8'),
    );
    expect(written).toEqual(['0\n', String(MIB), '1']);

    writeFileSync(join(own, 'cpu.stat'), 'usage_usec 2500\nuser_usec 2000\n');
    writeFileSync(join(own, 'memory.events'), 'max 0\noom 0\noom_kill 3\n');
    expect([cgroup?.cpuMs(), cgroup?.ranOutOfMemory()]).toEqual([2.5, false]);
    writeFileSync(join(own, 'memory.events'), 'max 9\noom 1\noom_kill 3\n');
    expect(cgroup?.ranOutOfMemory()).toBe(true);
  });

  it.each<[string, Record<string, string>, number | undefined]>([
    ['holds another process', { 'cgroup.procs': `1\n${process.pid}\n` }, undefined],
    ['has no memory controller', { 'cgroup.controllers': 'pids\n' }, undefined],
    ["is another user's", {}, 54_321],
    ['is looked at by root', {}, 0],
  ])('is left alone if it %s', (_, files, uid) => {
    const folder = service(files);
    adoptCgroup(folder, uid ?? statSync(folder).uid);
    expect(readdirSync(folder).sort()).toEqual(['cgroup.controllers', 'cgroup.procs']);
    expect(createCgroup(folder)).toBeUndefined();
  });
});
