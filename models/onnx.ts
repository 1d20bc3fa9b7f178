/** The ONNX runtime. A run blocks its thread although it returns a promise, so serving does this in a worker. */
import { createRequire } from 'node:module';
import type { InferenceSession } from 'onnxruntime-node';
import { ModelError } from './errors.js';
import { mayHaveCuda } from './inference/provider.js';
import { uninterrupted } from './inference/worker.js';

export type Device = 'cuda' | 'cpu';

export interface Input {
  data: Float32Array | BigInt64Array;
  shape: number[];
}

export interface Session {
  device: Device;
  /** Every output of Rung's models is of floats. */
  run<Output extends string>(inputs: Record<string, Input>): Promise<Record<Output, Float32Array>>;
  close(): Promise<void>;
}

/** The runtime reads this from the process, which only the main thread can change. Call it before any worker starts. */
export function disableTelemetry(): void {
  process.env.ORT_DISABLE_TELEMETRY = '1';
}

export function integers(values: readonly number[], shape: number[]): Input {
  return { data: BigInt64Array.from(values, BigInt), shape };
}

export function largestAt(values: Float32Array, skipped = -1): number {
  return values.reduce((best, value, i) => (i !== skipped && value > (values[best] as number) ? i : best), 0);
}

/** Searches run side by side, one to a core, so a session keeps to its own thread. Faults are thrown, not logged. */
const OPTIONS: InferenceSession.SessionOptions = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 };

/** In this thread, and on no other device. */
export async function openHere(model: Uint8Array, device: Device): Promise<Session> {
  disableTelemetry();
  // Importing it would take half as long again.
  const load = async () => createRequire(import.meta.url)('onnxruntime-node') as typeof import('onnxruntime-node');
  const { env, InferenceSession, Tensor } = await uninterrupted(load);
  env.logLevel = 'fatal';
  const session = await uninterrupted(() =>
    InferenceSession.create(model, { ...OPTIONS, executionProviders: [device] }),
  );
  return {
    device,
    async run<Output extends string>(inputs: Record<string, Input>) {
      const feeds = Object.entries(inputs).map(([name, { data, shape }]) => [
        name,
        new Tensor(data instanceof Float32Array ? 'float32' : 'int64', data, shape),
      ]);
      const outputs = await uninterrupted(() => session.run(Object.fromEntries(feeds))).catch((error: Error) => {
        throw new ModelError(`A model failed on the ${device.toUpperCase()}: ${error.message}`, { cause: error });
      });
      const named = Object.entries(outputs).map(([name, { data }]) => [name, data]);
      return Object.fromEntries(named) as Record<Output, Float32Array>;
    },
    close: () => uninterrupted(() => session.release()),
  };
}

export type OpenSession = typeof openHere;

let openOnGpu: OpenSession = openHere;

/** A worker leaves the GPU to one thread, since each session takes its own copy of the weights and its own arena there. */
export function openGpuSessionsWith(open: OpenSession): void {
  openOnGpu = open;
}

/** On CUDA where that works, and otherwise on this thread's CPU. Prefer `cpu` for a model too small to gain from a GPU. */
export async function openSession(model: Uint8Array, preferred: Device = 'cuda'): Promise<Session> {
  const onGpu = preferred === 'cuda' && mayHaveCuda() ? await openOnGpu(model, 'cuda').catch(() => null) : null;
  if (onGpu) return onGpu;
  return openHere(model, 'cpu').catch((error: Error) => {
    throw new ModelError(`The ONNX runtime cannot load a model: ${error.message}`, { cause: error });
  });
}
