import { constants } from 'node:os';
import { z } from 'zod';
import { openAllowance } from '../allowance.js';
import { withMargin } from '../meter.js';
import { RunnerDied, runOfDeath, signalName } from '../runner.js';
import { type Diagnostic, type Execution, type Input, type Run, SandboxError, type Settings } from '../sandbox.js';
import type { ProbedRun } from '../tracing.js';
import { type Interpreter, parseJson } from './interpreter.js';
import { projectOf } from './project.js';

/** Address space for each process of a test, of which the interpreter takes about 20 MiB. */
export const MEMORY_BYTES = 256 * 2 ** 20;
/** In use by all the processes of a jail together. */
export const JAIL_MEMORY_BYTES = 2 * MEMORY_BYTES;
/** Far above any exercise's output, and reached within a second by a loop that prints. */
export const OUTPUT_BYTES = 4 * 2 ** 20;
/** A test may sleep for this long, or for its CPU limit if that is more. */
export const MIN_SLEEP_MS = 1000;
/** Compiling runs none of the program, and takes milliseconds. */
const COMPILE_CPU_MS = 5000;
/** More than a chat message can show. */
const SHOWN_CHARS = 2000;
/** The last resort, for a jail that the meter cannot read. It allows for heavy load. */
export const WALL = { floorMs: 10_000, perCpuMs: 20 };
const KILLED = -constants.signals.SIGKILL;
export const STOPPED_RUNNER = 'The program stopped the process that runs its tests';

const Reply = z.object({
  limit: z.enum(['time', 'output']).nullable(),
  /** An exit status, or minus a signal's number. */
  status: z.number(),
  stdout: z.string(),
  /** The files and status that the test looks at, as they follow the output. */
  outcome: z.string(),
  /** Written by the program's own process, so it may be anything. */
  report: z.string(),
});
type Reply = z.infer<typeof Reply>;

export const ErrorReport = z
  .object({
    message: z.string(),
    line: z.int().positive().optional(),
    elsewhere: z.object({ file: z.string(), line: z.int().positive() }).optional(),
  })
  .transform(({ message, line, elsewhere }) => ({
    message: message.slice(0, SHOWN_CHARS),
    ...(line && { line }),
    ...(elsewhere && { elsewhere }),
  }));

const RunReport = z.object({
  value: z.string().optional(),
  memory: z.boolean().optional(),
  error: ErrorReport.optional(),
});

const TraceReport = z.object({ log: z.string() });

const CompileReport = z.object({
  diagnostics: z.array(
    z.object({
      message: z.string(),
      line: z.int().nullable(),
      column: z.int().nullable(),
      file: z.string().exactOptional(),
    }),
  ),
});

async function ask(python: Interpreter, source: string, input: Input | null, settings: Settings, traced = false) {
  const { cpuMs } = settings;
  const sleepMs = Math.max(MIN_SLEEP_MS, cpuMs);
  const request = { source, input, cpuMs, sleepMs, memoryBytes: MEMORY_BYTES, outputBytes: OUTPUT_BYTES };
  const bounds = { cpuMs: withMargin(cpuMs), sleepMs: withMargin(sleepMs), memoryBytes: JAIL_MEMORY_BYTES };
  await python.provide(settings);
  return python.ask(
    { ...request, traced, ...projectOf(settings, input ? [input] : []) },
    Reply,
    WALL.floorMs + WALL.perCpuMs * cpuMs + sleepMs,
    bounds,
  );
}

export async function compile(python: Interpreter, source: string, settings: Settings): Promise<Diagnostic[]> {
  const reply = await ask(python, source, null, { ...settings, cpuMs: COMPILE_CPU_MS });
  if (reply instanceof RunnerDied) throw reply;
  const report = parseJson(reply.report, CompileReport);
  if (report) return report.diagnostics;
  if ((reply.status >= 0 || reply.status === KILLED) && !reply.limit)
    throw new SandboxError('Python could not check the program.');
  return [{ message: 'The program is too large or too deeply nested to compile', line: null, column: null }];
}

/** Why a process ended, from its exit status or minus its signal. */
export function errorOfExit(status: number): NonNullable<Run['error']> {
  return { message: signalName(-status) ?? `exit status ${status}`, ...(status === KILLED && { killed: true }) };
}

function toRun({ limit, status, stdout, outcome, report: text }: Reply, input: Input): Run {
  const report = parseJson(text, RunReport);
  const isCall = input.kind === 'call';
  const seen = isCall ? { output: '', ...(stdout && { printed: stdout.slice(0, SHOWN_CHARS) }) } : { output: stdout };

  if (limit) return { ...seen, ending: limit };
  if (report?.memory) return { ...seen, ending: 'memory' };
  if (report?.error) return { ...seen, ending: 'crashed', error: report.error };
  if (!isCall && (status === 0 || (status > 0 && input.status)))
    return { ending: 'finished', output: stdout + outcome };
  if (status !== 0) return { ...seen, ending: 'crashed', error: errorOfExit(status) };
  if (report?.value === undefined)
    return { ...seen, ending: 'crashed', error: { message: 'The program exited before the call returned' } };
  return { ...(!(isCall && input.prints) && seen), ending: 'finished', output: report.value };
}

export async function execute(
  python: Interpreter,
  source: string,
  inputs: readonly Input[],
  settings: Settings,
): Promise<Execution> {
  await python.forget();
  const diagnostics = await compile(python, source, settings);
  if (diagnostics.length > 0) return { compiled: false, diagnostics };

  const runs: Run[] = [];
  const allowance = openAllowance(python.tally, settings.cpuMs);
  // One request each, so that an input is not in the jail until its turn.
  for (const input of inputs) {
    const run = await allowance.run(async () => {
      const reply = await ask(python, source, input, settings);
      return reply instanceof RunnerDied ? runOfDeath(reply, STOPPED_RUNNER) : toRun(reply, input);
    });
    runs.push(run);
  }
  return { compiled: true, runs };
}

export async function trace(
  python: Interpreter,
  source: string,
  input: Input,
  settings: Settings,
): Promise<ProbedRun | null> {
  await python.forget();
  const reply = await ask(python, source, input, settings, true);
  if (reply instanceof RunnerDied) return null;
  const log = parseJson(reply.report, TraceReport)?.log;
  return log ? { run: toRun(reply, input), log } : null;
}
