/**
 * Grades a batch of programs as candidates are screened: all of a program's tests in one message, on one thread and one
 * class loader. A test that takes many steps is run again as `execute` runs it.
 */
import { withOneTotal } from '../allowance.js';
import type { Batch, BatchResult } from '../batch.js';
import { RunnerDied } from '../runner.js';
import type { Run } from '../sandbox.js';
import { type Invocation, invocationsOf } from './calls.js';
import { execute } from './execute.js';
import { type Layout, layOut } from './layout.js';
import { addCalls, screen } from './protocol.js';
import { outcomesOf } from './screen.js';
import type { Sessions } from './sessions.js';

/** Recursion within this many steps fits the stack that grading gives, and the run is far inside any time limit. */
const STEPS = 20_000;
const OUTPUT_CHARS = 100_000;
/** What may carry state from one test to the next on one class loader, or outlive its test. */
const STATEFUL = /\bstatic\b[^(]*[=;{@/]|\b(enum|interface|Thread|Runtime)\b|\\u/;

async function screenAlone(sessions: Sessions, layout: Layout, invocations: Invocation[], { settings }: Batch) {
  const session = await sessions.get(settings, ({ tainted }) => !tainted);
  const job = { mode: 'METERED', flags: settings.flags, source: layout.text } as const;
  const { handle, runnable, errors, confined } = await session.compile(job);
  session.release(handle);
  if (errors.length > 0) return 'does not compile';
  if (!runnable || !confined) return 'alone';

  session.used = true;
  const calls = [...new Set(invocations.map(({ call }) => call.source))];
  if ((await session.send(addCalls(handle, layout, settings, calls))).length > 0) return 'alone';
  const limits = { stepLimits: invocations.map(() => STEPS), outputLimit: OUTPUT_CHARS, cpuMs: settings.cpuMs };
  const plan = { ...limits, invocations, budgetMs: Number.POSITIVE_INFINITY, traced: false };
  const reply = await session.send(screen([{ handle, choices: [] }], plan));
  if (!reply.clean) await session.close();
  return (reply.clean && outcomesOf(reply, invocations.length)[0]) || 'alone';
}

/** Replaces the runs that met a limit of screening. */
async function settle(sessions: Sessions, source: string, runs: Run[], batch: Batch): Promise<BatchResult> {
  const { inputs, settings, briefMs } = batch;
  const open = [...runs.keys()].filter((at) => !['finished', 'crashed'].includes(runs[at]?.ending ?? ''));
  let isStuck = false;
  while (open.length > 0) {
    const next: number[] = open.splice(0, isStuck ? open.length : 1);
    const limited = isStuck ? { ...settings, cpuMs: briefMs } : settings;
    const execution = await execute(
      sessions,
      source,
      inputs.filter((_, at) => next.includes(at)),
      limited,
    );
    if (!execution.compiled) return 'alone';
    for (const [place, run] of execution.runs.entries()) runs[next[place] as number] = run;
    isStuck ||= execution.runs.some(({ ending }) => ending === 'time' || ending === 'memory');
  }
  return runs;
}

export async function executeBatch(sessions: Sessions, batch: Batch): Promise<BatchResult[]> {
  const { sources, inputs, settings } = batch;
  const byCallee = new Map<string, Invocation[]>();

  async function executeOne(source: string): Promise<BatchResult> {
    if (inputs.length === 0 || settings.files || STATEFUL.test(settings.prelude + source)) return 'alone';
    const layout = layOut(source, settings);
    const key = JSON.stringify(layout.callee);
    const invocations = byCallee.get(key) ?? invocationsOf(layout.callee, inputs);
    byCallee.set(key, invocations);
    const result = await screenAlone(sessions, layout, invocations, batch).catch((error): BatchResult => {
      if (error instanceof RunnerDied) return 'alone';
      throw error;
    });
    return Array.isArray(result) ? withOneTotal(settings.cpuMs, () => settle(sessions, source, result, batch)) : result;
  }

  const results: BatchResult[] = [];
  for (const source of sources) results.push(await executeOne(source));
  return results;
}
