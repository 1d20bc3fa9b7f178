import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { describe, expect, it } from 'vitest';
import { assertIsolated, diagnose } from './doctor.js';
import { pythonToolchain } from './python/index.js';
import { type Host, remedyFor } from './remedies.js';
import { openToolchain } from './toolchain.js';

describe('doctor', () => {
  it('proves each wall and a working toolchain', async () => {
    const checks = await diagnose([pythonToolchain]);
    expect(checks.filter(({ ok }) => !ok)).toEqual([]);
    const names = [
      'Sandbox',
      'User',
      'Files',
      'Environment',
      'Network',
      'System calls',
      'Processes',
      'Totals',
      'Python',
    ];
    expect(checks.map(({ name }) => name)).toEqual(names);
    await expect(assertIsolated()).resolves.toBeUndefined();
  });

  it.for([1, 2])('at start-up, forgives one killed probe and no more: %i killed', async (kills) => {
    let left = kills;
    const kill = (message: unknown) => {
      const probe = (message as { process: ChildProcess }).process;
      if (left-- > 0) probe.once('spawn', () => probe.kill('SIGKILL'));
    };
    subscribe('child_process', kill);
    const started = await assertIsolated().then(
      () => true,
      () => false,
    );
    unsubscribe('child_process', kill);
    expect(started).toBe(kills === 1);
  });

  it('gives the install command for a missing toolchain', async () => {
    const missing = { ...pythonToolchain, programs: ['/usr/bin/no-such-compiler'] };
    expect((await diagnose([missing])).at(-1)).toMatchObject({ ok: false, remedy: 'sudo apt install python3' });
    await expect(openToolchain(missing)).rejects.toThrow('sudo apt install python3');
  });

  it('fails a toolchain whose probe prints the wrong thing', async () => {
    const wrong = { ...pythonToolchain, probe: { source: 'print(1)', output: '2' } };
    expect((await diagnose([wrong])).at(-1)?.ok).toBe(false);
  });

  const linux: Host = { platform: 'linux', wsl1: false, container: false, restrictedByAppArmor: false };
  it.each<[Partial<Host>, string, string]>([
    [{ platform: 'darwin' }, '', 'virtual machine'],
    [{ platform: 'win32' }, '', 'WSL 2'],
    [{ wsl1: true }, '', 'WSL 2'],
    [{ container: true }, 'spawn /usr/bin/bwrap ENOENT', 'apt install bubblewrap'],
    [{}, 'bwrap: Unknown option --disable-userns', '0.8'],
    [{ container: true }, 'bwrap: No permissions to create new namespace', 'seccomp=unconfined'],
    [{ restrictedByAppArmor: true }, 'bwrap: setting up uid map: Permission denied', 'bwrap-userns-restrict'],
    [{}, 'bwrap: No permissions to create new namespace', 'max_user_namespaces'],
  ])('has a remedy for %o failing with "%s"', (host, failure, remedy) => {
    expect(remedyFor({ ...linux, ...host }, failure)).toContain(remedy);
  });
});
