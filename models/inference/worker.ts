/**
 * A thread that is stopped within a call to the ONNX runtime aborts the whole process. So a thread counts its calls in
 * shared memory, and whoever ends it first bars new ones and waits for the rest.
 */
import { setTimeout } from 'node:timers/promises';
import { Worker, type WorkerOptions, workerData } from 'node:worker_threads';

/** Places in the shared memory. */
const [CALLS, ENDING] = [0, 1];
/** Far longer than a call takes. A thread that still counts one is stuck in other code, where it can be stopped. */
const MAX_WAIT_MS = 30_000;
const POLL_MS = 2;

/** The shared memory of each thread that this one has started, while it lives. */
const gates = new Set<Int32Array>();

/** Bars new calls, and returns a test of whether to go on waiting. */
function shut(gate: Int32Array): () => boolean {
  Atomics.store(gate, ENDING, 1);
  const deadline = performance.now() + MAX_WAIT_MS;
  return () => gates.has(gate) && Atomics.load(gate, CALLS) > 0 && performance.now() < deadline;
}

// Node stops the threads that are left, and no timer runs by then.
process.on('exit', () => {
  for (const gate of gates) {
    const isBusy = shut(gate);
    while (isBusy()) Atomics.wait(gate, ENDING, 1, POLL_MS);
  }
});

/** A worker that may run models, and be terminated at any time. */
export class ModelWorker extends Worker {
  readonly #gate: Int32Array;

  constructor(file: URL, options: WorkerOptions) {
    const gate = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
    super(file, { ...options, workerData: { ...options.workerData, gate } });
    this.#gate = gate;
    gates.add(gate);
    this.once('exit', () => gates.delete(gate));
  }

  override async terminate(): Promise<number> {
    const isBusy = shut(this.#gate);
    while (isBusy()) await setTimeout(POLL_MS);
    return super.terminate();
  }
}

/** Makes a call to the runtime. In a thread that is about to end, it makes none and never settles. */
export async function uninterrupted<T>(call: () => Promise<T>): Promise<T> {
  const gate: Int32Array | undefined = workerData?.gate;
  if (!gate) return call();
  Atomics.add(gate, CALLS, 1);
  try {
    if (!Atomics.load(gate, ENDING)) return await call();
  } finally {
    Atomics.sub(gate, CALLS, 1);
  }
  return new Promise(() => {});
}
