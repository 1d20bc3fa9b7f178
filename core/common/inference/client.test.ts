import { createHash } from 'node:crypto';
import { MessageChannel, type Worker } from 'node:worker_threads';
import { execa } from 'execa';
import { expect, it, onTestFinished, vi } from 'vitest';
import { CODE_MODELS } from '../../../models/ccm/manifest.js';
import { ModelError } from '../../../models/errors.js';
import { PROBE } from '../../../models/inference/gpu.js';
import { EXAMPLE_MODELS } from '../../course/examples.js';
import { connect } from '../rpc.js';
import { joinInference } from '../thread.js';
import { sharedSessions } from './client.js';
import type { InferenceService } from './thread.js';

const threads: Worker[] = [];
process.on('worker', (thread) => threads.push(thread));

const INPUTS = { x: { data: Float32Array.of(-1, 2), shape: [2] } };
const OUTPUTS = { y: Float32Array.of(0, 2) };
const openShared = (model: Uint8Array = PROBE) => sharedSessions(joinInference)(model, 'cpu');

it('one thread serves every caller, and keeps a session that they have closed', async () => {
  for (const session of await Promise.all([openShared(), openShared()])) {
    expect(await session.run(INPUTS)).toEqual(OUTPUTS);
    await session.close();
  }
  expect(threads).toHaveLength(1);
  const { port1, port2 } = new MessageChannel();
  await joinInference(port2);
  const key = createHash('sha256').update('cpu').update(PROBE).digest('hex');
  expect(await connect<InferenceService>(port1).run(key, INPUTS)).toEqual(OUTPUTS);
});

it('a bad model or a bad input is a ModelError, and the thread goes on', async () => {
  const session = await openShared();
  await expect(openShared(Uint8Array.of(1, 2, 3))).rejects.toThrow(ModelError);
  await expect(session.run({})).rejects.toThrow(ModelError);
  expect(await session.run(INPUTS)).toEqual(OUTPUTS);
});

it('the end of the thread is a ModelError, and the same session then works in a new one', async () => {
  const session = await openShared();
  const ending = threads.at(-1)?.terminate();
  await expect(session.run(INPUTS)).rejects.toThrow(ModelError);
  await ending;
  expect(await session.run(INPUTS)).toEqual(OUTPUTS);
});

it('a thread that does not answer is a ModelError', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const opening = sharedSessions(async () => {})(PROBE, 'cpu');
  vi.runAllTimers();
  await expect(opening).rejects.toThrow('does not answer');
});

it.each(['await worker.terminate()', 'process.exit()'])('`%s` during a run does not abort the process', async (end) => {
  const [record] = CODE_MODELS.read(EXAMPLE_MODELS);
  const built = (path: string) => JSON.stringify(new URL(`../../../dist/models/${path}.js`, import.meta.url));
  const running = `
    import { parentPort } from 'node:worker_threads';
    import { openNetwork } from ${built('ccm/manifest')};
    const network = await openNetwork(${JSON.stringify(EXAMPLE_MODELS)}, ${JSON.stringify(record)});
    for (;;) {
      await network.advance(0, [{ symbols: Array(3000).fill(0) }]);
      parentPort.postMessage('running');
    }`;
  const main = `
    import { once } from 'node:events';
    import { setTimeout } from 'node:timers/promises';
    import { ModelWorker } from ${built('inference/worker')};
    const worker = new ModelWorker(new URL(${JSON.stringify(`data:text/javascript,${encodeURIComponent(running)}`)}), {});
    await once(worker, 'message');
    await setTimeout(10);
    ${end};`;
  const ended = await execa(process.execPath, ['--input-type=module'], { input: main, reject: false });
  expect(ended).toMatchObject({ exitCode: 0, stderr: '' });
});
