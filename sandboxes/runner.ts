import type { Socket } from 'node:net';
import { constants } from 'node:os';
import { createCgroup } from './cgroup.js';
import { createFrameReader, frame } from './frames.js';
import { cannotStart, DEFAULT_TMP_BYTES, type Jail, spawnJail } from './jail.js';
import { type Bounds, startMeter, type Tally } from './meter.js';
import { type Run, SandboxError } from './sandbox.js';

/** A long-lived program in a jail, which answers each frame on its standard input with one on its standard output. */
export interface Runner {
  /** One request at a time. The reply is untrusted. After a rejection the runner is dead. */
  ask(request: Buffer | string, wallMs: number, bounds?: Bounds): Promise<Buffer>;
  readonly alive: boolean;
  close(): Promise<void>;
}

/** A student's program can cause this, so a language may blame the program and start another runner. */
export class RunnerDied extends SandboxError {
  override name = 'RunnerDied';

  constructor(
    readonly reason: 'exited' | 'garbled' | 'time' | 'memory',
    detail = '',
  ) {
    super(`The sandbox's runner died (${reason}). ${detail}`.trim());
  }

  /** The limit that the jail passed, if that is why it was ended. */
  get limit(): 'time' | 'memory' | undefined {
    return this.reason === 'time' || this.reason === 'memory' ? this.reason : undefined;
  }
}

export function signalName(signal: number): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => number === signal)?.[0];
}

/** The test during which a runner died. */
export function runOfDeath({ limit }: RunnerDied, message: string): Run {
  return limit ? { ending: limit, output: '' } : { ending: 'crashed', output: '', error: { message, killed: true } };
}

/** Bounds what one jail can make Node hold. Thousands of candidates' outputs fit. */
export const MAX_REPLY_BYTES = 64 * 2 ** 20;
/** Enough of standard error to explain a failure. */
const STDERR_CHARS = 2000;
/** For a request that runs no student's program. A validator's compiler needs the most. */
const DEFAULT_BOUNDS: Bounds = { memoryBytes: 2 * 2 ** 30 };
/** A cgroup also counts the kernel's own memory, and the pages of programs and libraries. */
const CGROUP_MARGIN_BYTES = 64 * 2 ** 20;
/**
 * Sends an empty frame once the jail stands. It tells a host without a sandbox from a runner that died, in a way
 * that no program can imitate.
 */
const ANNOUNCE = ['/bin/sh', '-c', 'printf "\\0\\0\\0\\0" && exec "$@"', 'sh'];

export function startRunner(jail: Omit<Jail, 'building' | 'cgroup'>, tally: Tally = { spentMs: 0 }): Runner {
  const cgroup = createCgroup();
  const child = spawnJail({ ...jail, cgroup, command: [...ANNOUNCE, ...jail.command] });
  const onBreach = (bound: 'time' | 'memory') => die(new RunnerDied(bound, 'Its jail passed the bound.'));
  const meter = child.pid === undefined ? undefined : startMeter(child.pid, cgroup, tally, onBreach);
  const readFrames = createFrameReader(MAX_REPLY_BYTES);
  const pipes = [child.stdin, child.stdout, child.stderr] as Socket[];
  let announced = false;
  let stderr = '';
  let death: SandboxError | undefined;
  let waiting: { resolve(reply: Buffer): void; reject(error: Error): void } | undefined;

  function die(error: SandboxError): void {
    death ??= error;
    waiting?.reject(death);
    waiting = undefined;
    meter?.close();
    child.kill();
    for (const pipe of pipes) pipe.destroy();
  }

  function receive(payload: Buffer): void {
    if (!announced) announced = true;
    else if (waiting) {
      waiting.resolve(payload);
      waiting = undefined;
    } else die(new RunnerDied('garbled', 'It spoke unasked.'));
  }

  child.stdout.on('data', (chunk: Buffer) => {
    const payloads = readFrames(chunk);
    if (payloads) payloads.forEach(receive);
    else die(new RunnerDied('garbled', `Its reply was over ${MAX_REPLY_BYTES} bytes.`));
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-STDERR_CHARS);
  });
  const ended = child.then(async (result) => {
    const detail = stderr.trim() || result.originalMessage || `exit status ${result.exitCode}`;
    if (cgroup?.ranOutOfMemory()) onBreach('memory');
    // No program can signal bubblewrap's outer process, so none is to blame.
    else if (result.signal) die(new SandboxError(`The sandbox was killed from outside, by ${result.signal}.`));
    else die(announced ? new RunnerDied('exited', detail) : cannotStart(detail));
    await cgroup?.remove();
  });

  // An idle runner must not keep Node alive. While a request is open, its watchdog does.
  if (child.pid !== undefined) for (const handle of [child, ...pipes]) handle.unref();

  return {
    get alive() {
      return death === undefined;
    },

    async ask(request, wallMs, bounds = DEFAULT_BOUNDS) {
      if (death) throw death;
      if (waiting) throw new SandboxError('A sandbox serves one call at a time.');
      cgroup?.limitMemory(bounds.memoryBytes + (jail.tmpBytes ?? DEFAULT_TMP_BYTES) + CGROUP_MARGIN_BYTES);
      meter?.begin(bounds);
      const giveUp = () => {
        // Whatever kept the meter from seeing this time, it must not be had again on each test.
        tally.spentMs += wallMs;
        die(new RunnerDied('time', `No reply in ${Math.round(wallMs)} ms.`));
      };
      // After one more turn of the event loop: if Node itself was busy, the reply may be lying in the pipe.
      let lastLook: NodeJS.Immediate | undefined;
      const watchdog = setTimeout(() => {
        lastLook = setImmediate(giveUp);
      }, wallMs);
      return new Promise<Buffer>((resolve, reject) => {
        waiting = { resolve, reject };
        child.stdin.write(frame(request));
      }).finally(() => {
        meter?.end();
        clearTimeout(watchdog);
        clearImmediate(lastLook);
      });
    },

    async close() {
      die(new SandboxError('The sandbox was closed.'));
      if (child.pid !== undefined) child.ref();
      await ended;
    },
  };
}
