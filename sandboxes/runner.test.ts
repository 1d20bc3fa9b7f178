import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { createFrameReader, frame } from './frames.js';
import { RunnerDied, startRunner } from './runner.js';

const WALL_MS = 30_000;

function start(script: string, assets?: string) {
  const runner = startRunner({ command: ['sh', '-c', script], processes: 8, assets });
  onTestFinished(() => runner.close());
  return runner;
}

describe('a runner', () => {
  it('answers frame for frame', async () => {
    const runner = start('cat');
    expect(String(await runner.ask('héllo', WALL_MS))).toBe('héllo');
    expect(await runner.ask(Buffer.alloc(1_000_000), WALL_MS)).toHaveLength(1_000_000);
  });

  it.each([
    ['exited', 'exit 3', WALL_MS],
    ['time', 'sleep 20', 200],
    ['garbled', 'echo this is no frame; sleep 20', WALL_MS],
  ])('is reported as %s', async (reason, script, wallMs) => {
    const runner = start(script);
    await expect(runner.ask('', wallMs)).rejects.toMatchObject({ name: 'RunnerDied', reason });
    expect(runner.alive).toBe(false);
  });

  it('cannot pass its own death off as a broken host', async () => {
    await expect(start('echo "bwrap: no" >&2; exit 1').ask('', WALL_MS)).rejects.toBeInstanceOf(RunnerDied);
  });

  it('points at the doctor when the jail cannot start', async () => {
    await expect(start('cat', '/no/such/folder').ask('', WALL_MS)).rejects.toMatchObject({
      name: 'SandboxError',
      message: expect.stringContaining('rung doctor'),
    });
  });

  it('ends an open request when closed', async () => {
    const runner = start('sleep 20');
    await Promise.all([expect(runner.ask('', WALL_MS)).rejects.toThrow('closed'), runner.close()]);
  });
});

it('reads the same frames however the stream is cut', () => {
  const property = fc.property(fc.array(fc.string()), fc.integer({ min: 1, max: 20 }), (payloads, size) => {
    const stream = Buffer.concat(payloads.map(frame));
    const read = createFrameReader(1000);
    const found: Buffer[] = [];
    for (let at = 0; at < stream.length; at += size) found.push(...(read(stream.subarray(at, at + size)) ?? []));
    expect(found.map(String)).toEqual(payloads);
  });
  fc.assert(property, { seed: 1 });
});
