/** `rung serve` as a process of its own, which can be watched, killed and started again. */
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { execaNode } from 'execa';
import type { Platform } from '../../bot/chat/testing/platform.js';
import { until } from '../../bot/chat/testing/screen.js';
import { sum } from '../../sandboxes/collections.js';
import { processTree, residentMiB } from '../memory.js';
import { cpuOf } from './cpu.js';

export const RUNG = createRequire(import.meta.url).resolve('#root/dist/bot/cli/main.js');

export interface Sample {
  /** Of the service and its sandboxes together. */
  totalMiB: number;
  ownMiB: number;
  processes: number;
  openFiles: number;
  temporaryFiles: number;
}

export interface Service {
  /** The message of each fault that it has logged. */
  faults: string[];
  start(): Promise<void>;
  stop(signal: 'SIGKILL' | 'SIGTERM'): Promise<void>;
  /** Those of its sandboxes. */
  descendants(): number[];
  /** Nothing while it is down. */
  sample(): Sample | undefined;
  /** Seconds, over all its starts. Whatever workers there are, this thread is on the path of every request. */
  mainThreadCpu(): number;
  health(): Promise<{ requests: number; workers: number }>;
}

export function openService({ serve }: Platform, data: string): Service {
  const env = { DISCORD_TOKEN: '', SLACK_BOT_TOKEN: '', SLACK_APP_TOKEN: '', ...serve.env, RUNG_WEB_PORT: '0' };
  const launch = () => execaNode(RUNG, ['serve', '--data', data, ...serve.args], { env, buffer: false, reject: false });
  let child: ReturnType<typeof launch>;
  let url: string | undefined;
  const faults: string[] = [];
  const mainThreads = new Map<number | undefined, number>();

  function mainThreadCpu(): number {
    const seconds = cpuOf(`/proc/${child.pid}/task/${child.pid}`);
    if (seconds !== undefined) mainThreads.set(child.pid, seconds);
    return sum([...mainThreads.values()]);
  }

  async function readLog(): Promise<void> {
    for await (const line of child.iterable({ from: 'stderr' })) {
      const entry = line.startsWith('{') ? JSON.parse(line) : { fault: { message: line } };
      if (entry.msg === 'started') url = entry.url;
      if (entry.fault) faults.push(entry.fault.message);
    }
  }

  return {
    faults,
    async start() {
      [child, url] = [launch(), undefined];
      child.stdout.resume();
      void readLog();
      await until(() => url || child.exitCode !== null);
      if (!url) throw new Error(`The service did not start: ${faults.at(-1)}`);
    },
    async stop(signal) {
      url = undefined;
      mainThreadCpu();
      child.kill(signal);
      await child;
    },
    descendants: () =>
      processTree(child.pid as number)
        .slice(1)
        .map(({ pid }) => pid),
    sample() {
      const tree = url ? processTree(child.pid as number) : [];
      if (tree.length === 0) return undefined;
      return {
        totalMiB: residentMiB(tree),
        ownMiB: residentMiB(tree.slice(0, 1)),
        processes: tree.length,
        openFiles: readdirSync(`/proc/${child.pid}/fd`).length,
        temporaryFiles: readdirSync(tmpdir()).length + readdirSync(data).length,
      };
    },
    mainThreadCpu,
    health: async () => (await fetch(`${url}/healthz`)).json() as ReturnType<Service['health']>,
  };
}
