/** The builds that look for undefined behaviour, and how they are run. */
import { isDeepStrictEqual } from 'node:util';
import { type Input, SandboxError, type Settings } from '../sandbox.js';
import { cached } from './build.js';
import { scriptsOf } from './calls.js';
import { type Build, type Builds, meaningFlags, patternFlags, type Workshop } from './compiler.js';
import type { JobResult } from './jobs.js';
import { buildProgram, hasSeed, RESIDENT_MIB, testJob, testLimits } from './program.js';
import { WARNING_FLAGS } from './warnings.js';

const SANITIZERS = ['-g1', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
/** Tells a sanitizer's report from a program's own failure. */
export const REPORT_STATUS = 86;
const ASAN = 'detect_leaks=0:allocator_may_return_null=1:quarantine_size_mb=32';
/** How much more memory a sanitized program gets. */
const GROWTH = 2;
/** Builds kept for a sandbox: those of the student's program and of the last few candidates. */
const KEPT = 8;
/** The declaration of an array. */
const ARRAY = /\w[\s*]+\w+\s*\[/;

/** A program, and the inputs that it is built for. Only verdicts and lines leave here, so all calls share a build. */
export interface Subject {
  workshop: Workshop;
  kept: Builds;
  source: string;
  inputs: readonly Input[];
  settings: Settings;
}

function buildWith({ workshop, kept, source, inputs, settings }: Subject, flags: string[]): Promise<Build> {
  const key = JSON.stringify([source, scriptsOf(inputs), hasSeed(inputs), settings, flags]);
  // Sanitizers double the time that C++ calls take to compile, and only their own arrays have much need of them.
  const sharesCalls = workshop.compiler.isSlow && !scriptsOf(inputs).some(({ statements }) => ARRAY.test(statements));
  const recipe = { prelude: settings.prelude, flags, isLenient: true, sharesCalls };
  return cached(kept, KEPT, key, () => buildProgram(workshop, source, inputs, recipe));
}

function warningFlags({ settings }: Subject): string[] {
  return [...meaningFlags(settings.flags).filter((flag) => flag !== '-w'), ...WARNING_FLAGS];
}

/** Fills unset memory as `litter` says. Its messages hold the warnings that need no optimiser. */
export function litteredBuild(subject: Subject): Promise<Build> {
  return buildWith(subject, [...warningFlags(subject), '/w/litter.o']);
}

/** For its messages: only the optimiser follows a variable through branches and loops. */
export function optimisedBuild(subject: Subject): Promise<Build> {
  return buildWith(subject, [...warningFlags(subject), '-O2', '-c']);
}

export async function sanitizedBuild(subject: Subject, fill?: 'zero'): Promise<Build> {
  const { workshop, settings } = subject;
  const built = await buildWith(subject, [
    ...meaningFlags(settings.flags),
    ...SANITIZERS,
    ...(await patternFlags(workshop, fill)),
  ]);
  if (!built.executable && /cannot find.*san/.test(built.messages)) {
    throw new SandboxError(`gcc's sanitizer libraries are missing. Install libasan and libubsan. ${built.messages}`);
  }
  return built;
}

/** The two executables that every check needs, built side by side. Null unless both compile. */
export async function checkedBuilds(subject: Subject): Promise<{ littered: Buffer; sanitized: Buffer } | null> {
  const [{ executable: sanitized }, { executable: littered }] = await Promise.all([
    sanitizedBuild(subject),
    litteredBuild(subject),
  ]);
  return littered && sanitized && { littered, sanitized };
}

/** The environment of a sanitized run, with further options for both sanitizers. */
export function sanitizing(options: string): string[] {
  const shared = `exitcode=${REPORT_STATUS}:${options}`;
  return [`ASAN_OPTIONS=${ASAN}:${shared}`, `UBSAN_OPTIONS=${shared}`];
}

/** With zero and gcc's own pattern, an unset number is in turn large, zero and negative. */
export const LITTER = 0x55;

/** The environment of a littered run. Binding lazily would wipe the litter just before main. */
export function litter(stack: number, heap = stack): string[] {
  return [`RUNG_STACK_LITTER=${stack}`, `RUNG_HEAP_LITTER=${heap}`, 'LD_BIND_NOW=1'];
}

export interface Trial {
  executable: Buffer;
  index: number;
  env: readonly string[];
  cpuMs: number;
  mergeStderr?: boolean;
}

export function runChecked({ workshop, inputs }: Subject, trial: Trial): Promise<JobResult> {
  const { executable, index, cpuMs, env, ...rest } = trial;
  // ASan reserves terabytes of addresses, and older versions fail to start at some random layouts.
  const limits = { ...testLimits(cpuMs), addressMiB: 0, residentMiB: RESIDENT_MIB * GROWTH };
  const job = testJob(executable, inputs[index] as Input, index, limits);
  return workshop.jobs.run({ ...job, ...rest, env: [...(job.env ?? []), ...env], fixAddresses: true });
}

export function isSame(a: JobResult, b: JobResult): boolean {
  return isDeepStrictEqual([a.exitCode, a.stdout, a.written], [b.exitCode, b.stdout, b.written]);
}
