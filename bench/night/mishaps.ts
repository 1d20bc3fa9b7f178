/** What goes wrong on the service's machine while the class is asking. */
import { appendFileSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Platform } from '../../bot/chat/testing/platform.js';
import { until } from '../../bot/chat/testing/screen.js';
import { InputError, type Random } from '../../core/common/index.js';
import type { Service } from './service.js';

const MAX_DISK_BYTES = 2 ** 30;
const FULL_SECONDS = 30;

/** Acts at `count` random moments within `ms`, one after another. */
async function atRandom(random: Random, count: number, ms: number, act: (turn: number) => Promise<void>) {
  const started = performance.now();
  const moments = Array.from({ length: count }, () => random.integer(0, ms)).sort((a, b) => a - b);
  for (const [turn, moment] of moments.entries()) {
    await setTimeout(Math.max(0, started + moment - performance.now()));
    await act(turn);
  }
}

/** Every other time, the reply handles expire before it is back. */
export function killService(service: Service, chat: Platform, random: Random, count: number, ms: number) {
  return atRandom(random, count, ms, async (turn) => {
    await service.stop('SIGKILL');
    if (turn % 2 === 1) chat.expireHandles();
    await service.start();
  });
}

export function killSandboxes(service: Service, random: Random, count: number, ms: number) {
  return atRandom(random, count, ms, async () => {
    await until(() => {
      const pids = service.descendants();
      try {
        return pids.length > 0 && process.kill(random.pick(pids), 'SIGKILL');
      } catch {
        // It had just ended.
        return false;
      }
    });
  });
}

export function requireSmallDisk(folder: string): void {
  const { blocks, bsize } = statfsSync(folder);
  if (blocks * bsize <= MAX_DISK_BYTES) return;
  throw new InputError(`${folder} is on a disk of over 1 GiB, which is not filled. Mount a small tmpfs for it.`);
}

export async function fillDisk(folder: string, afterMs: number): Promise<void> {
  await setTimeout(afterMs);
  const ballast = join(folder, 'ballast');
  try {
    for (;;) appendFileSync(ballast, Buffer.alloc(2 ** 20));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
  }
  await setTimeout(FULL_SECONDS * 1000);
  rmSync(ballast);
}
