import { randomUUID } from 'node:crypto';
import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { prepareAssets } from './assets.js';
import { runInJail } from './jail.js';

/** Each build writes a different `made`, which shows whether one happened. */
async function prepare(version: string): Promise<{ folder: string; made: string }> {
  const build = [['sh', '-c', 'cat /proc/sys/kernel/random/uuid > made', version]];
  const folder = await prepareAssets('test', ['package.json'], build);
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return { folder, made: await readFile(join(folder, 'made'), 'utf8') };
}

describe('assets', () => {
  it('are built once for each version', async () => {
    const version = randomUUID();
    const [first, concurrent] = await Promise.all([prepare(version), prepare(version)]);
    expect([concurrent, await prepare(version)]).toEqual([first, first]);
    expect((await prepare(randomUUID())).folder).not.toBe(first.folder);
  });

  it('are built again when a file has been cleaned away', async () => {
    const version = randomUUID();
    const first = await prepare(version);
    await rm(join(first.folder, 'made'));
    expect((await prepare(version)).made).not.toBe(first.made);
  });

  it("belong to Rung's user, and a jail can read but not change them", async () => {
    const { folder, made } = await prepare(randomUUID());
    const { uid, mode } = await stat(join(folder, 'made'));
    expect([uid, mode & 0o022]).toEqual([process.getuid?.(), 0]);
    const command = ['sh', '-c', 'cat /w/made; touch /w/new'];
    expect(await runInJail({ command, assets: folder, processes: 8 }, 30_000)).toMatchObject({
      ok: false,
      stdout: made.trim(),
    });
  });

  it('report why a build failed', async () => {
    await expect(prepareAssets('test', [], [['cat', 'absent']])).rejects.toThrow('absent: No such file');
  });
});
