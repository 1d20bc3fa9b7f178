import { prepareAssets } from '../assets.js';
import type { Input, Sandbox, Settings } from '../sandbox.js';
import { Work } from '../work.js';
import { executeBatch } from './batch/execute.js';
import type { Subject } from './checked-builds.js';
import { type Builds, type Compiler, workshopFor } from './compiler.js';
import { execute } from './execute.js';
import { inspect, warningsOf } from './inspect.js';
import { openJobs } from './jobs.js';
import { sanitize } from './sanitize.js';
import { createScreener } from './screen.js';
import { suiteRunner } from './suites/run.js';
import { trace } from './trace.js';

const HARNESS = ['screen.c', 'inprocess.c', 'imports.c', 'heap.c', 'surroundings.c'];
const LINKED = ['values.c', 'litter.c', 'probes.c', 'blocks.c', 'seed.c', 'leaks.c', 'choose.c'];
const SOURCES = [...HARNESS, ...LINKED, 'runner.c'];
const HEADERS = ['wire.h', 'files.h', 'screen.h', 'control.h', 'steps.h', 'values.h', 'show.h', 'probes.h', 'blocks.h'];
const GCC = ['gcc', '-O2', '-U_FORTIFY_SOURCE', '-fPIC'];
const BUILD = [
  [...GCC, 'runner.c', '-o', 'runner', '-lrt'],
  [...GCC, '-fno-omit-frame-pointer', '-c', ...LINKED],
  [...GCC, '-shared', '-fvisibility=hidden', '-Wl,-z,now', ...HARNESS, '-o', 'libscreen.so', '-ldl'],
];

/** A sandbox for a language that gcc compiles. `extra` joins the runner's files in the folder that the jail sees. */
export async function openNative(
  name: string,
  compiler: Compiler,
  extra: { files: readonly string[]; build: readonly string[][] } = { files: [], build: [] },
): Promise<Sandbox> {
  const files = [...SOURCES, ...HEADERS].map((file) => `sandboxes/c/runner/${file}`);
  const assets = await prepareAssets(name, [...files, ...extra.files], [...BUILD, ...extra.build]);
  const jobs = openJobs(assets);
  const work = new Work(compiler.prices);
  const objects: Builds = new Map();
  const workshop = (settings: Settings) => workshopFor(compiler, jobs, settings, objects);
  const kept: Builds = new Map();
  const checking =
    <T>(check: (subject: Subject) => Promise<T>) =>
    async (source: string, inputs: readonly Input[], settings: Settings) =>
      check({ workshop: workshop(settings), kept, source, inputs, settings });
  return {
    work,
    execute: async (source, inputs, settings, shown) => execute(workshop(settings), source, inputs, settings, shown),
    executeBatch: async (batch) => executeBatch(workshop(batch.settings), batch),
    trace: async (source, input, settings) => trace(workshop(settings), source, input, settings),
    runSuite: suiteRunner(compiler, assets, objects),
    sanitize: checking(sanitize),
    inspect: checking(inspect),
    warnings: checking(warningsOf),
    ...createScreener(workshop, work),
    close: jobs.close,
  };
}
