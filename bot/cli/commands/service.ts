import type { Command } from 'commander';
import { countBetween, url } from '../values.js';

export function addServiceCommands(program: Command): void {
  program
    .command('serve')
    .summary('run the bots and the web pages')
    .description(
      'Run the web pages, and a bot for each chat token in the environment or in .env, until Ctrl-C or SIGTERM. ' +
        'If no course has been imported, it serves the example course.',
    )
    .option('--discord-api <url>', "another address for Discord's HTTP API, such as a proxy", url)
    .option('--slack-api <url>', "another address for Slack's Web API", url)
    .action(async (options) => (await import('../serve.js')).runServe(options));

  program
    .command('doctor')
    .summary('check the sandbox, the compilers and the models')
    .description(
      'Prove that this host isolates programs and that each language and model runs, and say how to mend what does not.',
    )
    .option('--json', 'print the checks as a list of {name, ok, detail, remedy}')
    .action(async (options) => (await import('../doctor.js')).runDoctor(options));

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
