import { basename } from 'node:path';
import { type Bounds, type Tally, withMargin } from '../meter.js';
import { type Runner, RunnerDied, signalName, startRunner } from '../runner.js';
import type { SourceFile } from '../sandbox.js';
import { createJailPool } from './jail-pool.js';
import { bytes, numbers, strings } from './wire.js';

export interface Limits {
  /** Summed over all of the job's processes. */
  cpuMs: number;
  /** Time in which none of them wants a core. */
  idleMs: number;
  wallMs: number;
  /** Address space of each process, or 0 for no limit. */
  addressMiB: number;
  /** Memory in use, summed over the processes. */
  residentMiB: number;
  /** Of any file, standard output included. */
  fileBytes: number;
}

/** A command, run in a folder that holds only its files. */
export interface Job {
  file: { name: string; content: string | Buffer };
  /** Read-only. */
  beside?: readonly { name: string; text: string | Buffer }[];
  /** They take the place of any of `beside` that have their names. */
  writable?: readonly SourceFile[];
  command: readonly string[];
  env?: readonly string[];
  stdin?: string | Buffer;
  /** A file to bring back. */
  product?: string;
  /** Further files to bring back, which may be missing. */
  written?: readonly string[];
  mergeStderr?: boolean;
  /** Turns address randomisation off. */
  fixAddresses?: boolean;
  limits: Limits;
}

export interface JobResult {
  /** A limit that ended the job, or `runner` if it killed or confused the runner. */
  stopped: 'time' | 'memory' | 'runner' | null;
  exitCode: number | null;
  signal: string | null;
  stdout: Buffer;
  /** Its last lines. */
  stderr: string;
  product: Buffer;
  /** For each of `Job.written`, its content or null. */
  written: (Buffer | null)[];
}

export interface Jobs {
  readonly tally: Tally;
  run(job: Job): Promise<JobResult>;
  /** Makes a further host folder readable to the jobs that follow, and gives the path that it has for them. */
  mount(folder: string): Promise<string>;
  close(): Promise<void>;
}

/** A compiler needs five, and exercises on fork or threads a handful. */
export const PROCESSES = 32;
/** Holds the largest schema's object and executable, or the largest screening reply. */
const TMP_BYTES = 64 * 2 ** 20;
/** How much later than a job's own wall limit its runner is given up for stuck. */
const WATCHDOG_GRACE_MS = 5000;
/** The runner's own copies of a job's input, output and product. */
const RUNNER_MIB = 128;
/** Matters only to a program that asks for its user's locale, with `setlocale(LC_ALL, "")`. */
const ENV = ['PATH=/usr/bin', 'PWD=/tmp', 'LANG=C.UTF-8'];
const STOPS = [null, 'time', 'memory'] as const;
const HEAD_BYTES = 16;
/** In place of the length of a file that is not there. */
const MISSING = 2 ** 32 - 1;
const MODES = { program: 0o700, readOnly: 0o400, writable: 0o600 };
const NOTHING = Buffer.alloc(0);
const LOST: JobResult = {
  stopped: 'runner',
  exitCode: null,
  signal: null,
  stdout: NOTHING,
  stderr: '',
  product: NOTHING,
  written: [],
};

function encodeFiles({ file, beside = [], writable = [] }: Job): Buffer[] {
  const one = (mode: number, name: string, content: string | Buffer) => [
    numbers([mode]),
    ...bytes(name),
    ...bytes(content),
  ];
  const kept = beside.filter(({ name }) => !writable.some((other) => other.name === name));
  return [
    ...one(MODES.program, file.name, file.content),
    ...kept.flatMap(({ name, text }) => one(MODES.readOnly, name, text)),
    ...writable.flatMap(({ name, text }) => one(MODES.writable, name, text)),
  ];
}

function encode(job: Job): Buffer {
  const { cpuMs, idleMs, wallMs, addressMiB, residentMiB, fileBytes } = job.limits;
  const switches = [job.mergeStderr ? 1 : 0, job.fixAddresses ? 1 : 0];
  return Buffer.concat([
    numbers([cpuMs, idleMs, wallMs, addressMiB, residentMiB, fileBytes, ...switches]),
    ...bytes(job.stdin ?? ''),
    ...strings([job.product ?? '', ...(job.written ?? [])]),
    ...strings(job.command),
    ...strings([...ENV, ...(job.env ?? [])]),
    ...encodeFiles(job),
  ]);
}

function boundsOf({ cpuMs, idleMs, residentMiB }: Limits): Bounds {
  return { cpuMs: withMargin(cpuMs), sleepMs: withMargin(idleMs), memoryBytes: (residentMiB + RUNNER_MIB) * 2 ** 20 };
}

/** Each file follows its length. Null unless they fill the rest of the reply exactly. */
function decodeFiles(reply: Buffer, start: number, count: number): (Buffer | null)[] | null {
  const files: (Buffer | null)[] = [];
  let at = start;
  while (files.length < count && at + 4 <= reply.length) {
    const length = reply.readUInt32LE(at);
    const content = length === MISSING ? null : reply.subarray(at + 4, at + 4 + length);
    files.push(content);
    at += 4 + (content ? length : 0);
  }
  return files.length === count && at === reply.length ? files : null;
}

/** The reply is four numbers (the stop, the wait status, two lengths), then stdout, stderr and the files asked for. */
function decode(reply: Buffer, job: Job): JobResult | null {
  if (reply.length < HEAD_BYTES) return null;
  const stopped = STOPS[reply.readUInt32LE(0)];
  const status = reply.readUInt32LE(4);
  const stdoutEnd = HEAD_BYTES + reply.readUInt32LE(8);
  const stderrEnd = stdoutEnd + reply.readUInt32LE(12);
  const files = decodeFiles(reply, stderrEnd, 1 + (job.written?.length ?? 0));
  if (stopped === undefined || !files) return null;
  const signal = status & 0x7f;
  return {
    stopped,
    exitCode: signal ? null : status >> 8,
    signal: signal ? (signalName(signal) ?? `signal ${signal}`) : null,
    stdout: reply.subarray(HEAD_BYTES, stdoutEnd),
    stderr: reply.toString('utf8', stdoutEnd, stderrEnd),
    product: files[0] ?? NOTHING,
    written: files.slice(1),
  };
}

/** One jail with runner/runner.c in it. The runner keeps nothing, so losing it costs only the job in hand. */
async function runIn(runner: Runner, job: Job): Promise<JobResult> {
  try {
    const wallMs = job.limits.wallMs + WATCHDOG_GRACE_MS;
    const outcome = decode(await runner.ask(encode(job), wallMs, boundsOf(job.limits)), job);
    if (outcome) return outcome;
  } catch (error) {
    if (!(error instanceof RunnerDied)) throw error;
    if (error.limit) return { ...LOST, stopped: error.limit };
  }
  await runner.close();
  return LOST;
}

/** Jobs that are given one after another share a jail. Those that overlap get one each, or wait for one. */
export function openJobs(assets: string, processes = PROCESSES): Jobs {
  const mounts: Record<string, string> = {};
  const tally = { spentMs: 0 };
  const jails = createJailPool(() =>
    startRunner({ command: ['/w/runner'], assets, mounts, processes, tmpBytes: TMP_BYTES }, tally),
  );
  return {
    tally,
    run: (job) => jails.use((runner) => runIn(runner, job)),
    async mount(folder) {
      const path = `/mnt/${basename(folder)}`;
      if (path in mounts) return path;
      mounts[path] = folder;
      jails.renew();
      return path;
    },
    close: jails.close,
  };
}
