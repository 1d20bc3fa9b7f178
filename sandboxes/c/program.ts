/** Builds a program for its inputs, makes a job of each, and reads the result. */
import { filesOf } from '../files.js';
import { filePart, joinOutcome, statusPart } from '../outcome.js';
import { type Input, type Run, type Settings, type SourceFile, stdinOf } from '../sandbox.js';
import { build } from './build.js';
import { scriptsOf, splitValue } from './calls.js';
import type { Build, Workshop } from './compiler.js';
import type { Job, JobResult, Limits } from './jobs.js';
import { programFiles, reads, type Tree, treeOf, treeWithCalls } from './tree.js';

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
const CALLER = { name: '__wrap_main', number: 'rung_call_number(rung_argc, rung_argv)' };
/** What runner/seed.c stands in for. The last three are C++'s random_device and clocks. */
const SEEDED = [
  ...['srand', 'srandom', 'srand48', 'time'],
  ...[
    '_ZNSt13random_device9_M_getvalEv',
    '_ZNSt6chrono3_V212system_clock3nowEv',
    '_ZNSt6chrono3_V212steady_clock3nowEv',
  ],
];
export const SEED_FLAGS = ['/w/seed.o', `-Wl,${SEEDED.map((name) => `--wrap=${name}`).join()}`];

export const hasSeed = (inputs: readonly Input[]): boolean => inputs.some(({ seed }) => seed !== undefined);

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

export interface BuildOptions extends Pick<Settings, 'prelude' | 'flags'>, Pick<Tree, 'isLenient'> {
  /** The calls are compiled without the build's checks, if they stand apart from the program's own text. */
  sharesCalls?: boolean;
}

/** Given calls, the program makes the one that its first argument numbers, in place of running main. */
export function buildProgram(
  workshop: Workshop,
  source: string,
  inputs: readonly Input[],
  { prelude, flags, isLenient = false, sharesCalls }: BuildOptions,
): Promise<Build> {
  const files = programFiles(workshop, source, prelude);
  const scripts = scriptsOf(inputs);
  const tree =
    scripts.length > 0 ? treeWithCalls(workshop, files, scripts, CALLER, isLenient) : treeOf(workshop, files);
  const calling = scripts.length > 0 ? [...workshop.compiler.valueWriters, '-Wl,--wrap=main'] : [];
  const host = sharesCalls && scripts.length > 0 ? tree.units.at(-1) : undefined;
  const plain = host && !reads(host, tree, workshop.program) && !reads(host, tree, workshop.entry) ? host : undefined;
  return build(workshop, { ...tree, isLenient, ...(plain && { plain }) }, [
    ...flags,
    ...calling,
    ...(hasSeed(inputs) ? SEED_FLAGS : []),
  ]);
}

/** An input's own files, whose names are checked as any others are. */
export function writableFiles({ files: [first, ...others] = [] }: Input): readonly SourceFile[] {
  return first ? filesOf({ files: [first, ...others] }) : [];
}

/** `index` is the input's place among the calls that the executable was built with. */
export function testJob(executable: Buffer, input: Input, index: number, limits: Limits): Job {
  return {
    file: { name: 'main', content: executable },
    command: ['./main', ...(input.kind === 'stdin' ? (input.args ?? []) : [String(index)])],
    env: input.seed === undefined ? [] : [`RUNG_SEED=${input.seed}`],
    stdin: stdinOf(input),
    writable: writableFiles(input),
    written: input.written ?? [],
    limits,
  };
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

function callRunOf(run: Run): Run {
  const { ending, output, printed } = splitValue(run);
  const error = run.error ?? (ending === 'crashed' ? { message: 'the program ended before the call returned' } : null);
  return { ending, output, ...(error && { error }), ...(printed && { printed }) };
}

/** The run as its input looks at it: a call's value, or what was printed and then the files and the status. */
export function answerOf(outcome: JobResult, input: Input): Run {
  if (input.kind === 'call') return callRunOf(runOf(outcome));
  const { exitCode, written } = outcome;
  const status = input.status && exitCode !== null ? [statusPart(exitCode)] : [];
  const run = runOf(status.length > 0 ? { ...outcome, exitCode: 0 } : outcome);
  if (run.ending !== 'finished') return run;
  const files = (input.written ?? []).map((name, at) => filePart(name, written[at]?.toString() ?? null));
  return { ...run, output: joinOutcome({ printed: run.output, parts: [...files, ...status] }) };
}
