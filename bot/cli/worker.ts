import { InputError } from '../../core/common/index.js';
import { defaultThreads, joinFleet } from '../../core/jobs/index.js';
import { assertIsolated } from '../../sandboxes/doctor.js';
import { TOOLCHAINS } from '../../sandboxes/index.js';
import type { Language } from '../../sandboxes/sandbox.js';
import { openToolchain } from '../../sandboxes/toolchain.js';
import { loadRedisUrl } from '../redis-config.js';
import { print, printError, warn } from './output.js';
import { untilSignalled } from './signals.js';

/** Opening a sandbox also builds its runner, which would otherwise keep the first student waiting. */
async function workingLanguages(): Promise<Language[]> {
  const languages: Language[] = [];
  for (const toolchain of TOOLCHAINS) {
    try {
      await (await openToolchain(toolchain)).close();
      languages.push(toolchain.language);
    } catch (error) {
      warn(`this worker takes no ${toolchain.name} jobs. ${(error as Error).message}`);
    }
  }
  if (languages.length === 0) throw new InputError('No language runs on this machine. Run `rung doctor` for remedies.');
  return languages;
}

export async function runWorker({ jobs = defaultThreads() }: { jobs?: number }): Promise<void> {
  const url = loadRedisUrl();
  if (!url) {
    throw new InputError(
      'There is no RUNG_REDIS_URL in the environment or in .env. Set it as it is set for the bot: see docs/workers.md.',
    );
  }
  await assertIsolated();
  const worker = await joinFleet({ url, threads: jobs, languages: await workingLanguages(), say: print, warn });
  const refusal = await Promise.race([untilSignalled(), worker.refused]);
  if (!refusal) printError('Stopping, once the jobs in hand are answered.');
  await worker.drain();
  if (refusal) throw refusal;
}
