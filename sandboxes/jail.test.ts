import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { runInJail, spawnJail } from './jail.js';
import { seccompFilter } from './seccomp.js';

// doctor.test.ts covers the user, host files, environment, network and process limit.

async function sh(script: string): Promise<string> {
  const jail = { command: ['sh', '-c', `exec 2>&1; ${script}`], processes: 8, tmpBytes: 2 ** 20 };
  return (await runInJail(jail, 30_000)).stdout;
}

describe('a jail', () => {
  it("shows none of the host's own folders", async () => {
    expect(await sh('for p in /usr/local /usr/etc /home /var /etc/passwd; do [ -e $p ] && echo $p; done; echo .')).toBe(
      '.',
    );
  });

  it('limits the disk', async () => {
    expect(await sh('head -c 2M /dev/zero > /tmp/file')).toContain('No space left');
  });

  it('can be written only in /tmp', async () => {
    expect(await sh('for p in / /dev /usr /tmp; do [ -w $p ] && echo $p; done')).toBe('/tmp');
    expect(await sh('touch /dev/shm/mark; ls /tmp')).toBe('mark');
  });

  it('writes no core file', async () => {
    expect(await sh('ulimit -Hc')).toBe('0');
  });

  it("hides bubblewrap's own process", async () => {
    expect(await sh('ls /proc/1 | wc -l')).toBe('0');
  });

  it('allows no further namespace', async () => {
    expect(await sh('unshare --user true')).toContain('Operation not permitted');
  });

  it('leaves no process behind, at whatever moment of its set-up it is killed', async () => {
    const mark = randomUUID();
    for (let round = 0; round < 60; round++) {
      const jail = spawnJail({ command: ['sh', '-c', 'read -r line', mark], processes: 8 });
      if (round % 6) await sleep(round % 6);
      jail.kill();
      expect((await jail).signal).toBe('SIGKILL');
    }
    // A process may end while it is being read. The poll then tries again.
    const isMarked = (pid: string) => /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/cmdline`).includes(mark);
    await expect.poll(() => readdirSync('/proc').filter(isMarked), { timeout: 30_000 }).toEqual([]);
  });
});

describe('the seccomp filter', () => {
  /** Interprets the four BPF instructions that the filter uses, so that both architectures are checked on either. */
  function verdict(filter: Buffer, arch: number, call: number): number {
    let value = 0;
    for (let at = 0; ; at += 8) {
      const [code, operand] = [filter.readUInt16LE(at), filter.readUInt32LE(at + 4)];
      if (code === 0x06) return operand;
      if (code === 0x20) value = operand === 4 ? arch : call;
      else at += 8 * filter.readUInt8(at + ((code === 0x15 ? value === operand : value >= operand) ? 2 : 3));
    }
  }
  const [X64, ARM64, I386] = [0xc000003e, 0xc00000b7, 0x40000003];
  const [ALLOW, EPERM, KILL] = [0x7fff0000, 0x50001, 0x80000000];

  it.each([
    ['allows read on x86-64', 'x64', X64, 0, ALLOW],
    ['refuses socket on x86-64', 'x64', X64, 41, EPERM],
    ['allows read on arm64', 'arm64', ARM64, 63, ALLOW],
    ['refuses socket on arm64', 'arm64', ARM64, 198, EPERM],
    ['kills a 32-bit call', 'x64', I386, 3, KILL],
    ['kills an x32 call', 'x64', X64, 0x40000000 + 41, KILL],
  ])('%s', (_, host, arch, call, expected) => {
    expect(verdict(seccompFilter(host), arch, call)).toBe(expected);
  });

  it('refuses an architecture whose numbers it does not know', () => {
    expect(() => seccompFilter('riscv64')).toThrow('riscv64');
  });
});
