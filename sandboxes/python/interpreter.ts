import type { z } from 'zod';
import { prepareAssets } from '../assets.js';
import type { Bounds, Tally } from '../meter.js';
import { type Runner, RunnerDied, startRunner } from '../runner.js';
import { SandboxError } from '../sandbox.js';

export const PYTHON = '/usr/bin/python3';

const MODULES = ['runner', 'grading', 'screening', 'tracing', 'probes', 'program', 'processes', 'values'];
/** Three are the jail's and the runner's own. The rest allow a pool of processes or of threads. */
const PROCESSES = 64;
/** Holds a test's standard input too. */
const TMP_BYTES = 32 * 2 ** 20;
/** Starting takes a twentieth of a second. This only catches a hang. */
const START_WALL_MS = 60_000;
const ENV = {
  // A set of strings is iterated in the same order every time, so a verdict can be repeated.
  PYTHONHASHSEED: '0',
  LANG: 'C.UTF-8',
  // Otherwise each thread reserves 64 MiB of the address-space limit.
  MALLOC_ARENA_MAX: '1',
};
/** The last byte of a reply when the program has left nothing behind. */
const CLEAN = '+'.charCodeAt(0);

/** A runner that is replaced whenever a program has killed it or left a trace in its jail. */
export interface Interpreter {
  readonly tally: Tally;
  start(): Promise<unknown>;
  /** A `RunnerDied` is returned, not thrown: a runner known to work died of this request. */
  ask<T>(request: object, reply: z.ZodType<T>, wallMs: number, bounds: Bounds): Promise<T | RunnerDied>;
  close(): Promise<void>;
}

export function parseJson<T>(text: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function createInterpreter(mode: 'grade' | 'screen'): Interpreter {
  let runner: Runner | undefined;
  let closed = false;
  const tally = { spentMs: 0 };

  async function start(): Promise<Runner> {
    if (runner?.alive) return runner;
    const files = MODULES.map((name) => `sandboxes/python/runner/${name}.py`);
    const assets = await prepareAssets('python', files, [[PYTHON, '-m', 'compileall', '-q', '.']]);
    if (closed) throw new SandboxError('The sandbox was closed.');
    const command = [PYTHON, '-sB', '-W', 'ignore', '/w/runner.py', mode];
    runner = startRunner({ command, assets, env: ENV, processes: PROCESSES, tmpBytes: TMP_BYTES }, tally);
    await runner.ask('', START_WALL_MS);
    return runner;
  }

  return {
    tally,
    start,

    async ask(request, schema, wallMs, bounds) {
      const current = await start();
      try {
        const bytes = await current.ask(JSON.stringify(request), wallMs, bounds);
        const reply = parseJson(bytes.subarray(0, -1).toString(), schema);
        if (reply === undefined || bytes.at(-1) !== CLEAN) await current.close();
        return reply ?? new RunnerDied('garbled');
      } catch (error) {
        if (error instanceof RunnerDied) return error;
        throw error;
      }
    },

    async close() {
      closed = true;
      await runner?.close();
    },
  };
}
