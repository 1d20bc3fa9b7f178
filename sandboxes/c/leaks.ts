/** Finds memory that a run lost, with runner/leaks.c. LeakSanitizer cannot be used: it needs ptrace, which jails deny. */
import type { Input, Run, Settings } from '../sandbox.js';
import { type Build, meaningFlags, type Workshop } from './compiler.js';
import { pathOf } from './diagnostics.js';
import type { Job } from './jobs.js';
import { buildProgram, testJob, testLimits } from './program.js';
import { elsewhereIn } from './reports.js';
import { TEST_NAME } from './tree.js';

export const LEAK_MESSAGE = 'memory that was allocated was not freed';
/** They follow `meaningFlags`. Instrumented functions are the student's, and only what they allocate can leak. */
export const LEAK_FLAGS = [
  ...['-g1', '-no-pie', '-finstrument-functions', `-finstrument-functions-exclude-file-list=/usr/,/w/,${TEST_NAME}`],
  ...['/w/leaks.o', '-Wl,--wrap=exit'],
];
/** Written by runner/leaks.c if a block was lost: the addresses of the calls that allocated it, the innermost first. */
const REPORT = 'rung@leak';
/** How much more time a program gets in a build that watches its memory. */
export const SLOWDOWN = 4;
/** For reading lines out of an executable. */
const LOOKUP_CPU_MS = 2000;

/** Where the lost memory was allocated, as far as that is known. */
export type Leak = Pick<NonNullable<Run['error']>, 'line' | 'elsewhere'>;

/** Runs a job whose executable was built with `LEAK_FLAGS`. Null if it loses nothing, or does not get to its end. */
export async function leakOf({ jobs, program, files }: Workshop, job: Job): Promise<Leak | null> {
  const [report] = (await jobs.run({ ...job, written: [REPORT] })).written;
  if (!report) return null;
  const command = ['/usr/bin/addr2line', '-e', job.file.name];
  const { stdout } = await jobs.run({ file: job.file, command, stdin: report, limits: testLimits(LOOKUP_CPU_MS) });
  const frames = [...stdout.toString().matchAll(/^([^\n:]+):([1-9]\d*)/gm)].map(([, path = '', line]) => ({
    file: pathOf(path),
    line: Number(line),
  }));
  const line = frames.find(({ file }) => file === program)?.line;
  return { ...(line && { line }), ...elsewhereIn(frames, program, files) };
}

/** Gives the leak on the input at an index. It builds on first use, and finds nothing unless leaks count. */
export function leakFinder(workshop: Workshop, source: string, inputs: readonly Input[], settings: Settings) {
  const flags = [...meaningFlags(settings.flags), ...LEAK_FLAGS];
  let building: Promise<Build> | undefined;
  return async (index: number): Promise<Leak | null> => {
    if (!settings.leaks) return null;
    building ??= buildProgram(workshop, source, inputs, { ...settings, flags, isLenient: true });
    const { executable } = await building;
    if (!executable) return null;
    const limits = testLimits(settings.cpuMs * SLOWDOWN);
    const leak = await leakOf(workshop, testJob(executable, inputs[index] as Input, index, limits));
    // A `#line` could otherwise pass off any number as a line.
    return leak?.line && leak.line > source.split('\n').length ? {} : leak;
  };
}
