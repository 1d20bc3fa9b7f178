/** Deadline night. Times are taken on the platform's side, from a student's act to what their screen shows. */

import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Platform } from '../../bot/chat/testing/platform.js';
import { printError } from '../../bot/cli/output.js';
import { openDiscord } from '../../bot/discord/testing/platform.js';
import { openSlack } from '../../bot/slack/testing/platform.js';
import { seededRandom } from '../../core/common/index.js';
import { withStore } from '../../core/store/index.js';
import { machineCpu } from './cpu.js';
import { type Comparison, reportHints } from './hints.js';
import { fillDisk, killSandboxes, killService, requireSmallDisk } from './mishaps.js';
import { choosePrograms } from './programs.js';
import { reportCpu, reportDelivery, reportResources, reportTimes } from './report.js';
import { openService, type Sample, type Service } from './service.js';
import { ask, type Evening } from './student.js';
import { startWorkers } from './workers.js';

const SAMPLE_MS = 500;
/** For the service to start its first sandboxes. */
const SETTLE_MS = 10_000;
/** The night is over when the queue has been empty for this long, which is longer than a student takes to click. */
const QUIET_SECONDS = 10;
const JOIN_SECONDS = 60;

interface Flags extends Comparison {
  data: string;
  platform: 'discord' | 'slack';
  students: number;
  seconds: number;
  workers: number;
  kills: number;
  sandboxKills: number;
  smallDisk?: string;
}

async function untilQuiet(service: Service): Promise<void> {
  for (let quiet = 0; quiet < QUIET_SECONDS; await setTimeout(1000))
    quiet = (await service.health()).requests ? 0 : quiet + 1;
}

async function untilJoined(service: Service, count: number): Promise<void> {
  for (let seconds = 0; (await service.health()).workers < count; await setTimeout(1000)) {
    if (++seconds === JOIN_SECONDS) printError('Still waiting for the workers to join. Is Redis running?');
  }
}

async function holdNight(chat: Platform, service: Service, evenings: Evening[], data: string, flags: Flags) {
  const [random, ms] = [seededRandom(1), flags.seconds * 1000];
  let over = false;
  const students = evenings.map(async (evening) => {
    const [arrival, way] = [random.integer(0, ms), random.integer(0, 2)];
    await setTimeout(arrival);
    await ask(chat, evening, way, () => over);
  });
  await Promise.all([
    setTimeout(ms),
    killService(service, chat, seededRandom(2), flags.kills, ms),
    killSandboxes(service, seededRandom(3), flags.sandboxKills, ms),
    flags.smallDisk && fillDisk(data, ms / 2),
  ]);
  await untilQuiet(service);
  over = true;
  await Promise.all(students);
}

async function measure(chat: Platform, data: string, evenings: Evening[], flags: Flags): Promise<void> {
  const service = openService(chat, data);
  await service.start();
  await setTimeout(SETTLE_MS);
  if (flags.workers > 0) await untilJoined(service, flags.workers);
  const cpuBefore = { ...machineCpu(), mainThread: service.mainThreadCpu() };
  printError(`${flags.students} students will ask within ${flags.seconds} seconds.`);
  const before = service.sample() as Sample;
  const during: (Sample | undefined)[] = [];
  const sampler = setInterval(() => during.push(service.sample()), SAMPLE_MS);
  await holdNight(chat, service, evenings, data, flags).finally(() => clearInterval(sampler));
  const after = service.sample() as Sample;
  const cpuAfter = { ...machineCpu(), mainThread: service.mainThreadCpu() };
  const used = (key: keyof typeof cpuAfter) => cpuAfter[key] - cpuBefore[key];
  await service.stop('SIGTERM');

  reportDelivery(evenings, chat.standIn, service.faults);
  reportTimes(evenings);
  reportCpu(evenings.length, { others: used('others'), bench: used('bench'), mainThread: used('mainThread') });
  reportResources(
    before,
    during.flatMap((sample) => sample ?? []),
    after,
  );
}

export async function runNight(trials: string[], flags: Flags): Promise<void> {
  if (flags.smallDisk) requireSmallDisk(flags.smallDisk);
  const programs = await withStore(flags, (store) => choosePrograms(store, trials, flags.students));
  const stopWorkers = startWorkers(flags.workers);
  const chat: Platform = await (flags.platform === 'slack' ? openSlack() : openDiscord());
  const channel = chat.channel();
  const evenings = programs.map((program): Evening => ({ program, person: chat.person(channel), exchanges: [] }));
  const data = mkdtempSync(join(flags.smallDisk ?? tmpdir(), 'rung-night-'));
  try {
    cpSync(flags.data, data, { recursive: true });
    await measure(chat, data, evenings, flags).finally(stopWorkers);
    await withStore({ data }, (store) => reportHints(store, evenings, flags));
  } finally {
    await chat.standIn.close();
    rmSync(data, { recursive: true });
  }
}
