/** The ONNX runtime. A run blocks its thread although it returns a promise, so serving does this in a worker. */
import type { InferenceSession } from 'onnxruntime-node';
import { ModelError } from './errors.js';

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

async function open(model: Uint8Array, device: Device): Promise<Session> {
  const { env, InferenceSession, Tensor } = await import('onnxruntime-node');
  env.logLevel = 'fatal';
  const session = await InferenceSession.create(model, { ...OPTIONS, executionProviders: [device] });
  return {
    device,
    async run<Output extends string>(inputs: Record<string, Input>) {
      const feeds = Object.entries(inputs).map(([name, { data, shape }]) => [
        name,
        new Tensor(data instanceof Float32Array ? 'float32' : 'int64', data, shape),
      ]);
      const outputs = await session.run(Object.fromEntries(feeds)).catch((error: Error) => {
        throw new ModelError(`A model failed on the ${device.toUpperCase()}: ${error.message}`, { cause: error });
      });
      const named = Object.entries(outputs).map(([name, { data }]) => [name, data]);
      return Object.fromEntries(named) as Record<Output, Float32Array>;
    },
    close: () => session.release(),
  };
}

/** On CUDA where that works. The runtime lists CUDA whether or not it is there, so the only test is to try it. */
export async function openSession(model: Uint8Array, first: Device = 'cuda'): Promise<Session> {
  disableTelemetry();
  return open(model, first)
    .catch(() => open(model, 'cpu'))
    .catch((error: Error) => {
      throw new ModelError(`The ONNX runtime cannot load a model: ${error.message}`, { cause: error });
    });
}
