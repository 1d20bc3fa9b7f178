import type { Command } from 'commander';
import { countBetween } from '../values.js';

export function addWorkerCommands(program: Command): void {
  program
    .command('worker')
    .summary("grade and search for another machine's bot")
    .description(
      'Run tests and searches for a bot on another machine, until Ctrl-C or SIGTERM. It needs the same ' +
        'RUNG_REDIS_URL as the bot, in the environment or in .env, and no data folder or chat token.',
    )
    .option('--jobs <n>', 'searches at once (default: the number of cores, up to 4)', countBetween(1, 256))
    .action(async (options) => (await import('../worker.js')).runWorker(options));
}
