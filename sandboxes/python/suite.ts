/** Runs a course's unittest, pytest or doctest suite. */

import { z } from 'zod';
import { openAllowance, totalMsFor, WASTED_MS } from '../allowance.js';
import { withMargin } from '../meter.js';
import { RunnerDied, runOfDeath } from '../runner.js';
import { type Run, type Sandbox, SandboxError, type Settings } from '../sandbox.js';
import type { Suite, UnitResult } from '../suite.js';
import {
  compile,
  ErrorReport,
  errorOfExit,
  JAIL_MEMORY_BYTES,
  MEMORY_BYTES,
  MIN_SLEEP_MS,
  OUTPUT_BYTES,
  STOPPED_RUNNER,
  WALL,
} from './execute.js';
import { createInterpreter, type Interpreter } from './interpreter.js';
import { projectOf, requireSafeNames } from './project.js';

/** One for a problem's public tests, and one for all of them. */
const KEPT_JAILS = 2;
/** pytest would take it for a plugin of the course's. */
const PLUGIN_FILE = /(^|\/)conftest\.py$/;

const Result = z.object({
  id: z.string(),
  name: z.string(),
  ending: z.enum(['passed', 'failed', 'ignored', 'crashed', 'time', 'memory', 'output', 'skipped']),
  error: ErrorReport.nullish(),
  /** Of the framework's process, if it ended during the test. */
  status: z.number().optional(),
});
const Reply = z.union([z.array(Result), z.literal('missing')]);

function toResult({ error, status, ...result }: z.infer<typeof Result>): UnitResult {
  if (result.ending !== 'crashed' || status === undefined) return { ...result, ...(error && { error }) };
  return { ...result, error: status ? errorOfExit(status) : { message: 'The program exited before the test ended' } };
}

/** A name that two tests have is given with its class or its file. */
function withDistinctNames(results: UnitResult[]): UnitResult[] {
  const names = results.map(({ name }) => name);
  return results.map((result) => {
    const isShared = names.indexOf(result.name) !== names.lastIndexOf(result.name);
    const owner = result.id.split('::').at(-2)?.replace(/\.py$/, '');
    return isShared && owner ? { ...result, name: `${owner}.${result.name}` } : result;
  });
}

interface Job {
  source: string;
  suite: Suite;
  settings: Settings;
}

async function ask(
  python: Interpreter,
  { source, suite, settings }: Job,
  ids: readonly string[] | null,
  alone = false,
) {
  const { cpuMs } = settings;
  const [sleepMs, totalMs] = [Math.max(MIN_SLEEP_MS, cpuMs), totalMsFor(cpuMs)];
  const project = projectOf(settings, []);
  const files = project.files.filter(({ name }) => !PLUGIN_FILE.test(name));
  const limits = { cpuMs, sleepMs, totalMs, wastedMs: WASTED_MS, memoryBytes: MEMORY_BYTES, outputBytes: OUTPUT_BYTES };
  const request = { ...project, ...suite, ...limits, files, source, ids, alone };
  // A program that freezes the runner is noticed by the sleep that follows.
  const count = alone ? 1 : (ids?.length ?? Number.POSITIVE_INFINITY);
  const bounds = {
    cpuMs: withMargin(totalMs + cpuMs),
    sleepMs: withMargin(Math.min(count * sleepMs, WASTED_MS) + sleepMs),
    memoryBytes: JAIL_MEMORY_BYTES,
  };
  await python.provide(settings);
  const reply = await python.ask(request, Reply, WALL.floorMs + WALL.perCpuMs * totalMs, bounds);
  if (reply === 'missing')
    throw new SandboxError(`These tests need ${suite.framework}. Install it with: sudo apt install python3-pytest`);
  return reply instanceof RunnerDied ? reply : reply.map(toResult);
}

/** After a test has taken the whole jail with it, and so the others' results. */
async function runOneByOne(python: Interpreter, job: Job, ids: readonly string[]): Promise<UnitResult[]> {
  const allowance = openAllowance(python.tally, job.settings.cpuMs);
  const results: UnitResult[] = [];
  for (const id of ids) {
    let result: UnitResult | undefined;
    const { ending, error } = await allowance.run(async (): Promise<Run> => {
      const reply = await ask(python, job, [id], true);
      if (reply instanceof RunnerDied) return runOfDeath(reply, STOPPED_RUNNER);
      [result] = reply;
      return { ending: result?.ending === 'time' ? 'time' : 'finished', output: '' };
    });
    results.push(
      result ?? { id, name: id, ending: ending === 'finished' ? 'failed' : ending, ...(error && { error }) },
    );
  }
  return results;
}

/** A jail only ever holds one suite, so one that has held hidden tests never gives a result that is shown. */
export function openSuites(grader: Interpreter): { run: NonNullable<Sandbox['runSuite']>; close(): Promise<void> } {
  const jails = new Map<string, Interpreter>();
  let closed = false;

  async function jailFor(suite: Suite): Promise<Interpreter> {
    if (closed) throw new SandboxError('The sandbox was closed.');
    const key = JSON.stringify(suite);
    const python = jails.get(key) ?? createInterpreter(suite.framework);
    jails.delete(key);
    jails.set(key, python);
    const [oldest] = jails;
    if (oldest && jails.size > KEPT_JAILS && jails.delete(oldest[0])) await oldest[1].close();
    return python;
  }

  return {
    async run(source, suite, ids, given) {
      const settings = { name: 'main.py', ...given };
      requireSafeNames(suite.support);
      if (suite.framework !== 'doctest') requireSafeNames(suite.tests);
      const diagnostics = await compile(grader, source, settings);
      if (diagnostics.length > 0) return { compiled: false, diagnostics };
      const python = await jailFor(suite);
      const job = { source, suite, settings };
      const reply = await ask(python, job, ids);
      if (!(reply instanceof RunnerDied)) return { compiled: true, results: withDistinctNames(reply) };
      return { compiled: true, results: await runOneByOne(python, job, ids ?? suite.tests.map(({ name }) => name)) };
    },

    async close() {
      closed = true;
      await Promise.all([...jails.values()].map((python) => python.close()));
    },
  };
}
