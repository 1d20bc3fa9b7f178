import { openAllowance } from '../allowance.js';
import { type Execution, type Input, type Run, type Settings, stdinOf } from '../sandbox.js';
import { callingFunction, splitValue, statementsOf } from './calls.js';
import { type Build, build, startOf, type Workshop } from './compiler.js';
import { diagnose, diagnoseHidden } from './diagnostics.js';
import type { Job, JobResult, Limits } from './jobs.js';

/** Far more than any exercise prints, and little enough that an endless printer is stopped at once. */
const OUTPUT_BYTES = 2 ** 20;
/** Lets a program declare a huge array, so long as it touches no more than RESIDENT_MIB of it. */
export const ADDRESS_MIB = 1024;
export const RESIDENT_MIB = 256;
/** A program may sleep this many times its CPU limit. */
const IDLE_FACTOR = 4;
/** The last resort, for a program that hides its use of the CPU. No load on the machine comes near it. */
const WALL_FACTOR = 40;
const MIN_WALL_MS = 10_000;
const TOO_COSTLY = 'The compiler ran out of time or memory on this program.';

export function testLimits(cpuMs: number): Limits {
  return {
    cpuMs,
    idleMs: cpuMs * IDLE_FACTOR,
    wallMs: Math.max(MIN_WALL_MS, cpuMs * WALL_FACTOR),
    addressMiB: ADDRESS_MIB,
    residentMiB: RESIDENT_MIB,
    fileBytes: OUTPUT_BYTES + 1,
  };
}

/** A byte order mark is legal only at the very start of a file. */
export function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, '');
}

/** Builds a program. Given calls, it makes the one that its first argument numbers, in place of running main. */
export function buildProgram(
  workshop: Workshop,
  source: string,
  calls: readonly string[],
  { prelude, flags }: Pick<Settings, 'prelude' | 'flags'>,
): Promise<Build> {
  const { file, includesFor } = workshop.compiler;
  const text = prelude ? `${startOf('prelude')}${withoutMark(prelude)}${startOf(file)}${withoutMark(source)}` : source;
  if (calls.length === 0) return build(workshop, text, flags);
  const caller = callingFunction('__wrap_main', calls, 'rung_call_number(rung_argc, rung_argv)');
  const linking = ['/w/values.o', '-Wl,--wrap=main'];
  return build(workshop, `${text}\n${startOf('test')}${includesFor(calls)}${caller}`, [...flags, ...linking]);
}

/** `index` is the input's place among the calls that the executable was built with. */
export function testJob(executable: Buffer, input: Input, index: number, limits: Limits): Job {
  const command = input.kind === 'stdin' ? ['./main'] : ['./main', String(index)];
  return { file: { name: 'main', content: executable }, command, stdin: stdinOf(input), limits };
}

function crashMessage({ stopped, signal, exitCode, stderr }: JobResult): string {
  if (stopped === 'runner') return 'the program interfered with the process that runs it';
  const thrown = /terminate called after throwing an instance of '(.*)'\n(?: +what\(\): +(.*))?/.exec(stderr);
  if (signal === 'SIGABRT' && thrown) return thrown[2] ? `${thrown[1]}: ${thrown[2]}` : `${thrown[1]}`;
  return signal ?? `exit status ${exitCode}`;
}

export function runOf(outcome: JobResult): Run {
  const output = outcome.stdout.toString('utf8', 0, OUTPUT_BYTES);
  if (outcome.stdout.length > OUTPUT_BYTES || outcome.signal === 'SIGXFSZ') return { ending: 'output', output };
  if (outcome.stopped === 'time' || outcome.stopped === 'memory') return { ending: outcome.stopped, output };
  if (outcome.exitCode === 0) return { ending: 'finished', output };
  const message = crashMessage(outcome);
  const killed = outcome.stopped === 'runner' || outcome.signal === 'SIGKILL';
  return message.startsWith('std::bad_alloc')
    ? { ending: 'memory', output }
    : { ending: 'crashed', output, error: { message, ...(killed && { killed }) } };
}

export function callRunOf(run: Run): Run {
  const { ending, output, printed } = splitValue(run);
  const error = run.error ?? (ending === 'crashed' ? { message: 'the program ended before the call returned' } : null);
  return { ending, output, ...(error && { error }), ...(printed && { printed }) };
}

/**
 * Each call gets a build of its own. In a shared one a program could read the later calls out of its own
 * executable, or catch them with a macro.
 */
export async function execute(
  workshop: Workshop,
  source: string,
  inputs: readonly Input[],
  settings: Settings,
  shown = inputs.length,
): Promise<Execution> {
  const allowance = openAllowance(workshop.jobs.tally, settings.cpuMs);
  const failure = ({ messages, stopped }: Build): Execution => ({
    compiled: false,
    diagnostics: stopped
      ? [{ message: TOO_COSTLY, line: null, column: null }]
      : diagnose(messages, workshop.compiler.file, source),
  });
  if (inputs.length === 0) {
    // With no test to say whether there should be a main, the program is checked but not linked.
    const built = await buildProgram(workshop, source, [], { ...settings, flags: [...settings.flags, '-c'] });
    return built.executable ? { compiled: true, runs: [] } : failure(built);
  }

  const runs: Run[] = [];
  // Calls are compiled in, where a program could read them. Those that are shown get a build of their own.
  const batches = inputs[0]?.kind === 'stdin' ? [inputs] : [inputs.slice(0, shown), inputs.slice(shown)];
  for (const batch of batches.filter(({ length }) => length > 0)) {
    const built = await buildProgram(workshop, source, statementsOf(batch), settings);
    if (!built.executable) {
      if (runs.length < shown || batch[0]?.kind === 'stdin' || built.stopped) return failure(built);
      // These messages may quote a hidden call, so the program's own errors come from a build with an empty one.
      const alone = await buildProgram(workshop, source, [';'], {
        ...settings,
        flags: [...settings.flags, '-Wno-unused-function'],
      });
      if (!alone.executable) return failure(alone);
      return { compiled: false, diagnostics: diagnoseHidden(built.messages, source, batch) };
    }
    for (const [index, input] of batch.entries()) {
      const job = testJob(built.executable, input, index, testLimits(settings.cpuMs));
      const run = await allowance.run(async () => runOf(await workshop.jobs.run(job)));
      runs.push(input.kind === 'call' ? callRunOf(run) : run);
    }
  }
  return { compiled: true, runs };
}
