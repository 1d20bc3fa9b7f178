/** The sandboxes of one thread. Each serves a single job. */
import { workerData } from 'node:worker_threads';
import { openSandbox } from '../../sandboxes/index.js';
import { type Language, type Sandbox, SandboxError } from '../../sandboxes/sandbox.js';
import { createSpares } from '../../sandboxes/spares.js';
import type { ThreadResult, ThreadSettings } from './protocol.js';
import { withSecondLook } from './second-look.js';

// Tinypool puts its own data first.
const [, { keepSpare }] = workerData as [unknown, ThreadSettings];
const spares = createSpares();
const inUse = new Set<Sandbox>();

export async function inSandbox<T>(
  language: Language,
  work: (sandbox: Sandbox) => Promise<T>,
): Promise<ThreadResult<T>> {
  try {
    const sandbox = await (keepSpare ? spares.take(language) : openSandbox(language));
    inUse.add(sandbox);
    try {
      return { value: await work(withSecondLook(sandbox)) };
    } finally {
      inUse.delete(sandbox);
      await sandbox.close();
    }
  } catch (error) {
    if (error instanceof SandboxError) return { sandboxFault: error.message };
    throw error;
  }
}

export async function prepare(language: Language): Promise<ThreadResult<void>> {
  return { value: spares.prepare(language) };
}

/** The last task of a thread. A jail that outlived it would be killed, but never reaped. */
export async function release(): Promise<ThreadResult<void>> {
  await Promise.allSettled([spares.close(), ...[...inUse].map((sandbox) => sandbox.close())]);
  return { value: undefined };
}
