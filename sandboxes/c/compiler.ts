import { filesOf } from '../files.js';
import { SandboxError, type Settings, type SourceFile } from '../sandbox.js';
import type { Dialect } from '../schema.js';
import type { Prices } from '../work.js';
import type { Script } from './calls.js';
import type { Job, Jobs, Limits } from './jobs.js';

/**
 * Which system headers a text gets precompiled.
 * - `own`: those with which it begins, which cannot change its meaning.
 * - `own-if-large`: the same, where that pays for a text that is compiled only a few times.
 * - `common`: a list that most programs share, which may hold more than it includes.
 */
export type Precompiling = 'own' | 'own-if-large' | 'common';

/** What differs between C and C++. */
export interface Compiler {
  program: string;
  /** The name of a program that has none. */
  file: string;
  /** Matches the names of the files that are compiled. */
  sourceName: RegExp;
  dialect: Dialect;
  prices: Prices;
  /** Include lines for what these calls need, and for `RUNG_SHOW`, which writes a call's value. */
  includesFor(scripts: readonly Script[]): string;
  /** Starts each call that is not written as in a test file. */
  opening: string;
  /** Whether compiling takes most of a hint's time. */
  isSlow: boolean;
  /** What a program with calls is linked with. */
  valueWriters: readonly string[];
  /** Flags that make a text compile faster. */
  accelerate?(text: string, flags: readonly string[], jobs: Jobs, headers: Precompiling): Promise<string[]>;
  /** A quicker way to build a lone text that need not be built just as the course would. Null if it will not do. */
  buildLightly?(
    text: string,
    options: readonly string[],
    jobs: Jobs,
    compile: (program: string, options: string[], linking: string[]) => Promise<Build>,
  ): Promise<Build | null>;
}

/** A compiler in a jail, and the place of one program among its files. */
export interface Workshop {
  compiler: Compiler;
  /** A job runs beside `files`, unless it says otherwise. */
  jobs: Jobs;
  /** The program's path. */
  program: string;
  /** The path of the main file: the program, or one of `files`. */
  entry: string;
  files: readonly SourceFile[];
  /** Of object files, and of programs that were graded. */
  objects: Builds;
}

export function workshopFor(
  compiler: Compiler,
  jobs: Jobs,
  settings: Settings,
  objects: Workshop['objects'],
): Workshop {
  const files = filesOf(settings);
  const program = settings.name ?? compiler.file;
  const entry = files.find(({ name }) => name === settings.entry)?.name ?? program;
  const run = (job: Job) => jobs.run({ beside: files, ...job });
  return { compiler, program, entry, files, objects, jobs: { ...jobs, run } };
}

export interface Build {
  /** Null if the compiler failed. */
  executable: Buffer | null;
  messages: string;
  /** Whether a limit cut the compiler short. */
  stopped: boolean;
}

/** Recent builds, the oldest first. */
export type Builds = Map<string, Promise<Build>>;

/** Some ten times what a program with all of C++'s standard library needs. */
const LIMITS: Limits = {
  cpuMs: 20_000,
  idleMs: 5000,
  wallMs: 180_000,
  addressMiB: 2048,
  residentMiB: 1024,
  fileBytes: 16 * 2 ** 20,
};
/** How gcc reports that one of the programs that it runs was killed. */
const STAGE_KILLED = /^(gcc|g\+\+|collect2): fatal error: (Killed signal|ld terminated with signal 9)/m;
export const PLAIN_MESSAGES = ['-fno-diagnostics-show-caret', '-fdiagnostics-color=never'];

/** A line that makes the compiler count what follows as the start of the named file. */
export function startOf(file: string): string {
  return `\n#line 1 "${file}"\n`;
}

/** Runs a command that writes the file `main`. */
export async function runCompiler(jobs: Jobs, job: Pick<Job, 'file' | 'beside' | 'command'>): Promise<Build> {
  const outcome = await jobs.run({ ...job, env: ['LC_ALL=C'], product: 'main', mergeStderr: true, limits: LIMITS });
  const [program] = job.command;
  if (outcome.stopped === 'runner') throw new SandboxError(`The sandbox's runner died while ${program} ran.`);
  const stopped = outcome.stopped !== null;
  if (!stopped && (outcome.signal === 'SIGKILL' || STAGE_KILLED.test(outcome.stdout.toString()))) {
    throw new SandboxError(`${program} was killed. The host may be short of memory.`);
  }
  const executable = outcome.exitCode === 0 && !stopped ? outcome.product : null;
  return { executable, messages: outcome.stdout.toString(), stopped };
}

const majorVersions = new Map<string, number>();

/** Flags that fill uninitialised locals with a fixed pattern, or with zeros. gcc has them from version 12. */
export async function patternFlags(
  { compiler, jobs }: Workshop,
  fill: 'pattern' | 'zero' = 'pattern',
): Promise<string[]> {
  if (!majorVersions.has(compiler.program)) {
    const command = [compiler.program, '-dumpversion'];
    const { stdout } = await jobs.run({
      file: { name: compiler.file, content: '' },
      beside: [],
      command,
      limits: LIMITS,
    });
    majorVersions.set(compiler.program, Number.parseInt(stdout.toString(), 10));
  }
  return (majorVersions.get(compiler.program) ?? 0) >= 12 ? [`-ftrivial-auto-var-init=${fill}`] : [];
}

/** The course's flags that decide what a program means, without those for warnings, optimisation and linking. */
export function meaningFlags(flags: readonly string[]): string[] {
  return [...flags.filter((flag) => !/^-(W|pedantic|O|g|fsanitize|static|s$|flto|fmax-errors)/.test(flag)), '-w'];
}
