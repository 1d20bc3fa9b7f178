import { describe, expect, it } from 'vitest';
import { openSandbox } from './index.js';
import type { Sandbox } from './sandbox.js';
import { createSpares } from './spares.js';

const compile = (sandbox?: Sandbox) => sandbox?.execute('', [], { flags: [], prelude: '', cpuMs: 1000 });

describe('spares', () => {
  it('hands over each sandbox once, keeps another ready, and closes only the unused one', async () => {
    const opened: Promise<Sandbox>[] = [];
    const spares = createSpares((language) => {
      const opening = openSandbox(language);
      opened.push(opening);
      return opening;
    });
    const [first, second] = await Promise.all([spares.take('python'), spares.take('python')]);
    expect(first).toBe(await opened[0]);
    expect(second).not.toBe(first);

    await spares.close();
    expect(opened).toHaveLength(3);
    const unused = (await Promise.all(opened)).find((sandbox) => sandbox !== first && sandbox !== second);
    await expect(compile(unused)).rejects.toThrow('closed');
    await expect(compile(first)).resolves.toMatchObject({ compiled: true });
    await expect(spares.take('python')).rejects.toThrow('shutting down');
    await Promise.all([first.close(), second.close()]);
  });

  it('tries again after a failure to open', async () => {
    let attempts = 0;
    const spares = createSpares((language) => (attempts++ ? openSandbox(language) : Promise.reject(new Error('busy'))));
    await expect(spares.take('python')).rejects.toThrow('busy');
    const sandbox = await spares.take('python');
    await expect(compile(sandbox)).resolves.toMatchObject({ compiled: true });
    await Promise.all([sandbox.close(), spares.close()]);
  });
});
