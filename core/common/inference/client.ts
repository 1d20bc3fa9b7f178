/** Sessions that live in the inference thread. Tensors go straight there, so the main thread copies none. */
import { createHash } from 'node:crypto';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import type { BirpcReturn } from 'birpc';
import { ModelError } from '../../../models/errors.js';
import type { Input, OpenSession } from '../../../models/onnx.js';
import { connect } from '../rpc.js';
import type { InferenceService } from './thread.js';

/** Half of what a search may overrun by, so that it outlasts a GPU that hangs. */
const ANSWER_SECONDS = 5;

type Service = BirpcReturn<InferenceService, object>;

/** `join` hands a port to the inference thread. It is called on first use, and again if that thread has ended. */
export function sharedSessions(join: (port: MessagePort) => Promise<void>): OpenSession {
  let service: Service | undefined;

  function dial(): Service {
    const { port1, port2 } = new MessageChannel();
    const dialled = connect<InferenceService>(port1);
    port1.on('close', () => dialled.$close(new Error('it has ended.')));
    join(port2).catch(() => port1.close());
    return dialled;
  }

  async function ask<T>(call: (service: Service) => Promise<T>): Promise<T> {
    if (!service || service.$closed) service = dial();
    const asked = service;
    const giveUp = () => asked.$rejectPendingCalls(({ reject }) => reject(new Error('it does not answer.')));
    const clock = setTimeout(giveUp, ANSWER_SECONDS * 1000);
    try {
      return await call(asked);
    } catch (error) {
      throw new ModelError(`The inference thread failed: ${(error as Error).message}`, { cause: error });
    } finally {
      clearTimeout(clock);
    }
  }

  return async (model, device) => {
    const key = createHash('sha256').update(device).update(model).digest('hex');
    const open = () => ask(async ({ open }) => (await open(key, device)) || open(key, device, model));
    await open();
    return {
      device,
      async run<Output extends string>(inputs: Record<string, Input>) {
        const run = () => ask(({ run }) => run(key, inputs));
        // The session may have been dropped since its last use, or the thread replaced.
        const outputs = (await run()) ?? (await open().then(run));
        if (!outputs) throw new ModelError('The inference thread failed: it did not keep a model.');
        return outputs as Record<Output, Float32Array>;
      },
      // Other threads may be using it.
      close: async () => {},
    };
  };
}
