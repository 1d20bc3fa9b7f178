import type { z } from 'zod';
import { prepareAssets } from '../assets.js';
import { installedLibraries } from '../libraries.js';
import type { Bounds, Tally } from '../meter.js';
import { type Runner, RunnerDied, startRunner } from '../runner.js';
import { SandboxError, type Settings } from '../sandbox.js';
import type { Framework } from '../suite.js';

export const PYTHON = '/usr/bin/python3';

// biome-ignore format: by subject
const MODULES = [
  'runner', 'processes', 'program', 'workspace', 'surroundings', 'calls', 'values',
  'grading', 'probes', 'screening', 'worker', 'tracing',
  'suites', 'reporting', 'integrity', 'gradescope', 'with_unittest', 'with_pytest', 'with_doctest',
];
/** Courses' tests also start a program as `python`, which Debian lacks. */
const BUILD = [
  [PYTHON, '-m', 'compileall', '-q', '.'],
  ['ln', '-s', PYTHON, 'python'],
];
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
  PATH: '/usr/bin:/w',
};
const LIBRARIES = '/libraries';
const LIBRARY_ENV = {
  PYTHONPATH: LIBRARIES,
  // Otherwise numpy starts a thread for each of the host's cores, and reserves memory for each.
  OPENBLAS_NUM_THREADS: '1',
  OMP_NUM_THREADS: '1',
  MKL_NUM_THREADS: '1',
  MPLBACKEND: 'Agg',
};
/** The last byte of a reply when the program has left nothing behind. */
const CLEAN = '+'.charCodeAt(0);

/** A runner that is replaced whenever a program has killed it or left a trace in its jail. */
export interface Interpreter {
  readonly tally: Tally;
  start(): Promise<unknown>;
  /** The requests that follow have these libraries, in a new jail if need be. */
  provide(settings: Pick<Settings, 'libraries'>): Promise<void>;
  /** In grading, a test inherits the memory of earlier tests' inputs and outputs. Those that follow inherit none. */
  forget(): Promise<void>;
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

/** The module that pip's `numpy==2.1` most likely brings. A framework's are left for the framework to import. */
function modulesOf(libraries: readonly string[]): string[] {
  const names = libraries.map((library) => (/^[\w-]*/.exec(library)?.[0] ?? '').toLowerCase().replaceAll('-', '_'));
  return names.filter((name) => !/^(pytest|gradescope)/.test(name));
}

export function createInterpreter(mode: 'grade' | 'screen' | Framework): Interpreter {
  let libraries: { folder: string | null; modules: string[] } = { folder: null, modules: [] };
  let runner: Runner | undefined;
  let remembers = false;
  let closed = false;
  const tally = { spentMs: 0 };

  async function start(): Promise<Runner> {
    if (runner?.alive) return runner;
    const files = MODULES.map((name) => `sandboxes/python/runner/${name}.py`);
    const assets = await prepareAssets('python', files, BUILD);
    if (closed) throw new SandboxError('The sandbox was closed.');
    const { folder, modules } = libraries;
    const command = [PYTHON, '-sB', '-W', 'ignore', '/w/runner.py', mode, ...modules];
    const view = folder ? { env: { ...ENV, ...LIBRARY_ENV }, mounts: { [LIBRARIES]: folder } } : { env: ENV };
    runner = startRunner({ command, assets, ...view, processes: PROCESSES, tmpBytes: TMP_BYTES }, tally);
    await runner.ask('', START_WALL_MS);
    return runner;
  }

  return {
    tally,
    start,

    async provide(settings) {
      const folder = installedLibraries('python', settings);
      if (folder === libraries.folder) return;
      libraries = { folder, modules: modulesOf(settings.libraries ?? []) };
      await runner?.close();
    },

    async forget() {
      if (!runner?.alive || !remembers) return;
      const reply = await runner.ask('', START_WALL_MS).catch(() => null);
      if (reply?.at(-1) !== CLEAN) await runner.close();
      remembers = false;
    },

    async ask(request, schema, wallMs, bounds) {
      const current = await start();
      remembers = true;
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
